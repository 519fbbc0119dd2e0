import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { AmkError, messageOf } from "@amk/core";

export interface ModelFile {
  /** In the model's repository. A copy of the model may have it there, or at the top. */
  path: string;
  bytes: number;
  sha256: string;
}

export const WEIGHTS: ModelFile = {
  path: "onnx/model_quantized.onnx",
  bytes: 22_972_370,
  sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
};

export const TOKENIZER: ModelFile = {
  path: "tokenizer.json",
  bytes: 711_661,
  sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
};

export const MODEL = {
  name: "Xenova/all-MiniLM-L6-v2",
  license: "Apache-2.0",
  files: [TOKENIZER, WEIGHTS],
  /** It reads no further into a text than this. */
  maxTokens: 256,
} as const;

/** Covers all that shapes a vector. */
export const MODEL_ID = [
  MODEL.name,
  ...MODEL.files.map(({ sha256 }) => sha256.slice(0, 12)),
  MODEL.maxTokens,
].join(":");

export function isGenuine(file: ModelFile, content: Uint8Array): boolean {
  return createHash("sha256").update(content).digest("hex") === file.sha256;
}

/** The very bytes that were checked, so that nothing can change between the check and their use. */
export function readChecked(folder: string, file: ModelFile, hint: string): Buffer {
  const { path, content } = read(folder, file, hint);
  if (content && isGenuine(file, content)) return content;
  throw new AmkError("model_damaged", `${path} is not the file of ${MODEL.name} that amk expects.`, { hint });
}

function read(folder: string, file: ModelFile, hint: string): { path: string; content?: Buffer } {
  try {
    for (const path of [join(folder, file.path), join(folder, basename(file.path))]) {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (stats) return { path, content: stats.size === file.bytes ? readFileSync(path) : undefined };
    }
  } catch (cause) {
    throw new AmkError("model_missing", `The model cannot be read (${messageOf(cause)}).`, { hint, cause });
  }
  throw new AmkError("model_missing", `${folder} lacks the model's ${file.path}.`, { hint });
}
