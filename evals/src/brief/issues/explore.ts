import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cached, withScratchFolder } from "../../support/cache.js";
import { execute } from "../../support/execute.js";
import { CODEGRAPH_VERSION, codegraphOn } from "../../tools/codegraph.js";
import { atEachBase, type Issue } from "./issues.js";

/** It refuses a longer query. */
const MAX_LENGTH = 10_000;

/** What `codegraph explore` prints for each issue, by id. Its answers are kept, since it is slow to index each base. */
export function exploreAnswers(origin: string, issues: readonly Issue[]): Promise<Map<string, string>> {
  return withScratchFolder(async (folder) => {
    const root = join(folder, "clone");
    const codegraph = await codegraphOn(root, folder);
    const answers = new Map<string, string>();
    for (const { id, base, text } of atEachBase(origin, root, issues)) {
      const file = await cached(`explore/${CODEGRAPH_VERSION}/${id}-${base}.txt`, (draft) => {
        execute(existsSync(codegraph.indexFolder) ? codegraph.sync : codegraph.index);
        writeFileSync(draft, execute(codegraph.explore(text.slice(0, MAX_LENGTH))));
      });
      answers.set(id, readFileSync(file, "utf8"));
    }
    return answers;
  });
}

/** The files whose source it shows, in its order, and then those that it only lists. */
export function filesExplored(answer: string): string[] {
  const shown = answer.slice(Math.max(0, answer.indexOf("**Source Code**")));
  return [...shown.matchAll(/^\*\*`([^`]+)`\*\*|^- ([^\s:`]+\.\w+): /gm)].map(
    ([, path, listed]) => path ?? listed ?? "",
  );
}
