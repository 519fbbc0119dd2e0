// Finds settings and variables that look like an attempt to stop capture, and that amk would otherwise ignore.
import { isLeftOn, resembles, type SettingsFile } from "@amk/core/project";

const SECTION = "session";
const SWITCHES = ["capture", "inject"];
/** Names under which a user may try to switch off more than session memory, and so that too. */
const BROAD_SECTIONS = ["amk", "hooks", "memory"];
const CAPS = ["maxTurns", "maxAgeDays", "maxEntryLength"];
const VARIABLES = ["AMK_SESSION_CAPTURE", "AMK_SESSION_INJECT", "AGENT_MEMORY_KIT_DISABLE_SESSION_MEMORY"];

/** The first such mistake in the settings file, as a sentence. */
export function mistakeInFile({ values, repeated, isEmpty, misnamed }: SettingsFile): string | undefined {
  if (misnamed !== undefined) return `amk reads .agent/amk.json, and not ${misnamed}.`;
  if (isEmpty)
    return ".agent/amk.json is empty, as after a write that failed. For the defaults, put {} in it.";
  const twice = repeated.find(([section]) => section === SECTION);
  if (twice) return `.agent/amk.json has ${JSON.stringify(twice.join("."))} twice.`;
  if (values[SECTION] === null) return `"${SECTION}" in .agent/amk.json must be an object, in braces.`;

  for (const [name, value] of Object.entries(values)) {
    if (name === SECTION || name === "version") continue;
    // Other sections may belong to skills that this one does not know, but no skill reads a bare `false`.
    const stray =
      wordsOf(name).some((word) => resembles(word, SECTION)) || value === false
        ? name
        : straySetting(name, value);
    if (stray !== undefined)
      return `.agent/amk.json has ${JSON.stringify(stray)}, which amk ignores. Did you mean to put it in "${SECTION}"?`;
  }
  return undefined;
}

/** The path of a session setting that stands in `value`, at any depth. A switch that is on asks for the default. */
function straySetting(name: string, value: unknown): string | undefined {
  if (value !== true && wordsOf(name).some((word) => SWITCHES.some((meant) => resembles(word, meant))))
    return name;
  if (value === true && /^(?:disable|no|skip)[\s_.-]?(?:capture|inject)/i.test(name)) return name;
  if (wordsOf(name).some((word) => resembles(word, SECTION)) && isSwitchedOff(value)) return name;
  if (BROAD_SECTIONS.some((meant) => resembles(name, meant)) && isSwitchedOff(value)) return name;
  if (CAPS.some((meant) => resembles(name, meant))) return name;
  if (typeof value !== "object" || value === null) return undefined;
  for (const [key, inner] of Object.entries(value)) {
    const stray = straySetting(key, inner);
    if (stray !== undefined) return `${name}.${stray}`;
  }
  return undefined;
}

/** Such as `false`, `"off"` or `{ "enabled": false }`. */
function isSwitchedOff(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return isOff(String(value));
  return Object.entries(value).some(([key, inner]) =>
    /^(?:disabled?|off)$/i.test(key)
      ? inner === true
      : /^(?:enabled?|active|on)$/i.test(key) && isSwitchedOff(inner),
  );
}

/** The first variable whose name is close to that of a switch, as a sentence. */
export function mistakeInEnvironment(): string | undefined {
  const name = Object.keys(process.env).find((each) => {
    // Windows ignores the case of a variable's name.
    const isKnown = VARIABLES.includes(process.platform === "win32" ? each.toUpperCase() : each);
    if (isKnown || !/^(?:amk|agent_?memory_?kit)_/i.test(each)) return false;
    const value = process.env[each];
    const has = (meant: string) => wordsOf(each).some((word) => resembles(word, meant));
    if (has("disable") || wordsOf(each).some((word) => /^(?:no|off)$/i.test(word)))
      return Boolean(value) && !isOff(value) && [SECTION, "memory", ...SWITCHES].some(has);
    return (SWITCHES.some(has) && !isLeftOn(value)) || (has(SECTION) && isOff(value));
  });
  return name && `amk has no variable ${name}. It reads ${VARIABLES.join(", ")}.`;
}

export function isOff(value: string | undefined): boolean {
  return /^(?:0|false|off|no)$/i.test(value?.trim() ?? "");
}

/** The name itself, and the words of `session.capture`, `session_capture` or `disableCapture`. */
function wordsOf(name: string): string[] {
  return [name, ...name.split(/[\s_.:/-]+|(?<=[a-z])(?=[A-Z])/)];
}
