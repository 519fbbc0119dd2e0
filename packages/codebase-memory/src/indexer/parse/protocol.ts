import type { SymbolFacts } from "../../facts/describe-symbols.js";
import type { Import } from "../../facts/model.js";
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
  /** Wanted is the sketch from which routes are traced, and not the facts. */
  toSketch?: boolean;
}

export interface ParseSettings {
  root: string;
  maxFileBytes: number;
  calls: boolean;
}

export interface ParseJob {
  request: ParseRequest;
  settings: ParseSettings;
}

export type ParseResult =
  ParsedFile | SkippedFile | { outcome: "unchanged" } | { outcome: "sketched"; sketch: Uint8Array };

export interface ParsedFile {
  outcome: "parsed";
  digest: string;
  lines: number;
  /** The first line with a syntax error. What could be read around it is indexed. */
  brokenAt?: number;
  /** Of the whole file, when that was asked for. */
  fingerprint?: string;
  isGenerated: boolean;
  isEntryPoint: boolean;
  packageName?: string;
  symbols: SymbolFacts[];
  imports: Import[];
  sharedNames: string[];
  /** Encoded `FileFacts`. */
  facts: Uint8Array;
}

export type SkipReason =
  | "binary"
  | "generated"
  | "minified"
  | "other-language"
  | "too-deep"
  | "too-large"
  | "too-slow"
  | "unreadable"
  | "parser-failed";

export interface SkippedFile {
  outcome: "skipped";
  reason: SkipReason;
  detail: string;
}
