import type { Omission } from "@amk/core/project";
import { lineOf, type NoteFile } from "../note/parse.js";

export type Rule =
  | "malformed"
  | "incomplete"
  | "duplicate-id"
  | "supersession"
  | "anchor-changed"
  | "anchor-moved"
  | "anchor-gone"
  | "anchor-unstamped"
  | "review-overdue"
  | "dead-end-evidence"
  | "dead-end-settled"
  | "hazard-control"
  | "conflicting-values"
  | "reuse-quote"
  | "compiled-block"
  | "secret"
  | "personal-data"
  | "instructions"
  | "not-checked";

export interface Finding {
  rule: Rule;
  /** Only an error fails the gate. */
  severity: "error" | "warning";
  path: string;
  line: number;
  /** The note that it is about. */
  id?: string;
  message: string;
  /** The command or the edit that mends it. */
  fix: string;
}

/** A line of a note's file, or a field, or one value of a field. */
type Spot = number | string | [field: string, value: string];

export function error(file: NoteFile, spot: Spot, rule: Rule, message: string, fix: string): Finding {
  const line =
    typeof spot === "number" ? spot : typeof spot === "string" ? lineOf(file, spot) : lineOf(file, ...spot);
  return { rule, severity: "error", path: file.note.path, line, id: file.note.id, message, fix };
}

export function warning(...details: Parameters<typeof error>): Finding {
  return { ...error(...details), severity: "warning" };
}

export function notCheckedOut(path: string, { reason, fix }: Omission): Finding {
  return {
    rule: "not-checked",
    severity: "error",
    path,
    line: 1,
    message: `It was not checked: ${reason}.`,
    fix,
  };
}
