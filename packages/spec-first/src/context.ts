import type { CodeGraph } from "@amk/core";
import { Checkout } from "@amk/core/anchors";
import { readSettings } from "@amk/core/project";
import * as v from "valibot";

export const settingsSchema = v.strictObject({
  /** Whether new specs are left for git to see. */
  share: v.optional(v.boolean(), false),
  /** Whether a box that was ticked by hand keeps a spec from being done. */
  requireEvidence: v.optional(v.boolean(), false),
});

/** What stays the same for as long as an engine is open. */
export interface Setup {
  root: string;
  shared: boolean;
  now: () => number;
  codeGraph(): Promise<CodeGraph | undefined>;
  warn: (message: string) => void;
}

/** What one call works with. Nothing is kept between calls, since the files are the truth. */
export interface Context extends Setup {
  settings: v.InferOutput<typeof settingsSchema>;
  checkout: Checkout;
  /** A hook may not parse code, so it can only tell whether files are the same. */
  isQuick: boolean;
}

export async function newContext(setup: Setup, { isQuick = false } = {}): Promise<Context> {
  const settings = await readSettings(setup.root, "spec", settingsSchema, { onWarning: setup.warn });
  return { ...setup, settings, checkout: new Checkout(setup.root), isQuick };
}
