/** What some changed files mean for the symbols in them. */
export interface CodeChanges {
  symbols: SymbolChange[];
  /** One for each file that was asked about. */
  files: IndexedFile[];
  danglingUses: DanglingUse[];
  danglingImports: DanglingImport[];
  staleGenerated?: StaleGenerated[];
  missingKeys?: MissingKey[];
  /** Why the answer may be incomplete. */
  limits: string[];
}

export interface IndexedFile {
  path: string;
  isTest: boolean;
  /** Whether its symbols are known. */
  indexed: boolean;
  /** For source that the index lacks in whole or in part: why. */
  problem?: string;
}

/** A removed symbol has the place that it had. */
export interface SymbolChange {
  name: string;
  qualifiedName: string;
  kind: string;
  path: string;
  cell?: number;
  line: number;
  endLine: number;
  signature: string;
  /** `renamed` and `moved` mean that its code is the same. */
  change: "added" | "modified" | "removed" | "renamed" | "moved";
  /** What it was before, if its name, path or signature was another. */
  was?: { qualifiedName: string; path: string; signature: string };
  isTest: boolean;
  /** What uses it directly, tests aside. For a name that is gone, what still calls that name. */
  callers: CodeUse[];
  /** The test files that reach it in the fewest steps; `null` where calls are not traced, or there is nothing to run. */
  tests: CodeUse[] | null;
  /** For an added symbol, if asked for: older ones that resemble it, the closest first. */
  similar: SimilarSymbol[];
}

export interface CodeUse {
  path: string;
  /** In a notebook: the cell, from 1, within which the line is counted. */
  cell?: number;
  line: number;
  /** The symbol that the use lies in; `null` at the top of a file. */
  from: string | null;
  /** 1 when it uses the symbol itself. */
  distance: number;
  /** False when a step on the way is only possible. */
  certain: boolean;
}

/** A place that may still use a symbol by a name that is gone. */
export interface DanglingUse {
  path: string;
  cell?: number;
  line: number;
  /** The name as it is written there. */
  spelling?: string;
  /** `tag` is set if the symbol has kept its name, and a tag no longer gives it this one. */
  was: { qualifiedName: string; path: string; tag?: string };
  /** Absent if it was removed. */
  now?: { qualifiedName: string; path: string };
}

/** A file's first import of another, which led to it until that was removed, or either one was moved. */
export interface DanglingImport {
  path: string;
  cell?: number;
  line: number;
  specifier: string;
  /** The file that it led to. */
  was: string;
  /** Where that file is, which may be the same. Absent if it was removed. */
  now?: string;
}

/** A generator's source that changed. */
export interface StaleGenerated {
  path: string;
  line: number;
  /** The files that are generated from it, and have not changed. */
  outputs: string[];
}

/** A translation's key, where the change first uses it or adds it. */
export interface MissingKey {
  key: string;
  path: string;
  line: number;
  /** The files of translations that lack it. */
  missingFrom: string[];
}

export interface SimilarSymbol {
  qualifiedName: string;
  path: string;
  line: number;
  /** What the two have in common, such as `also extends Field`. */
  reason: string;
}
