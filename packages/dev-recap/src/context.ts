import type { CodeGraph, FindingsSource } from "@amk/core";
import type { Learning } from "./store/learning.js";

/** What an open engine works with. */
export interface Context {
  root: string;
  /** Whether others will read the answers. */
  shared: boolean;
  now: () => number;
  codeGraph(): Promise<CodeGraph | undefined>;
  findingsSources(): Promise<readonly FindingsSource[]>;
  /** The developer's own data. Refuses where others will read the answer. */
  learning(): Promise<Learning>;
  warn: (message: string) => void;
}
