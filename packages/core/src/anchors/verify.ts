import { posix } from "node:path";
import type { CodeGraph, LocatedSymbol } from "../services/code-graph.js";
import { isGlob, joinAnchor, splitAnchor, wordPattern } from "./anchor.js";
import type { Checkout } from "./checkout.js";
import { RenameSearch } from "./renamed.js";
import { areComparable, isFileStamp, stampParts, symbolStamp, syntaxStamps, textStamp } from "./stamps.js";

/** How one anchor stands against the code. */
export interface AnchorState {
  anchor: string;
  state: "current" | "changed" | "moved" | "gone" | "unstamped" | "unchecked";
  /** Where a symbol now is. */
  line?: number;
  /** The anchors that now have the same code. One, unless it is in several places. */
  movedTo?: string[];
  /** Why it is unchecked. */
  reason?: string;
}

export interface Stamped {
  anchor: string;
  stamp: string | undefined;
}

export interface Sources {
  checkout: Checkout;
  /** Called only when needed, since loading the graph costs more than reading a file. */
  codeGraph(): Promise<CodeGraph | undefined>;
}

const MAX_OFFERED = 3;
const NO_GRAPH = "symbols are checked by @amk/codebase-memory, which is not installed";
const OTHER_VERSION = "another version of amk stamped it";

/** The state of each anchor, in order. The code graph is asked about all of them at once. */
export async function verifyAnchors(sources: Sources, all: readonly Stamped[]): Promise<AnchorState[]> {
  const omissions = all.map(({ anchor }) => sources.checkout.omissionsOf(splitAnchor(anchor).path)[0]);
  const present = all.filter((_, at) => omissions[at] === undefined);
  const states = (await verifyPresent(sources, present)).reverse();
  return all.flatMap(({ anchor }, at) => {
    const omission = omissions[at];
    return omission ? unchecked(anchor, omission.reason) : (states.pop() ?? []);
  });
}

async function verifyPresent(sources: Sources, all: readonly Stamped[]): Promise<AnchorState[]> {
  const isSymbol = ({ anchor, stamp }: Stamped) =>
    splitAnchor(anchor).symbol !== undefined && !(stamp !== undefined && isFileStamp(stamp));
  const symbols = (await verifySymbols(sources, all.filter(isSymbol))).reverse();
  const files = (
    await verifyFiles(
      sources,
      all.filter((each) => !isSymbol(each)),
    )
  ).reverse();
  return all.flatMap((each) => (isSymbol(each) ? symbols : files).pop() ?? []);
}

async function verifySymbols(sources: Sources, all: readonly Stamped[]): Promise<AnchorState[]> {
  if (all.length === 0) return [];
  const graph = await sources.codeGraph();
  if (!graph)
    return all.map(({ anchor, stamp }) => (stamp ? unchecked(anchor, NO_GRAPH) : unstamped(anchor)));

  const found = await definitionsOf(graph, all);
  const lost = all.flatMap(({ stamp }, at) => (stamp && found[at]?.length === 0 ? stampParts(stamp) : []));
  const twins = lost.length > 0 ? await graph.withFingerprints(lost) : [];

  const renames = new RenameSearch(sources.checkout, graph);
  const homes = new Map<number, string[]>();
  for (const [at, { anchor, stamp }] of all.entries()) {
    if (stamp === undefined || found[at]?.length !== 0) continue;
    const intact = newHomes(
      anchor,
      stamp,
      twins.filter((twin) => mayHaveBeen(sources.checkout, anchor, twin)),
    );
    homes.set(at, intact.length > 0 ? intact : await renames.find(anchor, stamp));
  }

  return all.map(({ anchor, stamp }, at): AnchorState => {
    const definitions = found[at] ?? [];
    const line = definitions[0]?.line;
    if (line === undefined) {
      const { path, symbol = "" } = splitAnchor(anchor);
      // The graph may not know the file's language, in which case confirming stamps the whole file.
      if (stamp === undefined && mentions(sources.checkout, path, symbol)) return unstamped(anchor);
      return movedOrGone(anchor, homes.get(at) ?? []);
    }
    if (stamp === undefined) return { ...unstamped(anchor), line };
    const now = symbolStamp(definitions);
    if (!areComparable(now, stamp)) return { ...unchecked(anchor, OTHER_VERSION), line };
    const stamped = stampedAmong(definitions, stamp);
    return stamped ? { anchor, state: "current", line: stamped.line } : { anchor, state: "changed", line };
  });
}

/** A stamp that an earlier release took from a file which it misread still holds while that reading is unchanged. */
async function definitionsOf(graph: CodeGraph, all: readonly Stamped[]): Promise<LocatedSymbol[][]> {
  const anchors = all.map(({ anchor }) => ({ symbol: "", ...splitAnchor(anchor) }));
  const holds = (definitions: LocatedSymbol[], at: number) => stampedAmong(definitions, all[at]?.stamp);
  const found = await graph.resolve(anchors);
  if (found.every((definitions, at) => all[at]?.stamp === undefined || holds(definitions, at))) return found;
  const former = await graph.resolve(anchors, { formerly: true });
  return found.map(
    (definitions, at) => [definitions, former[at] ?? []].find((each) => holds(each, at)) ?? definitions,
  );
}

