import { cpSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { AmkError } from "@amk/core";
import * as v from "valibot";
import { withScratchFolder } from "../support/cache.js";
import { execute } from "../support/execute.js";
import { formatCount, formatTable, formatVerdict } from "../support/table.js";
import { amkCommand } from "../tools/amk.js";
import { APPLICATIONS, type Application } from "./applications.js";
import { install, routeTable } from "./oracle.js";
import { score, type Score } from "./score.js";

const TARGET = 0.95;

const HELP = `Usage: npm run eval -- routes [APPLICATION...] [options]

Compares "amk routes" with the table that each application's framework holds once it has loaded.
The applications default to all: ${APPLICATIONS.map(({ name }) => name).join(", ")}.

  --mistakes       Print each route on which the two differ`;

const RouteSchema = v.object({
  method: v.string(),
  route: v.string(),
  conditional: v.boolean(),
  path: v.string(),
  line: v.number(),
});
type Result = Score<v.InferOutput<typeof RouteSchema>> & { application: Application };

export async function run(args: string[]): Promise<boolean> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { mistakes: { type: "boolean" }, help: { type: "boolean" } },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }

  const results: Result[] = [];
  for (const application of positionals.length > 0 ? positionals.map(applicationNamed) : APPLICATIONS) {
    const result = { application, ...score(await routeTable(application), await amkRoutes(application)) };
    results.push(result);
    if (values.mistakes) console.log(mistakes(result));
  }

  const header = ["Table", "Exact", "Part unknown", "Missed", "Switched off", "Invented"];
  const rows = results.map((result) => [
    `${result.application.name} ${result.application.version}`,
    ...counts([result]).map(formatCount),
  ]);
  console.log(`\n${formatTable(["Application", ...header], rows)}`);

  const verdicts = [...new Set(results.map(({ application }) => application.framework))].map((framework) => {
    const totals = counts(results.filter(({ application }) => application.framework === framework));
    const [table = 0, exact = 0] = totals;
    const isMet = exact >= TARGET * table && totals.at(-1) === 0;
    const share = `${((100 * exact) / table).toFixed(1)}%`;
    return { isMet, row: [framework, ...totals.map(formatCount), share, formatVerdict(isMet)] };
  });
  console.log(
    `\n${formatTable(
      ["Framework", ...header, "Exact share", "Target"],
      verdicts.map(({ row }) => row),
    )}`,
  );
  return verdicts.every(({ isMet }) => isMet);
}

function applicationNamed(name: string): Application {
  const application = APPLICATIONS.find((each) => each.name === name);
  if (application) return application;
  throw new AmkError("unknown_corpus", `There is no application named "${name}".`, {
    hint: `Choose from ${APPLICATIONS.map((known) => known.name).join(", ")}.`,
    kind: "usage",
  });
}

async function amkRoutes(application: Application) {
  const code = await install(application);
  return withScratchFolder((folder) => {
    const root = join(folder, "amk");
    const isOwn = (path: string) => !path.slice(code.length).includes("node_modules");
    cpSync(code, join(root, basename(code)), { recursive: true, filter: isOwn });
    if (application.settings) writeFileSync(join(root, "settings.py"), application.settings);
    const answer = execute(amkCommand(root, folder, "routes", "--json", "--limit", "10000"));
    const { items } = v.parse(v.object({ items: v.array(RouteSchema) }), JSON.parse(answer));
    // A server's table does not have the pages of its client.
    return items.filter(({ method }) => method !== "PAGE");
  });
}

function counts(results: readonly Result[]): number[] {
  const columns = ["exact", "partial", "missed", "switchedOff", "invented"] as const;
  const [exact = 0, partial = 0, missed = 0, ...extra] = columns.map((column) =>
    results.reduce((sum, result) => sum + result[column].length, 0),
  );
  return [exact + partial + missed, exact, partial, missed, ...extra];
}

function mistakes({ application, partial, missed, switchedOff, invented }: Result): string {
  const listed = (title: string, routes: Result["invented"]) =>
    routes.map(({ method, route, path, line }) => `  ${title}: ${method} ${route}  ${path}:${line}`);
  return [
    application.name,
    ...partial.map((key) => `  part unknown: ${key}`),
    ...missed.map((key) => `  missed: ${key}`),
    ...listed("switched off", switchedOff),
    ...listed("invented", invented),
  ].join("\n");
}
