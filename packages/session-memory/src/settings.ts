import type { Reporter } from "@amk/core";
import { readSettings } from "@amk/core/project";
import { validate } from "@amk/core/skill";
import * as v from "valibot";
import { policyAgainstSessionMemory } from "./policy.js";

export interface SessionSettings {
  /** Whether hooks record prompts and replies. */
  capture: boolean;
  /** Whether hooks offer memories to the agent. */
  inject: boolean;
  /** Longer text is cut, after redaction. In UTF-16 units. */
  maxEntryLength: number;
  /** Pruning keeps this many of the newest turns. */
  maxTurns: number;
  /** Pruning removes turns older than this. */
  maxAgeDays: number;
}

const DISABLE_VARIABLE = "AGENT_MEMORY_KIT_DISABLE_SESSION_MEMORY";

const atLeast = (minimum: number) =>
  v.pipe(
    v.number("It must be a whole number"),
    v.safeInteger("It must be a whole number"),
    v.minValue(minimum, `It must be at least ${minimum}`),
  );
const toggle = v.boolean("It must be true or false");

// Strict, because a misspelt `capture` would otherwise go on recording in silence.
const schema = v.strictObject({
  capture: v.optional(toggle, true),
  inject: v.optional(toggle, true),
  maxEntryLength: v.optional(atLeast(100), 16_000),
  maxTurns: v.optional(atLeast(1), 50_000),
  maxAgeDays: v.optional(atLeast(1), 365),
});

/** The project's settings, under the caller's, under the user's own off switches in the environment. */
export async function loadSettings(
  root: string | undefined,
  overrides: Partial<SessionSettings> = {},
  reporter: Reporter = {},
): Promise<SessionSettings> {
  const project = root === undefined ? {} : await readSettings(root, "session", schema, reporter);
  const settings = validate(schema, { ...project, ...overrides }, "Mend the settings option.");
  return {
    ...settings,
    capture: settings.capture && !isOff(process.env.AMK_SESSION_CAPTURE),
    inject: settings.inject && !isOff(process.env.AMK_SESSION_INJECT),
  };
}

/** What has switched session memory off, if anything has. */
export async function switchedOffBy(): Promise<string | undefined> {
  const value = process.env[DISABLE_VARIABLE];
  return value && !isOff(value) ? DISABLE_VARIABLE : policyAgainstSessionMemory();
}

function isOff(value: string | undefined): boolean {
  return /^(?:0|false|off|no)$/i.test(value?.trim() ?? "");
}