/** The first of the definitions that a stamp was taken for, if they are unchanged. */
function stampedAmong(definitions: readonly LocatedSymbol[], stamp = ""): LocatedSymbol | undefined {
  // A field can share its name with a method, and a stamp that was taken for the method alone says nothing of it.
  const stamped = definitions.filter(
    ({ kind, fingerprint }) => kind !== "property" || stamp.includes(fingerprint),
  );
  return symbolStamp(stamped) === stamp ? stamped[0] : undefined;
}

/**
 * Many fields and enum members have the same code, such as `string`, so that alone does not show that one took the place
 * of another. It must have kept its name, or else its owner and a value of its own.
 */
function mayHaveBeen(checkout: Checkout, anchor: string, twin: LocatedSymbol): boolean {
  const { path, symbol = "" } = splitAnchor(anchor);
  const ownerOf = (name: string) => name.replace(/\.?[^.]*$/, "");
  const isData = twin.kind === "property" || twin.kind === "constant";
  if (!isData || twin.line < twin.endLine || ownerOf(twin.qualifiedName) === "") return true;
  if (`.${twin.qualifiedName}`.endsWith(`.${symbol}`) && ownerOf(symbol) !== "") return true;
  if (twin.path !== path) return false;
  if (symbol.endsWith(`.${twin.name}`)) return !mentions(checkout, path, ownerOf(symbol));
  const hasValue = /[="'`]/.test(checkout.textOf(path)?.split("\n")[twin.line - 1] ?? "");
  return hasValue && ownerOf(twin.qualifiedName) === ownerOf(symbol);
}

/** Short bodies are alike, so a twin with the same name, or else in the same file, hides the others. */
function newHomes(anchor: string, stamp: string, twins: readonly LocatedSymbol[]): string[] {
  const homes = new Map<string, LocatedSymbol[]>();
  for (const twin of twins.filter(({ fingerprint }) => stamp.includes(fingerprint))) {
    const home = joinAnchor({ path: twin.path, symbol: twin.qualifiedName });
    homes.set(home, [...(homes.get(home) ?? []), twin]);
  }
  const whole = [...homes].filter(([, definitions]) => symbolStamp(definitions) === stamp);

  const { path, symbol = "" } = splitAnchor(anchor);
  const tiers: ((twin: LocatedSymbol) => boolean)[] = [
    (twin) => twin.qualifiedName === symbol,
    (twin) => twin.path === path && `.${symbol}`.endsWith(`.${twin.name}`),
    (twin) => twin.path === path,
    (twin) => `.${symbol}`.endsWith(`.${twin.name}`),
    () => true,
  ];
  const best = tiers.map((isIn) => whole.filter(([, [first]]) => first && isIn(first)));
  return (best.find((tier) => tier.length > 0) ?? []).map(([home]) => home);
}

async function verifyFiles(sources: Sources, all: readonly Stamped[]): Promise<AnchorState[]> {
  const { checkout } = sources;
  const states: AnchorState[] = [];
  const suspects: { state: AnchorState; files: string[]; syntax: string }[] = [];

  for (const { anchor, stamp } of all) {
    const files = await checkout.filesOf(splitAnchor(anchor).path);
    const [text, syntax] = stampParts(stamp ?? "");
    const now = textStamp(checkout, files);
    if (files.length === 0) states.push(movedOrGone(anchor, await movedFiles(checkout, anchor, text)));
    else if (stamp === undefined) states.push(unstamped(anchor));
    else if (now === undefined) states.push(unchecked(anchor, "its files cannot all be read"));
    else {
      const state: AnchorState = { anchor, state: now === text ? "current" : "changed" };
      states.push(state);
      if (now !== text && syntax !== undefined) suspects.push({ state, files, syntax });
    }
  }

  // Text that differs may only have been reformatted.
  const graph = suspects.length > 0 ? await sources.codeGraph() : undefined;
  const fingerprints = await syntaxStamps(
    checkout,
    graph,
    suspects.map(({ files }) => files),
  );
  for (const [at, { state, syntax }] of suspects.entries()) {
    const { current, former } = fingerprints[at] ?? {};
    if (syntax === current || syntax === former) state.state = "current";
  }
  return states;
}

/** Looks where a moved or renamed file is likely to be: under its old name, or in its old folder. */
async function movedFiles(checkout: Checkout, anchor: string, text: string | undefined): Promise<string[]> {
  const { path, symbol } = splitAnchor(anchor);
  if (!text || isGlob(path)) return [];
  const isNear = (file: string) =>
    posix.basename(file) === posix.basename(path) || posix.dirname(file) === posix.dirname(path);
  return (await checkout.allFiles())
    .filter((file) => isNear(file) && textStamp(checkout, [file]) === text)
    .map((file) => joinAnchor({ path: file, symbol }));
}

/** Whether a file's text has a symbol's own name in it as a word. */
export function mentions(checkout: Checkout, path: string, symbol: string): boolean {
  return wordPattern(symbol.split(".").at(-1) ?? "").test(checkout.textOf(path) ?? "");
}

function movedOrGone(anchor: string, homes: string[]): AnchorState {
  if (homes.length === 0) return { anchor, state: "gone" };
  return { anchor, state: "moved", movedTo: homes.slice(0, MAX_OFFERED) };
}

const unstamped = (anchor: string): AnchorState => ({ anchor, state: "unstamped" });
const unchecked = (anchor: string, reason: string): AnchorState => ({ anchor, state: "unchecked", reason });
