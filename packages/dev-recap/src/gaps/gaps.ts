import { AmkError, messageOf, type Finding } from "@amk/core";
import { oneLine, page, type Page, type PageRequest } from "@amk/core/output";
import type { Context } from "../context.js";
import type { Base } from "../work/base.js";
import type { Work, WorkOptions } from "../work/work.js";
import type { Check } from "./check.js";
import { dependencies } from "./dependencies.js";
import { danglingUses, danglingImports, unindexed } from "./graph.js";
import { conflicts, debugging, todos } from "./leftovers.js";
import { missingKeys, staleGenerated } from "./omissions.js";
import { secrets } from "./secrets.js";
import { deletedTests, skippedTests } from "./tests.js";
import { untested } from "./untested.js";

export interface GapsOptions extends WorkOptions, PageRequest {
  /** Only the leads of this kind. */
  kind?: string;
}

/** A place worth a look. It is no verdict. */
export interface Lead extends Finding {
  kind: string;
}

export interface CheckOutcome {
  kind: string;
  title: string;
  /** How many leads it found; `null` if it could not run. */
  leads: number | null;
  /** Why it could not. */
  failure?: string;
}

/** `items` are the leads. What a removal left behind comes first, and then the gravest kinds. */
export interface Gaps extends Page<Lead> {
  base: Base;
  /** How many files changed. */
  files: number;
  checks: CheckOutcome[];
  limits: string[];
}

/** The other skills' findings stand between these, since they are certain and the later ones are many. */
const GRAVE = [
  danglingImports,
  danglingUses,
  secrets,
  conflicts,
  staleGenerated,
  missingKeys,
  skippedTests,
  deletedTests,
  debugging,
];
const MILD = [todos, dependencies, untested, unindexed];

interface Search {
  kind: string;
  title: string;
  /** Throws if it cannot look. */
  run(): Finding[] | Promise<Finding[]>;
}

export async function gapsIn(context: Context, work: Work, request: GapsOptions): Promise<Gaps> {
  const limits = [...work.limits];
  const all = await searchesOf(context, work, (limit) => limits.push(limit));
  const searches = all.filter(({ kind }) => request.kind === undefined || kind === request.kind);
  if (searches.length === 0) {
    throw new AmkError("invalid_input", `No check finds leads of the kind ${JSON.stringify(request.kind)}.`, {
      kind: "usage",
      hint: `Choose from: ${all.map(({ kind }) => kind).join(", ")}.`,
    });
  }

  const leads: Lead[] = [];
  const checks: CheckOutcome[] = [];
  for (const search of searches) {
    const { kind, title } = search;
    try {
      const found = await search.run();
      for (const finding of found) leads.push({ kind, ...finding });
      checks.push({ kind, title, leads: found.length });
    } catch (error) {
      checks.push({ kind, title, leads: null, failure: oneLine(messageOf(error)) });
    }
  }
  return { ...page(leads, request), base: work.base, files: work.files.length, checks, limits };
}

async function searchesOf(
  context: Context,
  work: Work,
  leaveOut: (limit: string) => void,
): Promise<Search[]> {
  const own = (check: Check): Search => ({
    ...check,
    run() {
      if (check.needsGraph && !work.symbols) throw new Error("it needs the code graph");
      return check.find(work, leaveOut);
    },
  });
  const paths = work.files.flatMap(({ path, was }) => (was === undefined ? [path] : [path, was]));
  const others = (await context.findingsSources()).map((source): Search => ({
    ...source,
    run: () => source.gather({ paths }),
  }));
  return [...GRAVE.map(own), ...others, ...MILD.map(own)];
}
