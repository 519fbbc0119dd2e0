// The four questions that an agent asks to find its way, and how an answer to each is marked.
import { fileURLToPath } from "node:url";
import * as v from "valibot";
import { execute } from "../support/execute.js";

export const VERBS = ["def", "callers", "file", "impact"] as const;
export type Verb = (typeof VERBS)[number];
export type Questions = Record<Verb, string>;

/** By corpus. They are those of agent-memory-kit's own benchmark. */
export const QUESTIONS: Record<string, Questions> = {
  django: {
    def: "QuerySet",
    callers: "force_str",
    file: "django/db/models/query.py",
    impact: "django/db/models/base.py",
  },
  requests: {
    def: "Session",
    callers: "Session",
    file: "requests/sessions.py",
    impact: "requests/models.py",
  },
};

const places = v.array(v.object({ path: v.string(), line: v.number() }));
const TruthSchema = v.object({
  definitions: places,
  calledDefinitions: places,
  calls: places,
  outline: v.array(v.object({ name: v.string(), line: v.number() })),
  direct: v.array(v.string()),
  indirect: v.array(v.string()),
});
export type Truth = v.InferOutput<typeof TruthSchema>;

export function truthAbout(root: string, questions: Questions): Truth {
  const script = fileURLToPath(new URL("truth.py", import.meta.url));
  const args = [script, root, ...VERBS.map((verb) => questions[verb])];
  return v.parse(TruthSchema, JSON.parse(execute({ program: "python3", args })));
}

export interface Answer {
  text: string;
  /** The files that were read whole. All that they hold counts as found, and none of it as claimed. */
  read: { path: string; text: string }[];
}

export interface Mark {
  found: number;
  expected: number;
  /** The files that it names and should not. */
  wrong: number;
}

/** Marks the text that an agent would see, in the same way for every tool. */
export function mark(verb: Verb, subject: string, { text, read }: Answer, truth: Truth): Mark {
  const named = new Set(text.match(/(?<![\w/.-])\w[\w/]*\/\w+\.py\b/g));
  const wasRead = (path: string) => read.some((file) => file.path === path);
  const marked = <Fact>(
    facts: readonly Fact[],
    isGiven: (fact: Fact) => boolean,
    allowed: readonly string[],
  ): Mark => ({
    found: facts.filter(isGiven).length,
    expected: facts.length,
    wrong: [...named].filter((path) => !allowed.includes(path)).length,
  });
  const isNamed = (path: string) => named.has(path) || wasRead(path);
  const pathsOf = (list: readonly { path: string }[]) => [...new Set(list.map(({ path }) => path))];

  switch (verb) {
    case "def": {
      // Naming its subtypes or its users beside it is not wrong.
      const isGiven = ({ path, line }: Truth["definitions"][number]) =>
        new RegExp(`${path}:${line}\\b`).test(text);
      return marked(truth.definitions, isGiven, [...named]);
    }
    case "callers":
      // By file, since one of the tools gives no lines. The definition's own file may head the answer.
      return marked(pathsOf(truth.calls), isNamed, pathsOf([...truth.calls, ...truth.calledDefinitions]));
    case "file":
      return marked(truth.outline, ({ name, line }) => wasRead(subject) || hasBoth(text, name, line), [
        ...named,
      ]);
    case "impact":
      return marked(truth.direct, isNamed, [...truth.direct, ...truth.indirect]);
  }
}

/** Whether one row or one item of a list has both the name and the line. */
function hasBoth(text: string, name: string, line: number): boolean {
  const before = String.raw`(^|[ ,])${line}(-\d+)?[: ] *(\w+ )*${name}\b`;
  const after = String.raw`\b${name}(\(\w+\))?:${line}\b`;
  return new RegExp(`${before}|${after}`, "m").test(text);
}
