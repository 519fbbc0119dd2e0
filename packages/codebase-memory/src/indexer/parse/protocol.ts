import type { MessagePort } from "node:worker_threads";
import type { ParsedFile, SkippedFile } from "../../facts/parsed-file.js";
import type { Language } from "../../languages/catalog.js";

export interface ParseRequest {
  /** Relative to the root. */
  path: string;
  language: Language;
  /** The text to parse, in place of the file's. */
  text?: string;
  /** If the file still has this digest, there is nothing to do. */
  knownDigest?: string;
  /** Generated code that git tracks is indexed, since written code calls it. */
  isTracked: boolean;
  /** `.agentignore` asks for it, so it is treated as written code whatever it looks like. */
  isReincluded: boolean;
  /** Also take a fingerprint of the whole file. */
  asWhole?: boolean;
  /** Return the sketch from which routes are traced, in place of the facts. */
  toSketch?: boolean;
}

export interface ParseSettings {
  root: string;
  maxFileBytes: number;
  calls: boolean;
}

export interface ParseJob {
  request: Omit<ParseRequest, "language">;
  /** One of the language's extensions. A descriptor holds functions, so it cannot be sent to a worker. */
  extension: string;
  settings: ParseSettings;
  /** For a caller that blocks: the answer goes to the port, and then the signal is set to 1. */
  reply?: { port: MessagePort; signal: Int32Array };
}

export type ParseResult =
  ParsedFile | SkippedFile | { outcome: "unchanged" } | { outcome: "sketched"; sketch: Uint8Array };

/** A part of the parser could not be loaded. That is no fault of the file, so nothing may be stored for it. */
export interface ParserUnavailable {
  outcome: "unavailable";
  cause: string;
}

export function jobFor({ language, ...request }: ParseRequest, settings: ParseSettings): ParseJob {
  return { request, extension: language.extensions[0], settings };
}
