// A repository made ready for timing: indexed, with names to ask about, a file to edit and a second branch.
import { appendFileSync, existsSync } from "node:fs";
import { basename, extname, join, resolve } from "node:path";
import { AmkError } from "@amk/core";
import * as v from "valibot";
import { corpusNamed } from "../corpora/catalog.js";
import { git } from "../corpora/fetch.js";
import { measure, type Run } from "../speed/process.js";
import { execute } from "../support/execute.js";
import { shuffled } from "../support/shuffle.js";
import { amkCommand, setUpAmk } from "../tools/amk.js";

export interface Name {
  name: string;
  path: string;
  line: number;
  /** `path#name`, which no namesake answers to. */
  symbol: string;
}

export interface Project {
  title: string;
  root: string;
  folder: string;
  lines: number;
  index: Run;
  /** The most-called function, and one of the least-called. */
  common: Name;
  rare: Name;
  /** Adds a function to the file of the common name. */
  edit(): void;
  /** Goes to the other of two branches, which differ in up to 50 files. */
  switchBranch(): void;
}

const BRANCH_FILES = 50;
const SUMMARY_SYMBOLS = "3000";

const script = (name: string) => `\nexport function ${name}() {}\n`;
const NEW_FUNCTION: Partial<Record<string, (name: string) => string>> = {
  ".py": (name) => `\n\ndef ${name}():\n    pass\n`,
  ".go": (name) => `\nfunc ${name}() {}\n`,
  ".js": script,
  ".ts": script,
  ".tsx": script,
};

const SummarySchema = v.object({
  files: v.array(v.object({ path: v.string(), lines: v.number(), isTest: v.boolean() })),
  symbols: v.object({
    items: v.array(
      v.object({
        qualifiedName: v.string(),
        kind: v.string(),
        file: v.number(),
        line: v.number(),
        callers: v.number(),
      }),
    ),
  }),
});

/** `subject` is a corpus's name or a git repository's folder, which is cloned into `folder`. */
export async function prepare(subject: string, folder: string): Promise<Project> {
  const root = join(folder, "amk");
  if (existsSync(subject)) git(resolve(subject), "clone", "--quiet", ".", root);
  else await setUpAmk(corpusNamed(subject), folder);
  const index = await measure(amkCommand(root, folder, "index"), { watchMemory: true });
  const summary = amkCommand(root, folder, "graph", "summary", "--json", "--top", SUMMARY_SYMBOLS);
  const { files, symbols } = v.parse(SummarySchema, JSON.parse(execute(summary)));

  const canEdit = (path: string) => extname(path) in NEW_FUNCTION;
  const functions = symbols.items
    .filter(({ kind, file, callers }) => kind === "function" && callers > 0 && !files[file]?.isTest)
    .map(({ qualifiedName: name, file, line, callers }) => {
      const path = files[file]?.path ?? "";
      return { name, path, line, callers, symbol: `${path}#${name}` };
    })
    .filter(({ path }) => canEdit(path));
  const byCallers = shuffled(functions, ({ symbol }) => symbol).sort((a, b) => b.callers - a.callers);
  const [common, rare] = [byCallers[0], byCallers.at(-1)];
  if (!common || !rare)
    throw new AmkError("invalid_input", `${subject} has no function that is called.`, {
      kind: "usage",
      hint: "Give a repository in Python, Go, JavaScript or TypeScript.",
    });

  let added = 0;
  const addFunction = (path: string) =>
    appendFileSync(join(root, path), NEW_FUNCTION[extname(path)]?.(`added${added++}`) ?? "");
  const others = files.map(({ path }) => path).filter((path) => canEdit(path) && path !== common.path);
  git(root, "checkout", "--quiet", "-B", "before");
  git(root, "checkout", "--quiet", "-B", "after");
  for (const path of shuffled(others, (each) => each).slice(0, BRANCH_FILES)) addFunction(path);
  git(root, "commit", "--quiet", "--all", "--message", "Add a function to each of many files");

  return {
    title: basename(resolve(subject)),
    root,
    folder,
    lines: files.reduce((sum, { lines }) => sum + lines, 0),
    index,
    common,
    rare,
    edit: () => addFunction(common.path),
    switchBranch: () => void git(root, "checkout", "--quiet", "-"),
  };
}
