import type { Name, Project } from "./project.js";

export interface Question {
  operation: string;
  /** The positional arguments, by field and in order. */
  input: Record<string, string>;
  /** Which name it asks about, if any. */
  about?: "rare" | "common";
}

const ABOUT_A_NAME: Record<string, (name: Name, other: Name) => Record<string, string>> = {
  def: ({ name }) => ({ symbol: name }),
  show: ({ symbol }) => ({ symbol }),
  callers: ({ symbol }) => ({ symbol }),
  callees: ({ symbol }) => ({ symbol }),
  uses: ({ symbol }) => ({ target: symbol }),
  impact: ({ symbol }) => ({ target: symbol }),
  trace: ({ symbol }, other) => ({ from: other.symbol, to: symbol }),
  why: ({ symbol }) => ({ target: symbol }),
  search: ({ name }) => ({ pattern: name.replaceAll("$", "\\$") }),
  find: ({ name }) => ({ words: name }),
  brief: ({ name }) => ({ task: `Make ${name} handle an empty value` }),
  file: ({ path }) => ({ path }),
  importers: ({ path }) => ({ target: path }),
};

const ABOUT_THE_PROJECT = ["map", "routes", "changed", "recap", "orphans", "coverage", "stats", "drift"];

/** Each command that reads the code graph for an agent. Those that read memory have evals of their own. */
export function questionsOn({ rare, common }: Project): Question[] {
  return [
    ...Object.entries(ABOUT_A_NAME).flatMap(([operation, inputFor]): Question[] => [
      { operation, input: inputFor(rare, common), about: "rare" },
      { operation, input: inputFor(common, rare), about: "common" },
    ]),
    ...ABOUT_THE_PROJECT.map((operation) => ({ operation, input: {} })),
    { operation: "cite", input: { text: `\`${common.name}\` is at ${common.path}:${common.line}.` } },
  ];
}
