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
  withMeaning: v.optional(v.object({ file: v.number(), symbol: v.number() })),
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

const BUDGET = 1_500;
const CANDIDATES = 60;

export function rankOfFixed({ files }: Issue, paths: readonly string[]): number {
  return [...new Set(paths)].findIndex((path) => files.some((file) => file.path === path)) + 1;
}

/** Asks for each issue's brief at its base, and gives each answer as soon as it has it. */
export function answerIssues(
  origin: string,
  issues: readonly Issue[],
  embedder: Embedder | undefined,
  onAnswer: (answer: Answer) => void,
): Promise<void> {
  return withScratchFolder(async (folder) => {
    const root = join(folder, "clone");
    const bm25 = fileRanker(root);
    // The two share one index, since bringing it to each base takes most of the time.
    const [byWords, byMeaning] = [briefer(root), embedder && briefer(root, embedder)];
    try {
      for (const issue of atEachBase(origin, root, issues)) {
        const { text, tokens, ranks } = await byWords.ask(issue);
        onAnswer({
          id: issue.id,
          repo: issue.repo,
          text,
          tokens,
          ranks: { ...ranks, bm25: rankOfFixed(issue, bm25(issue.text)) },
          withMeaning: (await byMeaning?.ask(issue))?.ranks,
          ...(await candidatesFor(await byWords.open(), issue)),
        });
      }
    } finally {
      await Promise.all([byWords.close(), byMeaning?.close()]);
    }
  });
}

function briefer(root: string, embedder?: Embedder) {
  let memory: CodebaseMemory | undefined;
  const open = async () =>
    (memory ??= await openCodebaseMemory({ root, embedder, onWarning: embedder && failOnWarning }));
  const kit = composeSkills({ root, skills: [briefSkill, { ...codebase, open }] });

  async function ask(issue: Issue) {
    const engine = await open();
    if (embedder) await (await engine.vectors()).fill();
    const { text, data } = await kit.run("brief", { task: issue.text, budget: BUDGET });
    const { tokens, sections } = v.parse(BriefSchema, data);
    for (const { failure } of sections) if (failure !== undefined) throw new Error(`${issue.id}: ${failure}`);
    const places = sections.flatMap(({ items }) => items.flatMap(({ code }) => code));

    const fixed: boolean[] = [];
    for (const { path, line, symbol } of places.filter((place) => place.symbol !== undefined)) {
      const { items } = await engine.def(`${path}#${symbol}`);
      fixed.push(items.some((each) => each.line === line && isFixedFunction(issue, each)));
    }
    const paths = places.map(({ path }) => path);
    return { text, tokens, ranks: { file: rankOfFixed(issue, paths), symbol: fixed.indexOf(true) + 1 } };
  }
  return { open, ask, close: () => kit.close() };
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
