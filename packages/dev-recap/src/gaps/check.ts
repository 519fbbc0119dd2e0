import type { Finding } from "@amk/core";
import type { Work } from "../work/work.js";

/** One heuristic. */
export interface Check {
  kind: string;
  title: string;
  /** Whether it can say nothing without the code graph. */
  needsGraph?: boolean;
  /** `leaveOut` takes whatever it could not look at. */
  find(work: Work, leaveOut: (limit: string) => void): Finding[];
}
