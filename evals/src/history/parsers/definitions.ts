// Each language's own parser, which knows nothing of amk's fingerprints.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import * as v from "valibot";
import { typescriptDefinitions } from "./typescript.js";

const DefinitionSchema = v.object({
  name: v.string(),
  digest: v.string(),
  start: v.number(),
  end: v.number(),
});
const AnswersSchema = v.array(v.nullable(v.array(DefinitionSchema)));

/** `digest` leaves out the name, comments and layout. */
export type Definition = v.InferOutput<typeof DefinitionSchema>;

const beside = (name: string) => fileURLToPath(new URL(name, import.meta.url));
const PROGRAMS: Record<string, string[]> = {
  py: ["python3", beside("list_definitions.py")],
  go: ["go", "run", beside("list_definitions.go")],
};

export function languageOf(path: string): string | undefined {
  return /\.[jt]sx?$/.test(path) ? "ts" : /\.(py|go)$/.exec(path)?.[1];
}

/** The definitions in files of one language, or only those with `name`. `null` where a file does not parse. */
export function definitionsIn(files: readonly { path: string; text: string }[], name = "") {
  const [program, ...args] = PROGRAMS[languageOf(files[0]?.path ?? "") ?? ""] ?? [];
  if (program === undefined) {
    const isWanted = (each: Definition) => name === "" || each.name === name;
    return files.map(({ path, text }) => typescriptDefinitions(path, text).filter(isWanted));
  }
  const input = JSON.stringify({ texts: files.map(({ text }) => text), name });
  const output = execFileSync(program, args, { input, encoding: "utf8", maxBuffer: Infinity });
  return v.parse(AnswersSchema, JSON.parse(output));
}
