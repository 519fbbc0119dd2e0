import { field } from "@amk/core/skill";
import * as v from "valibot";
import type { Base } from "../work/base.js";

export const base = v.optional(
  field.text(
    "Start where HEAD left this revision (default: the default branch if HEAD is ahead of it, else HEAD)",
  ),
);

/** ` since main (1a2b3c4)` */
export function since({ name, commit }: Base): string {
  return commit === null ? "" : ` since ${name} (${commit.slice(0, 7)})`;
}

export function limitLines(limits: readonly string[]): string[] {
  return limits.map((limit) => `Limit: ${limit}`);
}

export const WIDEN = "To take in earlier commits, give --base, such as --base HEAD~1.";
