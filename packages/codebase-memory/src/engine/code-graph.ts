import type { CodeGraph, LocatedSymbol, Radius } from "@amk/core";
import { assertNoLinks } from "@amk/core/project";
import { anchored, formerlyAnchored, located } from "../features/anchors.js";
import { identify, mayBeSource } from "../languages/identify.js";
import type { LiveIndex } from "./live-index.js";

export function codeGraphOf(index: LiveIndex): CodeGraph {
  return {
    resolve(anchors, { formerly = false } = {}) {
      const find = formerly ? formerlyAnchored : anchored;
      return index.query((model) => anchors.map((anchor) => find(model, anchor).map(located)));
    },
    radius: (target) => radiusOf(index, target),
    async citations(text, path) {
      const { citationsIn } = await import("../features/cite/cite.js");
      return index.query((model) => citationsIn(model, text, path));
    },
    // This scans all symbols, which is acceptable because it runs only for an anchor that was lost.
    withFingerprints: (fingerprints) =>
      index.query((model) => model.symbols.where({ fingerprints }).map(located)),
    fingerprintFiles: (paths) => fingerprintFiles(index.root, paths),
    outline: (path, text) => outlineText(index.root, path, text),
    async changes(files, options = {}) {
      const { codeChanges } = await import("../features/changes/code-changes.js");
      return codeChanges(index, files, options);
    },
  };
}

async function radiusOf(index: LiveIndex, target: string): Promise<Radius> {
  const { impact } = await import("../features/impact/impact.js");
  const { items, tests, routes, limits } = await index.query((model) => impact(model, target, {}), {
    routes: true,
    text: true,
  });
  return {
    dependents: items.map(({ path, line, from, distance, certain }) => ({
      path,
      line,
      from,
      distance,
      certain,
    })),
    tests: tests.items.map(({ path }) => path),
    routes: routes.items.map(({ method, route }) => `${method} ${route}`),
    limits,
  };
}

const MAX_OUTLINE_LENGTH = 16_000_000;

async function outlineText(root: string, path: string, raw: string): Promise<LocatedSymbol[] | undefined> {
  const language = identify(root, path, raw);
  if (!language || raw.length > MAX_OUTLINE_LENGTH) return undefined;
  const [{ parseFiles }, { decodeText }] = await Promise.all([
    import("../indexer/parse/pool.js"),
    import("@amk/core/text"),
  ]);

  // The text is decoded as a file's bytes are, so that both get the same lines and fingerprints.
  const text = decodeText(Buffer.from(raw));
  if (text === undefined) return undefined;

  let symbols: LocatedSymbol[] | undefined;
  const request = { path, language, text, isTracked: true, isReincluded: true };
  await parseFiles({ root, maxFileBytes: Infinity, calls: false }, [request], (_, result) => {
    if (result.outcome === "parsed") symbols = result.symbols.map((symbol) => located({ ...symbol, path }));
  });
  return symbols;
}

async function fingerprintFiles(root: string, paths: readonly string[]): Promise<(string | undefined)[]> {
  const requests = [...new Set(paths)].filter(mayBeSource).flatMap((path) => {
    assertNoLinks(root, path);
    const language = identify(root, path);
    return language ? [{ path, language, isTracked: true, isReincluded: true, asWhole: true }] : [];
  });

  const fingerprints = new Map<string, string | undefined>();
  if (requests.length > 0) {
    const { parseFiles } = await import("../indexer/parse/pool.js");
    await parseFiles(
      { root, maxFileBytes: MAX_OUTLINE_LENGTH, calls: false },
      requests,
      ({ path }, result) => {
        if (result.outcome === "parsed" && result.brokenAt === undefined)
          fingerprints.set(path, result.fingerprint);
      },
    );
  }
  return paths.map((path) => fingerprints.get(path));
}
