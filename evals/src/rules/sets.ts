import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { validate } from "@amk/core/skill";
import { parseJsonc, readText } from "@amk/core/text";
import * as v from "valibot";

const prompts = v.object({
  prompts: v.array(v.object({ text: v.string(), rule: v.boolean(), held: v.optional(v.boolean(), false) })),
});
const task = v.object({
  prompt: v.string(),
  file: v.optional(v.string()),
  command: v.optional(v.string()),
  expects: v.array(v.number()),
});
const project = v.object({ held: v.boolean(), rules: v.array(v.string()), tasks: v.array(task) });
const texts = v.array(v.object({ text: v.string() }));

export type Project = v.InferOutput<typeof project>;

function load<Schema extends v.GenericSchema>(schema: Schema, file: string): v.InferOutput<Schema> {
  return validate(schema, parseJsonc(readText(file, { maxBytes: 500_000_000 })), `Mend ${file}.`);
}

const own = (name: string) => fileURLToPath(new URL(`../../data/${name}.json`, import.meta.url));

export const loadPrompts = (name: string) => load(prompts, own(name)).prompts;
export const loadProjects = () => load(v.object({ projects: v.array(project) }), own("rule-tasks")).projects;

/** Texts that nobody wrote as an instruction to an agent. They belong to their authors, so the user names their folder. */
export function loadPublicTexts(folder: string): [name: string, texts: string[]][] {
  const { tasks } = load(v.object({ tasks: texts }), join(folder, "issues-dev.json"));
  const cosqa = v.object({ scopes: v.array(v.object({ entries: texts, queries: texts })) });
  const { scopes } = load(cosqa, join(folder, "cosqa-dev.json"));
  return [
    ["issues-dev", tasks.map(({ text }) => text)],
    ["cosqa-dev, queries", scopes.flatMap(({ queries }) => queries.map(({ text }) => text))],
    ["cosqa-dev, code", scopes.flatMap(({ entries }) => entries.map(({ text }) => text))],
  ];
}
