import { estimateTokens, page } from "@amk/core/output";
import type { ModelSource } from "../../model/model.js";
import { TOKENS_PER_MODULE } from "./modules.js";
import { renderMap, type MapContent } from "./render.js";
import { loadManifestReader } from "./stack.js";
import { survey, type Survey } from "./survey.js";

export interface CodebaseMap extends MapContent {
  /** The map as Markdown. */
  text: string;
  /** An estimate of its size, which errs high. */
  tokens: number;
}

/** How many rows each list gets for every module's row. */
const SHARES = { modules: 1, hubs: 0.6, dependencies: 0.5, entryPoints: 0.25 };

/** The fullest map that fits in `budget` tokens. */
export async function drawMap(index: ModelSource, budget: number): Promise<CodebaseMap> {
  const readManifests = await loadManifestReader();
  const found = await index.query((model) =>
    survey(model, Math.ceil(budget / TOKENS_PER_MODULE), readManifests),
  );

  // The size grows with the rows, so a binary search finds the most rows that fit.
  let fits = 0;
  let overflows = Math.ceil(budget / TOKENS_PER_MODULE) * 2;
  while (overflows - fits > 1) {
    const rows = (fits + overflows) >>> 1;
    if (draw(found, rows).tokens <= budget) fits = rows;
    else overflows = rows;
  }
  return draw(found, fits);
}

function draw(found: Survey, rows: number): CodebaseMap {
  const share = (list: keyof typeof SHARES) => ({ limit: Math.ceil(rows * SHARES[list]) });
  const content: MapContent = {
    ...found,
    dependencies: page(found.dependencies, share("dependencies")),
    entryPoints: page(found.entryPoints, share("entryPoints")),
    modules: page(found.modules, share("modules")),
    hubs: page(found.hubs, share("hubs")),
  };
  const text = renderMap(content);
  return { ...content, text, tokens: estimateTokens(text) };
}
