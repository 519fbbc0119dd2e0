import type { LocatedSymbol } from "@amk/core";
import { findOmissions, overlaps } from "@amk/core/project";
import type { Context } from "../context.js";
import type { CodeCheck } from "../entry.js";
import type { Anchor } from "../store/rows.js";
import { askGraph, jointFingerprint } from "./anchors.js";
import { fingerprinter } from "./files.js";

/** What has become of each anchor, judged by its file alone. Never touches the code graph. */
export function checkFiles(root: string | undefined, anchors: readonly Anchor[]): CodeCheck[] {
  if (root === undefined) return [];
  const fingerprintOf = fingerprinter(root);
  const checks = anchors.map(({ path, fileFingerprint, symbol }): CodeCheck => {
    const now = fingerprintOf(path);
    const place = symbol ? { path, symbol: symbol.name } : { path };
    if (now === fileFingerprint) return { ...place, state: "current" };
    if (now === undefined) return { ...place, state: "gone" };
    return { ...place, state: symbol ? "file-changed" : "changed" };
  });
  const gone = checks.filter(({ state }) => state === "gone");
  const omissions = findOmissions(
    root,
    gone.map(({ path }) => path),
  );
  for (const check of gone) {
    if (omissions.some((omission) => overlaps(omission, check.path))) check.state = "unchecked";
  }
  return checks;
}

/** What has become of each anchor. The code graph is asked only about symbols whose files have changed. */
export async function checkAnchors(context: Context, anchors: readonly Anchor[]): Promise<CodeCheck[]> {
  const checks = checkFiles(context.root, anchors);
  const doubtful = checks.flatMap((check, index) => {
    const symbol = anchors[index]?.symbol;
    return symbol && check.state !== "current" && check.state !== "unchecked" ? [{ check, ...symbol }] : [];
  });
  if (doubtful.length === 0) return checks;

  const answers = await askGraph(context, (graph) =>
    graph.resolve(doubtful.map(({ name }) => ({ symbol: name }))),
  );
  for (const [index, { check, name, fingerprint }] of doubtful.entries()) {
    const definitions = answers?.[index]?.filter(({ qualifiedName }) => qualifiedName === name);
    if (definitions) Object.assign(check, judge(check.path, fingerprint, definitions));
  }
  return checks;
}

function judge(path: string, fingerprint: string, definitions: readonly LocatedSymbol[]): Partial<CodeCheck> {
  const fingerprintIn = (file: string) =>
    jointFingerprint(definitions.filter((symbol) => symbol.path === file));
  const now = fingerprintIn(path);
  if (now === fingerprint) return { state: "current" };
  // Fingerprints of two versions cannot be compared.
  if (now !== "") return now.split(":")[0] === fingerprint.split(":")[0] ? { state: "changed" } : {};

  const moved = definitions.find((symbol) => fingerprintIn(symbol.path) === fingerprint);
  return moved ? { state: "moved", movedTo: [`${moved.path}#${moved.qualifiedName}`] } : { state: "gone" };
}
