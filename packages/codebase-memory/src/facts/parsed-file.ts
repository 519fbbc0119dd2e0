import type { TestSign } from "@amk/core/source";
import type { SymbolFacts } from "./describe-symbols.js";
import type { Import } from "./model.js";

export interface ParsedFile {
  outcome: "parsed";
  digest: string;
  lines: number;
  /** The first line with a syntax error. What could be read around it is indexed. */
  brokenAt?: number;
  /** The fingerprint of the whole file, when that was asked for. */
  fingerprint?: string;
  isGenerated: boolean;
  isEntryPoint: boolean;
  testSign: TestSign;
  packageName?: string;
  symbols: SymbolFacts[];
  /** The symbols as earlier releases read them, if they did so differently. Stored anchors were stamped with these. */
  formerReading?: SymbolFacts[];
  imports: Import[];
  sharedNames: string[];
  /** The two parts of its facts, encoded. */
  surface: Uint8Array;
  inside: Uint8Array;
  /** Encoded by `encodeSites`. */
  sites: Uint8Array;
  /** Encoded by `encodeLocals`. */
  locals: Uint8Array;
  wordFilter: Uint8Array;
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

export function skip(reason: SkipReason, detail: string): SkippedFile {
  return { outcome: "skipped", reason, detail };
}
