import { CORE_SCHEMA, load, YAMLException } from "js-yaml";
import { AmkError } from "../errors.js";

const FRONT_MATTER = /^---[ \t]*\n((?:[^\n]*\n)*?)---[ \t]*(?:\n|$)/;

/** Splits Markdown whose lines end in `\n`. `fields` is the parsed YAML, and is absent if there is no front matter. */
export function splitFrontMatter(text: string): { fields?: unknown; body: string } {
  const match = FRONT_MATTER.exec(text);
  if (!match) return { body: text.trim() };
  return { fields: parseYaml(match[1] ?? "") ?? null, body: text.slice(match[0].length).trim() };
}

function parseYaml(text: string): unknown {
  try {
    return load(text, { schema: CORE_SCHEMA });
  } catch (error) {
    // The library counts lines from 0, and has not seen the opening ---.
    const problem =
      error instanceof YAMLException
        ? `Line ${(error.mark?.line ?? 0) + 2} is not valid YAML (${error.reason}).`
        : "Its front matter is not valid YAML.";
    throw new AmkError("invalid_skill", problem, {
      hint: "Mend that line. A value that holds a colon needs quotes.",
    });
  }
}
