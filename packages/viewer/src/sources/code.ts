import * as v from "valibot";
import { LIMITS } from "./limits.js";
import { count, pageOf, place, time, type Source } from "./source.js";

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
      callees: count,
    }),
  ),
  calls: v.array(v.object({ file: count, line: count, from: v.nullable(count), to: count })),
});

const Routes = v.object({
  ...pageOf(
    v.object({
      method: v.string(),
      route: v.string(),
      conditional: v.boolean(),
      ...place,
      handler: v.object({ name: v.string(), path: v.optional(v.string()), line: v.optional(count) }),
    }),
  ).entries,
  complete: v.boolean(),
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

export async function readCode({ ask, shared }: Source) {
  const summary = await ask("graph summary", { top: LIMITS.symbols }, Summary);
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
