import { messageOf, type CodeGraph, type LocatedSymbol } from "@amk/core";
import { projectPath } from "@amk/core/project";
import type { Context } from "../context.js";
import type { Anchor } from "../store/rows.js";
import { fingerprinter } from "./files.js";
import { mentionedPaths, mentionedSymbols } from "./mentions.js";

/** How symbols are found: through the index, by parsing only the files named, or not at all. */
export type SymbolSearch = "index" | "named-files" | "none";

const MAX_FILES = 50;
const MAX_FILES_TO_PARSE = 5;

/** Those of `paths` that lie in the project, relative to its root. */
export function projectFiles(root: string | undefined, paths: readonly string[]): string[] {
  const inside = root === undefined ? paths : paths.map((path) => projectPath(root, path));
  return [...new Set(inside.flatMap((path) => path || []))].slice(0, MAX_FILES);
}

/** The files that an entry touched or names, and the fingerprints of what it is about. */
export async function takeAnchors(
  context: Context,
  { text, files: touched }: { text: string; files: readonly string[] },
  symbolSearch: SymbolSearch,
): Promise<{ files: string[]; anchors: Anchor[] }> {
  const { root } = context;
  if (root === undefined) return { files: projectFiles(root, touched), anchors: [] };

  const fingerprintOf = fingerprinter(root);
  const named = projectFiles(root, mentionedPaths(text)).filter(fingerprintOf);
  const files = projectFiles(root, [...touched, ...named]);
  const present = files.filter(fingerprintOf);

  const names = symbolSearch === "none" ? [] : mentionedSymbols(text);
  const isWorthAsking = names.length > 0 && (symbolSearch === "index" || present.length > 0);
  const definitions = isWorthAsking
    ? await askGraph(context, (graph) =>
        symbolSearch === "index"
          ? graph.resolve(names.map((symbol) => ({ symbol })))
          : findInFiles(graph, root, present, names),
      )
    : undefined;

  const symbols = new Map<string, Anchor>();
  for (const candidates of definitions ?? []) {
    const meant = meantDefinitions(candidates, present);
    const [first] = meant;
    const fileFingerprint = first && fingerprintOf(first.path);
    if (!fileFingerprint) continue;
    const symbol = { name: first.qualifiedName, fingerprint: jointFingerprint(meant) };
    symbols.set(`${first.path}#${symbol.name}`, { path: first.path, fileFingerprint, symbol });
  }

  // A symbol is the finer tie: edits elsewhere in its file should not make the entry look stale.
  const anchors = [...symbols.values()];
  const wholeFiles = present.filter((path) => !anchors.some((anchor) => anchor.path === path));
  for (const path of wholeFiles) anchors.push({ path, fileFingerprint: fingerprintOf(path) ?? "" });
  return { files, anchors };
}

/** Memory is still worth keeping and recalling when the code graph fails, so that is only a warning. */
export async function askGraph<Answer>(
  context: Context,
  ask: (graph: CodeGraph) => Promise<Answer>,
): Promise<Answer | undefined> {
  try {
    const graph = await context.codeGraph();
    return graph && (await ask(graph));
  } catch (error) {
    context.onWarning?.(`The code graph failed, so only whole files are compared: ${messageOf(error)}`);
    return undefined;
  }
}

/** Overloads are several definitions of one symbol. */
export function jointFingerprint(definitions: readonly LocatedSymbol[]): string {
  return definitions.map(({ fingerprint }) => fingerprint).join(" ");
}

/** The one symbol that a name means, preferring the entry's own files. None, if that would be a guess. */
function meantDefinitions(
  candidates: readonly LocatedSymbol[],
  files: readonly string[],
): readonly LocatedSymbol[] {
  const near = candidates.filter(({ path }) => files.includes(path));
  const likely = near.length > 0 ? near : candidates;
  const symbols = new Set(likely.map(({ path, qualifiedName }) => `${path}#${qualifiedName}`));
  return symbols.size === 1 ? likely : [];
}

async function findInFiles(
  graph: CodeGraph,
  root: string,
  paths: readonly string[],
  names: readonly string[],
) {
  const { readProjectText } = await import("@amk/core/text");
  const symbols: LocatedSymbol[] = [];
  for (const path of paths.slice(0, MAX_FILES_TO_PARSE)) {
    let text: string;
    try {
      text = readProjectText(root, path, { maxBytes: 500_000 });
    } catch {
      continue; // Binary or huge: its own fingerprint will do.
    }
    if (names.some((name) => text.includes(name.replace(/.*\./, "")))) {
      symbols.push(...((await graph.outline(path, text)) ?? []));
    }
  }
  return names.map((name) => symbols.filter(({ qualifiedName }) => `.${qualifiedName}`.endsWith(`.${name}`)));
}
