import { readFileSync, writeFileSync } from "node:fs";
import * as v from "valibot";
import { cacheKey, type Corpus } from "../corpora/catalog.js";
import { cached, withScratchFolder } from "../support/cache.js";
import { execute } from "../support/execute.js";
import { setUpAmk } from "../tools/amk.js";
import { CODEGRAPH_VERSION, setUpCodegraph } from "../tools/codegraph.js";
import type { Edge } from "../tools/tool.js";

const EdgesSchema = v.array(v.object({ from: v.string(), name: v.string(), to: v.string() }));

export function amkEdges(corpus: Corpus): Promise<Edge[]> {
  return withScratchFolder(async (folder) => {
    const amk = await setUpAmk(corpus, folder);
    const edges = amk.edges();
    console.error(`amk indexed ${corpus.name}: ${amk.coverage()}`);
    return edges;
  });
}

/** The peer and the corpus are both pinned, so its edges are kept from one run to the next. */
export async function codegraphEdges(corpus: Corpus): Promise<Edge[]> {
  const file = await cached(`edges/codegraph-${CODEGRAPH_VERSION}/${cacheKey(corpus)}.json`, (draft) =>
    withScratchFolder(async (folder) => {
      const codegraph = await setUpCodegraph(corpus, folder);
      execute(codegraph.index);
      console.error(`codegraph indexed ${corpus.name}: ${codegraph.coverage()}`);
      writeFileSync(draft, JSON.stringify(codegraph.edges()));
    }),
  );
  return v.parse(EdgesSchema, JSON.parse(readFileSync(file, "utf8")));
}
