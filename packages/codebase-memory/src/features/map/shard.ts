import { clip, counted, estimateTokens, oneLine, page, type Page } from "@amk/core/output";
import { findFolder } from "../../model/files.js";
import type { Model } from "../../model/model.js";
import { Atlas, type ShardContent, type ShardFile } from "./atlas.js";
import { rounded } from "./render.js";

export interface Shard extends Omit<ShardContent, "files"> {
  /** The most depended on, in the order of their paths. */
  files: Page<ShardFile>;
  /** The shard as Markdown. */
  text: string;
  /** An estimate of its size, which errs high. */
  tokens: number;
}

/** How many names a row may have: the most that let every file fit, or else the last of these. */
const NAMES_PER_ROW = [40, 20, 12, 8, 5, 3];

/** The most detailed description of one folder that fits in `budget` tokens. */
export function drawShard(model: Model, module: string, budget: number): Shard {
  const content = new Atlas(model).shardOf(findFolder(model, module));
  for (const names of NAMES_PER_ROW) {
    const shard = draw(content, Infinity, names);
    if (shard.tokens <= budget) return shard;
  }

  const fewest = Math.min(...NAMES_PER_ROW);
  let fits = 0;
  let overflows = Math.max(content.files.length, content.submodules.length) + 1;
  while (overflows - fits > 1) {
    const rows = (fits + overflows) >>> 1;
    if (draw(content, rows, fewest).tokens <= budget) fits = rows;
    else overflows = rows;
  }
  return draw(content, fits, fewest);
}

function draw(content: ShardContent, rows: number, names: number): Shard {
  const { path, size, submodules, dependsOn, usedBy, external } = content;
  const files = page(content.files, { limit: rows });
  files.items.sort((a, b) => (a.path < b.path ? -1 : 1));

  const listOf = (all: readonly string[]) => {
    const shown = all.slice(0, names).map((name) => clip(oneLine(name), 60));
    return `${shown.join(", ")}${all.length > names ? ` +${all.length - names}` : ""}`;
  };
  const line = (title: string, all: readonly string[]) =>
    all.length > 0 ? [`${title}: ${listOf(all)}`] : [];
  const section = (title: string, shown: readonly string[], total: number) =>
    total === 0
      ? []
      : [
          "",
          `## ${title}`,
          ...shown,
          ...(total > shown.length ? [`… ${total - shown.length} more: raise --budget`] : []),
        ];
  const withCount = (module: { path: string; files: number }) => `${module.path || "."}/ (${module.files})`;

  const text = [
    `# ${clip(oneLine(path), 200) || "."}/: ${counted(size.files, "source file")}, ${rounded(size.lines)} lines, ${rounded(size.symbols)} symbols`,
    ...line("Depends on (files that do)", dependsOn.map(withCount)),
    ...line("Used by (files that do)", usedBy.map(withCount)),
    ...line("Imports from outside", external),
    ...section(
      "Modules below it (files, lines)",
      submodules
        .slice(0, rows)
        .map((each) => `${oneLine(each.path)}/  ${each.files}, ${rounded(each.lines)}`),
      submodules.length,
    ),
    ...section(
      "Files (lines, main symbols)",
      files.items.map((file) => `${oneLine(file.path)}  ${file.lines}  ${listOf(file.symbols)}`.trimEnd()),
      files.total,
    ),
  ].join("\n");
  return { ...content, files, text, tokens: estimateTokens(text) };
}
