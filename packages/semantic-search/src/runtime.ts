import { setImmediate } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { shippedFile } from "@amk/core";
import { Tokenizer } from "@huggingface/tokenizers";
import { env, InferenceSession, Tensor } from "onnxruntime-web";
import { MODEL } from "./model.js";

export interface LoadedModel {
  embed(text: string): Promise<Float32Array>;
  release(): Promise<void>;
}

/** More than any text's first `maxTokens` take, so that a huge one is not tokenized only to be cut. */
const MAX_TEXT_LENGTH = 16 * MODEL.maxTokens;

const asset = (name: string) =>
  pathToFileURL(shippedFile("@amk/semantic-search", import.meta.url, `assets/${name}`)).href;

/** `threads` counts only the first time: the runtime starts once in a process. */
export async function loadModel(
  weights: Uint8Array,
  vocabulary: string,
  threads: number,
): Promise<LoadedModel> {
  // This package's own copy of the runtime, so no other user of it in the process is affected.
  env.logLevel = "error";
  env.wasm.numThreads = threads;
  env.wasm.wasmPaths = {
    mjs: asset("ort-wasm-simd-threaded.mjs"),
    wasm: asset("ort-wasm-simd-threaded.wasm"),
  };
  const session = await InferenceSession.create(weights);
  const tokenizer = new Tokenizer(JSON.parse(vocabulary), {});

  return {
    // One text at a time. Padding would waste work, and the model's rounding would tie each vector to its batch.
    async embed(text) {
      const ids = truncated(tokenizer.encode(text.slice(0, MAX_TEXT_LENGTH)).ids);
      const row = (values: number[]) =>
        new Tensor("int64", BigInt64Array.from(values, BigInt), [1, ids.length]);
      // The runtime never gives way by itself, and a server must go on answering.
      await setImmediate();
      const { last_hidden_state: states } = await session.run({
        input_ids: row(ids),
        attention_mask: row(ids.map(() => 1)),
        token_type_ids: row(ids.map(() => 0)),
      });
      if (!(states?.data instanceof Float32Array)) throw new TypeError("The model gave no hidden states.");
      return pooled(states.data, ids.length);
    },
    release: () => session.release(),
  };
}

/** Keeps the token that ends every text. */
function truncated(ids: number[]): number[] {
  return ids.length <= MODEL.maxTokens ? ids : [...ids.slice(0, MODEL.maxTokens - 1), ...ids.slice(-1)];
}

/** The mean of the tokens' states, at length 1. */
function pooled(states: Float32Array, tokens: number): Float32Array {
  const sum = new Float32Array(states.length / tokens);
  for (let at = 0; at < states.length; at++)
    sum[at % sum.length] = (sum[at % sum.length] ?? 0) + (states[at] ?? 0);
  const length = Math.hypot(...sum);
  return sum.map((value) => value / length);
}
