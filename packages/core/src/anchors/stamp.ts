import { isSecretFile } from "../files/secret-files.js";
import { splitAnchor } from "./anchor.js";
import { isOwnFile, MAX_FILE_BYTES } from "./checkout.js";
import { badAnchor } from "./locate.js";
import { symbolStamp, syntaxStamps, textStamp } from "./stamps.js";
import { mentions, type Sources } from "./verify.js";

/** An anchor's stamp, perhaps with a caution; or else why it has none. */
export type Stamping = { stamp: string; caution?: string } | { stamp?: undefined; reason: string };

/** A stamp for each anchor, or else a refusal. */
export async function requireStamps(
  sources: Sources,
  anchors: readonly string[],
  warn: (caution: string) => void,
): Promise<Record<string, string>> {
  const stampings = await stampAnchors(sources, anchors);
  const stamps = anchors.map((anchor) => {
    const stamping = stampings.get(anchor);
    if (stamping?.stamp === undefined) {
      const hint = 'Name a file, a glob or path#symbol that exists. "amk file PATH" lists a file\'s symbols.';
      throw badAnchor(`${anchor} cannot be anchored to: ${stamping?.reason}.`, hint);
    }
    if (stamping.caution) warn(stamping.caution);
    return [anchor, stamping.stamp] as const;
  });
  return Object.fromEntries(stamps);
}

/** Stamps anchors with the code as it is now. */
export async function stampAnchors(
  sources: Sources,
  written: Iterable<string>,
): Promise<Map<string, Stamping>> {
  const anchors = [...new Set(written)];
  const stampings = new Map<string, Stamping>();
  if (anchors.length === 0) return stampings;
  const { checkout } = sources;
  const graph = await sources.codeGraph();

  const symbols = anchors.filter((anchor) => splitAnchor(anchor).symbol !== undefined);
  const wanted = symbols.map((anchor) => ({ symbol: "", ...splitAnchor(anchor) }));
  const found = graph && wanted.length > 0 ? await graph.resolve(wanted) : [];
  for (const [at, anchor] of symbols.entries()) {
    const definitions = found[at] ?? [];
    if (definitions.length > 0) stampings.set(anchor, { stamp: symbolStamp(definitions) });
  }

  const rest = anchors.filter((anchor) => !stampings.has(anchor));
  const sets = await Promise.all(rest.map((anchor) => checkout.filesOf(splitAnchor(anchor).path)));
  const syntaxes = await syntaxStamps(checkout, graph, sets);
  for (const [at, anchor] of rest.entries()) {
    stampings.set(
      anchor,
      stampFiles(sources, anchor, sets[at] ?? [], syntaxes[at]?.current, graph !== undefined),
    );
  }
  return stampings;
}

function stampFiles(
  { checkout }: Sources,
  anchor: string,
  files: readonly string[],
  syntax: string | undefined,
  hasGraph: boolean,
): Stamping {
  const { path, symbol } = splitAnchor(anchor);
  if (isOwnFile(path)) return { reason: `${path} is written by amk, so nothing can rest on it` };
  const [omission] = checkout.omissionsOf(path);
  if (omission) return { reason: omission.reason };
  if (files.length === 0) return { reason: `no file matches ${path}` };
  if (files.some(isSecretFile)) return { reason: `${path} is a file of secrets, which amk does not read` };
  const text = textStamp(checkout, files);
  if (text === undefined) return { reason: `${path} cannot be read, or is over ${MAX_FILE_BYTES / 1e6} MB` };
  const stamp = syntax === undefined ? text : `${text}+${syntax}`;

  if (symbol === undefined) return { stamp };
  if (syntax !== undefined || !mentions(checkout, path, symbol))
    return { reason: `${path} defines no ${symbol}` };
  const cause = hasGraph ? "the code graph cannot read that file" : "@amk/codebase-memory is not installed";
  return { stamp, caution: `${anchor} is stamped as a whole file, because ${cause}.` };
}
