import { join } from "node:path";
import { openCodebaseMemory, type CodebaseMemory } from "@amk/codebase-memory";
import { skill as codebase } from "@amk/codebase-memory/skill";
import { composeSkills, type Embedder } from "@amk/core";
import { briefSkill } from "@amk/core/brief";
import * as v from "valibot";
import { withScratchFolder } from "../../support/cache.js";
import { failOnWarning } from "../../support/embedder.js";
import { fileRanker } from "./bm25.js";
import { atEachBase, type Issue } from "./issues.js";

const CandidateSchema = v.object({ isFixed: v.boolean(), signals: v.record(v.string(), v.number()) });

export const AnswerSchema = v.object({
  id: v.string(),
  repo: v.string(),
  text: v.string(),
  tokens: v.number(),
  /** The rank of the first fixed file, or of the first fixed function among the symbols, from 1. It is 0 for none. */
  ranks: v.object({ file: v.number(), symbol: v.number(), bm25: v.number() }),
  /** The best files and symbols, before the brief chooses among them, for fitting the weights. */
  files: v.array(CandidateSchema),
  symbols: v.array(CandidateSchema),
});

export type Answer = v.InferOutput<typeof AnswerSchema>;
export type Candidate = v.InferOutput<typeof CandidateSchema>;

const PlaceSchema = v.object({ path: v.string(), line: v.number(), symbol: v.optional(v.string()) });
const BriefSchema = v.object({
  tokens: v.number(),
  sections: v.array(
    v.object({
      failure: v.optional(v.string()),
      items: v.array(v.object({ code: v.optional(v.array(PlaceSchema), []) })),
    }),
  ),
});

export interface Setup {
  embedder?: Embedder;
  calls: boolean;
}

const BUDGET = 1_500;
const CANDIDATES = 60;

export function rankOfFixed({ files }: Issue, paths: readonly string[]): number {
  return [...new Set(paths)].findIndex((path) => files.some((file) => file.path === path)) + 1;
}

/** Asks for each issue's brief at its base, and gives each answer as soon as it has it. */
export function answerIssues(
  origin: string,
  issues: readonly Issue[],
  { embedder, calls }: Setup,
  onAnswer: (answer: Answer) => void,
): Promise<void> {
  return withScratchFolder(async (folder) => {
    const root = join(folder, "clone");
    const bm25 = fileRanker(root);
    let memory: CodebaseMemory | undefined;
    // The brief and the signals come from one engine, which reads the vectors once.
    const open = async () =>
      (memory ??= await openCodebaseMemory({ root, embedder, onWarning: embedder && failOnWarning }));
    const kit = composeSkills({ root, skills: [briefSkill, { ...codebase, open }] });
    try {
      for (const issue of atEachBase(origin, root, issues)) {
        const isFirst = memory === undefined;
        const engine = await open();
        if (isFirst) await engine.index({ calls });
        if (embedder) await (await engine.vectors()).fill();
        const { text, data } = await kit.run("brief", { task: issue.text, budget: BUDGET });
        const { tokens, sections } = v.parse(BriefSchema, data);
        for (const { failure } of sections)
          if (failure !== undefined) throw new Error(`${issue.id}: ${failure}`);
        const places = sections.flatMap(({ items }) => items.flatMap(({ code }) => code));

        const fixed: boolean[] = [];
        for (const { path, line, symbol } of places.filter((place) => place.symbol !== undefined)) {
          const { items } = await engine.def(`${path}#${symbol}`);
          fixed.push(items.some((each) => each.line === line && isFixedFunction(issue, each)));
        }
        const ranks = {
          file: rankOfFixed(
            issue,
            places.map(({ path }) => path),
          ),
          symbol: fixed.indexOf(true) + 1,
          bm25: rankOfFixed(issue, bm25(issue.text)),
        };
        onAnswer({
          id: issue.id,
          repo: issue.repo,
          text,
          tokens,
          ranks,
          ...(await candidatesFor(engine, issue)),
        });
      }
    } finally {
      await kit.close();
    }
  });
}

async function candidatesFor(
  memory: CodebaseMemory,
  issue: Issue,
): Promise<Pick<Answer, "files" | "symbols">> {
  const { items } = await memory.rank(issue.text, { limit: CANDIDATES });
  return {
    files: items.map(({ path, signals }) => ({ isFixed: rankOfFixed(issue, [path]) > 0, signals })),
    symbols: items
      .flatMap(({ symbols }) => symbols)
      .map((symbol) => ({ isFixed: isFixedFunction(issue, symbol), signals: symbol.signals })),
  };
}

/** A class or a constant does not count, even if the fix touched it. */
function isFixedFunction(
  { files }: Issue,
  symbol: { path: string; kind: string; line: number; endLine: number },
): boolean {
  const touched = files.find(({ path }) => path === symbol.path)?.lines ?? [];
  return (
    ["function", "method"].includes(symbol.kind) &&
    touched.some((line) => symbol.line <= line && line <= symbol.endLine)
  );
}
