import { cpSync, readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { AmkError } from "@amk/core";
import * as v from "valibot";
import { git } from "../corpora/fetch.js";
import { withScratchFolder } from "../support/cache.js";
import { execute } from "../support/execute.js";
import { formatCount, formatTable, formatVerdict } from "../support/table.js";
import { amkCommand } from "../tools/amk.js";
import { keyOf, score, type Link, type Score } from "./score.js";

const TARGETS = { found: 0.9, right: 0.98 };

/** The routes that each line of each file requests. */
const LinesSchema = v.record(v.string(), v.record(v.string(), v.array(v.string())));

const LabelsSchema = v.object({
  repository: v.string(),
  commit: v.string(),
  /** The client's code. Only the requests in it are labelled and scored. */
  folder: v.string(),
  /** The innermost calls that decide a route. */
  requests: LinesSchema,
  /** Calls further out, which do make the request. A link to one counts neither way. */
  callers: v.optional(LinesSchema, {}),
});
type Labels = v.InferOutput<typeof LabelsSchema>;

const RequesterSchema = v.object({
  path: v.string(),
  line: v.number(),
  certain: v.boolean(),
  isTest: v.boolean(),
});
const RoutesSchema = v.object({
  items: v.array(
    v.object({
      method: v.string(),
      route: v.string(),
      requests: v.object({ items: v.array(RequesterSchema) }),
    }),
  ),
});

const NOT_SOURCE = new Set([".git", ".agent", "node_modules"]);

const DATA = new URL("../../data/requests/", import.meta.url);
const LABELS = readdirSync(DATA).map((name) =>
  v.parse(LabelsSchema, JSON.parse(readFileSync(new URL(name, DATA), "utf8"))),
);
const PINS = LABELS.map(({ repository, commit }) => `${repository} at ${commit}`);

const HELP = `Usage: npm run eval -- requests FOLDER... [options]

Compares the requests that "amk routes" links to each route with labels. Each folder is a clone of one of these,
checked out at that commit:

${PINS.map((pin) => `  ${pin}`).join("\n")}

  --mistakes       Print each link that is missed or wrong`;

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
  if (positionals.length === 0) throw unlabelled("No folder was given.");

  const verdicts = [];
  for (const folder of positionals.map((each) => resolve(each))) {
    const labels = labelsOf(folder);
    const keysOf = (files: Labels["requests"]) =>
      Object.entries(files).flatMap(([path, lines]) =>
        Object.entries(lines).flatMap(([line, routes]) =>
          routes.map((route) => keyOf(labels.folder + path, line, route)),
        ),
      );
    const optional = new Set(keysOf(labels.callers));
    const links = (await linksIn(folder, labels)).filter(({ key }) => !optional.has(key));
    const result = score(keysOf(labels.requests), links);
    if (values.mistakes) console.log(mistakes(labels, result));
    verdicts.push(verdictOf(labels, result));
  }
  const header = [
    "Application",
    "Labelled",
    "Found",
    "Certain",
    "Wrong",
    "Wrong and certain",
    "Share found",
    "Share right",
    "Target",
  ];
  console.log(
    `\n${formatTable(
      header,
      verdicts.map(({ row }) => row),
    )}`,
  );
  return verdicts.every(({ isMet }) => isMet);
}

function unlabelled(message: string): AmkError {
  return new AmkError("unknown_corpus", message, {
    hint: `Give a clone of ${PINS.join(", or ")}.`,
    kind: "usage",
  });
}

function labelsOf(folder: string): Labels {
  const head = git(folder, "rev-parse", "HEAD").trim();
  const labels = LABELS.find(({ commit }) => commit === head);
  if (!labels) throw unlabelled(`There are no labels for the commit that ${folder} is at.`);
  return labels;
}

function linksIn(origin: string, labels: Labels): Promise<Link[]> {
  return withScratchFolder((folder) => {
    const root = join(folder, "amk");
    cpSync(origin, root, { recursive: true, filter: (path) => !NOT_SOURCE.has(basename(path)) });
    const answer = execute(amkCommand(root, folder, "routes", "--json", "--limit", "10000"));
    return v
      .parse(RoutesSchema, JSON.parse(answer))
      .items.flatMap(({ method, route, requests }) =>
        requests.items
          .filter(({ path, isTest }) => !isTest && path.startsWith(labels.folder))
          .map(({ path, line, certain }) => ({ key: keyOf(path, line, `${method} ${route}`), certain })),
      );
  });
}

function verdictOf({ repository }: Labels, { found, missed, wrong }: Score) {
  const certain = (links: readonly Link[]) => links.filter((link) => link.certain).length;
  const labelled = found.length + missed.length;
  const [recall, precision] = [found.length / labelled, found.length / (found.length + wrong.length)];
  const isMet = recall >= TARGETS.found && precision >= TARGETS.right;
  const counts = [labelled, found.length, certain(found), wrong.length, certain(wrong)].map(formatCount);
  const shares = [recall, precision].map((share) => `${(100 * share).toFixed(1)}%`);
  return { isMet, row: [repository, ...counts, ...shares, formatVerdict(isMet)] };
}

function mistakes({ repository }: Labels, { missed, wrong }: Score): string {
  return [
    repository,
    ...missed.map((key) => `  missed: ${key}`),
    ...wrong.map(({ key, certain }) => `  wrong${certain ? "" : " (possible)"}: ${key}`),
  ].join("\n");
}
