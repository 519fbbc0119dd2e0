import type { Prompt } from "@amk/core";
import { clip } from "@amk/core/output";
import { DEFINITION_FORMAT } from "../hosts/ids.js";
import { invalid, readDefinitions } from "./team-definitions.js";

/** The team's own commands. Several hosts keep commands and skills under one set of names, which `taken` holds. */
export function readTeamCommands(root: string, taken: readonly string[]) {
  return readDefinitions(root, ".agent/commands", ({ name, description, body, fields, settings }) => {
    if (taken.includes(name))
      throw invalid(`A skill or one of amk's commands is also called "${name}".`, "Rename it.");
    const hint = hintIn(fields["argument-hint"]);
    const prompt: Prompt = {
      name,
      description: description ?? clip(body.replace(/\n.*/s, "").replace(/^#+ */, ""), 100),
      argument: hint === undefined ? undefined : { name: hint, description: hint },
      body,
    };
    const own = { ...settings[DEFINITION_FORMAT], "argument-hint": hint };
    return { prompt, settings: { ...settings, [DEFINITION_FORMAT]: own } };
  });
}

/** YAML reads the usual `argument-hint: [file]` as a list. */
function hintIn(value: unknown): string | undefined {
  if (Array.isArray(value)) return `[${value.join(", ")}]`;
  return typeof value === "string" ? value : undefined;
}
