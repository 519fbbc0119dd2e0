import type { Page } from "@amk/core/output";
import type { Base } from "../work/base.js";

export interface RecordedRecap {
  id: string;
  at: string;
  title: string;
  /** Markdown. */
  summary: string;
  /** What was assumed, and where the work left what was asked for. */
  assumptions: string[];
  /** What was run to check the work, in the author's words. */
  verified: string[];
  base: Base;
  /** In reading order, as they were when it was recorded. */
  files: Page<{
    path: string;
    status: string;
    was?: string;
    added: number;
    removed: number;
    symbols: { qualifiedName: string; change: string; line: number }[];
  }>;
  leads: Page<{ kind: string; title: string; path: string; line: number; text: string }>;
  /** The kinds of lead that could not be looked for. */
  unchecked: string[];
}
