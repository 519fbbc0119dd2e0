import * as v from "valibot";
import { LIMITS } from "./limits.js";
import { count, pageOf, place, texts, time, type Source } from "./source.js";

const numbers = v.optional(v.array(v.number()));

const Details = v.object({
  uses: v.array(
    v.object({
      callers: numbers,
      callees: numbers,
      certain: numbers,
      possible: numbers,
      mentions: numbers,
      isSearched: v.optional(v.boolean()),
    }),
  ),
  names: texts,
  lines: v.array(v.array(count)),
  history: v.optional(
    v.object({
      commits: v.array(
        v.object({ commit: v.string(), date: v.string(), author: v.string(), subject: v.string() }),
      ),
      symbols: v.array(v.object({ ...pageOf(count).entries, uncommitted: v.optional(v.boolean()) })),
      read: count,
      isComplete: v.boolean(),
    }),
  ),
});

const Summary = v.object({
  files: v.array(
    v.object({
      path: v.string(),
      language: v.string(),
      lines: count,
      symbols: count,
      isTest: v.boolean(),
      generated: v.boolean(),
      uses: v.array(count),
    }),
  ),
  symbols: pageOf(
    v.object({
      file: count,
      qualifiedName: v.string(),
      kind: v.string(),
      line: count,
      endLine: count,
      signature: v.string(),
      callers: count,
    }),
  ),
  details: v.optional(Details),
});

const Routes = v.object({
  ...pageOf(
    v.object({
      method: v.string(),
      route: v.string(),
      conditional: v.boolean(),
      ...place,
      handler: v.object({ name: v.string(), path: v.optional(v.string()), line: v.optional(count) }),
      requests: pageOf(
        v.object({ ...place, from: v.nullable(v.string()), certain: v.boolean(), isTest: v.boolean() }),
      ),
    }),
  ).entries,
  complete: v.boolean(),
  unread: pageOf(v.object({ name: v.string(), ...place })),
  unlinked: pageOf(v.object(place)),
});

const Coverage = v.object({
  ...pageOf(
    v.object({ path: v.string(), status: v.string(), reason: v.optional(v.string()), detail: v.string() }),
  ).entries,
  indexed: count,
  partial: count,
  skipped: count,
  excluded: v.record(v.string(), count),
  unsupported: v.record(v.string(), count),
  missingImports: pageOf(v.object({ ...place, specifier: v.string() })),
});

const size = { files: v.number(), lines: v.number(), symbols: v.number() };
const folderChanges = pageOf(v.object({ path: v.string(), ...size }));
const Growth = v.object({
  items: v.array(v.object({ at: time, ...size })),
  change: v.object(size),
  grew: folderChanges,
  shrank: folderChanges,
});

const Stats = v.object({ callsIndexed: v.boolean() });

export type Code = NonNullable<Awaited<ReturnType<typeof readCode>>>;

/** `first` names the symbols that the reader is likeliest to open, as `path#name`. The page holds most about them. */
export async function readCode({ ask, shared }: Source, first: string[]) {
  const summary = await ask("graph summary", { top: LIMITS.symbols, first, details: true }, Summary);
  if (!summary) return undefined;
  const coverage = await ask("coverage", { limit: LIMITS.skipped }, Coverage);
  return {
    ...summary,
    ...(await ask("stats", {}, Stats)),
    routes: await ask("routes", { limit: LIMITS.routes }, Routes),
    coverage,
    // The times of builds say when someone was at work.
    growth: shared ? undefined : await ask("drift", { last: LIMITS.builds, limit: LIMITS.builds }, Growth),
  };
}
