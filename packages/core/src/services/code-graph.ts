import type { FileDiff } from "../changes/diff.js";
import type { CodeChanges } from "./code-changes.js";

/** A place that memory can be tied to: a symbol by name, within one file or anywhere. */
export interface CodeAnchor {
  /** Relative to the root, with forward slashes. Without it, the whole project is searched. */
  path?: string;
  /** `name` or `Class.method`. */
  symbol: string;
}

export interface LocatedSymbol {
  name: string;
  /** The name with those of the symbols around it, such as `Class.method`. */
  qualifiedName: string;
  kind: string;
  path: string;
  line: number;
  endLine: number;
  /**
   * `VERSION:DIGEST`, taken from the syntax tree. Layout, comments, quote style, trailing commas and the
   * symbol's own name leave it alone; any other change alters it. Two versions cannot be compared.
   */
  fingerprint: string;
}

/** A path, a place or a name that a text mentions, and whether the code bears it out. */
export interface CodeCitation {
  /** As it is written. */
  citation: string;
  /** The line of the text. */
  line: number;
  status: "right" | "wrong" | "unchecked";
  /** What is wrong, or why it could not be checked. */
  detail?: string;
  suggestions: string[];
  /** True for a path or `path#symbol`. A line number drifts, and a bare name may be anything. */
  exact: boolean;
  /** The one file, folder or `path#symbol` that a right citation means. */
  target?: string;
}

/** What depends on a piece of code, directly or not, the nearest first. */
export interface Radius {
  /** `from` is the symbol that the use lies in. At distance 1 it uses the code itself. */
  dependents: { path: string; line: number; from: string | null; distance: number; certain: boolean }[];
  /** The test files that reach it. */
  tests: string[];
  /** Such as `POST /orders`. */
  routes: string[];
  /** Why there may be more. */
  limits: string[];
}

/** What other skills may ask of the code graph. Every answer reflects the files as they are now. */
export interface CodeGraph {
  /**
   * For each anchor, in order, the definitions that it names: none when it is gone. With `formerly`, those that it
   * named for earlier releases, in the files that they read differently.
   */
  resolve(anchors: readonly CodeAnchor[], options?: { formerly?: boolean }): Promise<LocatedSymbol[][]>;
  /** For a file, a folder or `path#symbol`. */
  radius(target: string): Promise<Radius>;
  /** What a text cites, in its order. Its relative links start at `path`. */
  citations(text: string, path: string): Promise<CodeCitation[]>;
  /** Every symbol that has one of these fingerprints: where code that was moved or renamed now is. */
  withFingerprints(fingerprints: readonly string[]): Promise<LocatedSymbol[]>;
  /**
   * For each file, in order, a fingerprint of its whole syntax tree; `undefined` if it cannot be parsed, or has a
   * syntax error. Leaves the index alone.
   */
  fingerprintFiles(paths: readonly string[]): Promise<(string | undefined)[]>;
  /**
   * The symbols in `text`, read as if it were the file at `path`. Leaves the index alone.
   * Resolves to `undefined` when the text cannot be parsed, which is not the same as having no symbols.
   */
  outline(path: string, text: string): Promise<LocatedSymbol[] | undefined>;
  /** The symbols that differ between these files' earlier texts and the disk. */
  changes(files: readonly FileDiff[], options?: { withSimilar?: boolean }): Promise<CodeChanges>;
}
