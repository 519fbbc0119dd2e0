import { isLeftOn, readSettingsFile, settingsSection } from "@amk/core/project";
import { validate } from "@amk/core/skill";
import * as v from "valibot";
import { policyAgainstSessionMemory } from "./policy.js";
import { isOff, mistakeInEnvironment, mistakeInFile } from "./switch-mistakes.js";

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

export interface LoadedSettings extends SessionSettings {
  /** What amk could not understand in the settings file. */
  fileMistake?: string;
  /** That, or a mistake in the environment. Hooks neither capture nor inject until it is mended. */
  mistake?: string;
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
export const schema = v.strictObject({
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
): Promise<LoadedSettings> {
  const file = root === undefined ? undefined : await readSettingsFile(root);
  const project = file && settingsSection(file, "session", schema);
  const fileMistake = file && mistakeInFile(file);
  const variableMistake = mistakeInEnvironment();

  const hint = "Mend the settings option.";
  // An override of `undefined` must not put the default in place of the project's `false`.
  const given = Object.entries(
    validate(v.record(v.string(), v.unknown(), '"settings" must be an object'), overrides, hint),
  ).filter(([, value]) => value !== undefined);
  const closed = fileMistake === undefined ? {} : { capture: false, inject: false };
  const settings = validate(schema, { ...project, ...closed, ...Object.fromEntries(given) }, hint);
  const isAllowed = (value: string | undefined) => isLeftOn(value) && variableMistake === undefined;
  return {
    ...settings,
    capture: settings.capture && isAllowed(process.env.AMK_SESSION_CAPTURE),
    inject: settings.inject && isAllowed(process.env.AMK_SESSION_INJECT),
    fileMistake,
    mistake: fileMistake ?? variableMistake,
  };
}

/** What has switched session memory off, if anything has. */
export async function switchedOffBy(): Promise<string | undefined> {
  const value = process.env[DISABLE_VARIABLE];
  return value && !isOff(value) ? DISABLE_VARIABLE : policyAgainstSessionMemory();
}
