import { rmSync } from "node:fs";
import { join } from "node:path";
import { openDatabase } from "@amk/core/sqlite";
import type { Corpus } from "../corpora/catalog.js";
import { copyCorpus } from "../corpora/fetch.js";
import type { Command } from "../support/execute.js";
import { installPackage } from "../support/npm-packages.js";
import { formatCount } from "../support/table.js";
import { toolEnvironment } from "./environment.js";
import type { Edge, Tool } from "./tool.js";

export const CODEGRAPH_VERSION = "1.6.1";

const OFFLINE = {
  CODEGRAPH_TELEMETRY: "0",
  CODEGRAPH_NO_UPDATE_CHECK: "1",
  CODEGRAPH_NO_DOWNLOAD: "1",
  CODEGRAPH_NO_DAEMON: "1",
  CODEGRAPH_NO_INSTALL_REFRESH: "1",
  DO_NOT_TRACK: "1",
};

// Constructing a class counts as a call to it. Heuristic edges, such as from an interface's method to
// its implementations, stand for no call in the source, so they are not held against codegraph. Those for a
// component's tag and a template's handler do.
const CALLS = `
  SELECT DISTINCT caller.file_path AS "from", callee.name, callee.file_path AS "to"
  FROM edges
  JOIN nodes caller ON caller.id = edges.source
  JOIN nodes callee ON callee.id = edges.target
  WHERE edges.kind IN ('calls', 'instantiates') AND (edges.provenance IS NOT 'heuristic'
      OR edges.metadata ->> 'synthesizedBy' IN ('jsx-render', 'vue-handler'))
    OR edges.kind = 'references' AND callee.kind = 'component'`;

// Every kind of edge but containment counts as a use. A node's range may start at its decorators.
const USES = `
  SELECT user.file_path AS path, coalesce(edges.line, user.start_line) AS line
  FROM nodes used
  JOIN edges ON edges.target = used.id
  JOIN nodes user ON user.id = edges.source
  WHERE used.name = ? AND used.file_path = ? AND ? BETWEEN used.start_line AND used.end_line
    AND edges.kind != 'contains' AND edges.provenance IS NOT 'heuristic'`;

export interface Codegraph extends Tool {
  /** Brings the index up to date, which its queries do not do. */
  sync: Command;
  explore(query: string): Command;
  /** The places that use the symbol `name`, which is declared at `path` and `line`. */
  usesOf(name: string, path: string, line: number): { path: string; line: number }[];
}

/** The peer, on a copy of the corpus inside `folder`. */
export async function setUpCodegraph(corpus: Corpus, folder: string): Promise<Codegraph> {
  const root = join(folder, "codegraph");
  await copyCorpus(corpus, root);
  return codegraphOn(root, folder);
}

/** The peer on the repository at `root`, with its home inside `folder`. */
export async function codegraphOn(root: string, folder: string): Promise<Codegraph> {
  // The platform's own launcher: the one in the main package would add a second start of Node.
  const modules = await installPackage("@colbymchenry/codegraph", CODEGRAPH_VERSION);
  const program = join(modules, `@colbymchenry/codegraph-${process.platform}-${process.arch}/bin/codegraph`);

  const indexFolder = join(root, ".codegraph");
  const env = { ...toolEnvironment(folder), ...OFFLINE };
  const codegraph = (...args: string[]): Command => ({ program, args, cwd: root, env });

  function select<Row>(sql: string, ...values: (string | number)[]): Row[] {
    const database = openDatabase(join(indexFolder, "codegraph.db"));
    try {
      return database.query<Row>(sql).all(...values);
    } finally {
      database.close();
    }
  }

  return {
    root,
    index: codegraph("init", root),
    sync: codegraph("sync", root),
    explore: (query) => codegraph("explore", "--", query),
    callers: (symbol) => codegraph("callers", symbol),
    server: codegraph("serve", "--mcp"),
    indexFolder,
    reset: () => rmSync(indexFolder, { recursive: true, force: true }),
    edges: () => select<Edge>(CALLS),
    usesOf: (name, path, line) => select(USES, name, path, line),
    coverage: () => `${formatCount(select("SELECT path FROM files").length)} files`,
  };
}
