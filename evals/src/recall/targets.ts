import { OWN_SET, type Dataset, type Entry, type Prompt } from "./datasets.js";

export const MEASURES = ["R@5", "R@10", "MRR"] as const;

type Targets = Partial<Record<string, Partial<Record<(typeof MEASURES)[number], number>>>>;

/** The least that amk must reach. Those of the project's own set are just under what it reaches today. */
export const RECALL_TARGETS: Targets = {
  [OWN_SET]: { "R@5": 0.88, MRR: 0.83 },
  "locomo-first5": { "R@5": 0.74, "R@10": 0.8 },
  "sde-bench": { MRR: 0.88 },
  "agent-memory-kit": { MRR: 0.83 },
};

/** With search by meaning, under which no measure of any set may be worse either. */
export const MEANING_TARGETS: Targets = {
  "locomo-first5": { "R@10": 0.83 },
  "agent-memory-kit": { MRR: 0.88 },
  "cosqa-dev": { MRR: 0.5 },
};

/** Its answer, about a p95 that fell, has none of its words. */
export const PARAPHRASE = { set: "agent-memory-kit", query: "what did we make faster recently", rank: 3 };

export interface InjectionTrial {
  store: string;
  asked: string;
  entries: readonly Entry[];
  prompts: readonly Prompt[];
  atLeast?: number;
  atMost?: number;
}

export function injectionTrials(datasets: readonly Dataset[]): InjectionTrial[] {
  const scopeOf = (name: string) => datasets.find((dataset) => dataset.name === name)?.scopes[0];
  const trials: InjectionTrial[] = [];

  const own = scopeOf(OWN_SET);
  if (own) {
    const store = { store: OWN_SET, entries: own.entries };
    const [related, unrelated] = [
      own.prompts.filter((p) => p.session),
      own.prompts.filter((p) => !p.session),
    ];
    trials.push({ ...store, asked: "related prompts", prompts: related, atLeast: 0.9 });
    trials.push({ ...store, asked: "unrelated prompts", prompts: unrelated, atMost: 0.1 });
  }

  const bench = scopeOf("sde-bench");
  if (bench) {
    const store = { store: "sde-bench", entries: bench.entries };
    const reports = bench.queries.map(({ text, relevant }) => ({
      text,
      session: bench.entries[relevant[0] ?? 0]?.session,
    }));
    trials.push({ ...store, asked: "its bug reports", prompts: reports, atLeast: 0.75 });
    for (const other of ["agent-memory-kit", "cosqa-dev"]) {
      const prompts = scopeOf(other)?.queries.map(({ text }) => ({ text }));
      if (prompts) trials.push({ ...store, asked: `${other} questions`, prompts, atMost: 0.1 });
    }
  }
  return trials;
}
