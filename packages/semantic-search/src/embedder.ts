import { availableParallelism } from "node:os";
import { AmkError, messageOf, type Embedder } from "@amk/core";
import { MODEL_ID, readChecked, TOKENIZER, WEIGHTS } from "./model.js";
import type { LoadedModel } from "./runtime.js";

export interface LocalEmbedder extends Embedder {
  /** 384 numbers for each text, at length 1. */
  embed(texts: readonly string[]): Promise<Float32Array[]>;
  /** Frees the model's memory. A later `embed` loads it again. */
  close(): Promise<void>;
}

export interface EmbedderOptions {
  /** Holds `tokenizer.json` and `onnx/model_quantized.onnx`. */
  folder: string;
  /** Defaults to half the cores, and at most four. */
  threads?: number;
}

export const MEND_HINT = '"amk semantic enable" mends that.';

/** The model in a folder. It is read, checked against its digests and started only when first used. */
export function createEmbedder({ folder, threads = defaultThreads() }: EmbedderOptions): LocalEmbedder {
  let loading: Promise<LoadedModel> | undefined;

  return {
    id: MODEL_ID,

    async embed(texts) {
      const vectors: Float32Array[] = [];
      for (const text of texts) {
        loading ??= load(folder, threads).catch((error: unknown) => {
          // A long-lived server tries again, since the user may have mended the cause.
          loading = undefined;
          throw error;
        });
        vectors.push(await (await loading).embed(text));
      }
      return vectors;
    },

    async close() {
      const model = loading?.catch(() => undefined);
      loading = undefined;
      await (await model)?.release();
    },
  };
}

const defaultThreads = () => Math.min(4, Math.ceil(availableParallelism() / 2));

async function load(folder: string, threads: number): Promise<LoadedModel> {
  const vocabulary = readChecked(folder, TOKENIZER, MEND_HINT).toString();
  const weights = readChecked(folder, WEIGHTS, MEND_HINT);
  try {
    const { loadModel } = await import("./runtime.js");
    return await loadModel(weights, vocabulary, threads);
  } catch (cause) {
    throw new AmkError("model_unusable", `The model could not be started (${messageOf(cause)}).`, {
      hint: "It needs WebAssembly with SIMD, and 500 MB of memory. Reinstalling @amk/semantic-search may help.",
      cause,
    });
  }
}
