import {
  digest,
  requireStamps,
  splitAnchor,
  textStamp,
  verifyAnchors,
  type AnchorState,
} from "@amk/core/anchors";
import type { Context } from "../context.js";
import type { StampedAnchor } from "./records.js";

export async function stampCode(context: Context, anchors: readonly string[]): Promise<StampedAnchor[]> {
  const stamps = Object.entries(await requireStamps(context, anchors, context.warn));
  return Promise.all(
    stamps.map(async ([anchor, stamp]) => ({ anchor, stamp, files: (await filesOf(context, anchor)) ?? "" })),
  );
}

/** A fingerprint leaves comments out, but a test's may be its point: a doctest, an expected error, a build tag. */
export async function stampTests(context: Context, anchors: readonly string[]): Promise<StampedAnchor[]> {
  const stamped: StampedAnchor[] = [];
  for (const each of await stampCode(context, anchors))
    stamped.push({ ...each, words: await wordsOf(context, each.anchor) });
  return stamped;
}

/** Compares all of them at once, and gives a way to look any of them up. */
export async function compareAnchors(
  context: Context,
  all: readonly StampedAnchor[],
): Promise<(some: readonly StampedAnchor[]) => AnchorState[]> {
  const touched: StampedAnchor[] = [];
  for (const each of all) {
    if ((await filesOf(context, each.anchor)) !== each.files) touched.push(each);
  }
  const states = context.isQuick
    ? touched.map(({ anchor }): AnchorState => ({
        anchor,
        state: "unchecked",
        reason: "its file has changed",
      }))
    : await verifyAnchors(context, touched);

  for (const [at, { anchor, words }] of touched.entries()) {
    const state = states[at];
    if (state?.state === "current" && words !== undefined && words !== (await wordsOf(context, anchor)))
      state.state = "changed";
  }
  return (some) =>
    some.map((each) => states[touched.indexOf(each)] ?? { anchor: each.anchor, state: "current" });
}

async function filesOf({ checkout }: Context, anchor: string): Promise<string | undefined> {
  return textStamp(checkout, await checkout.filesOf(splitAnchor(anchor).path));
}

/** Letters and digits only, which no formatter changes. */
async function wordsOf(context: Context, anchor: string): Promise<string> {
  const { checkout } = context;
  const { path, symbol } = splitAnchor(anchor);
  const graph = symbol === undefined ? undefined : await context.codeGraph();
  const [definitions = []] = (symbol && (await graph?.resolve([{ path, symbol }]))) || [];

  const text = (await checkout.filesOf(path)).map((file) => checkout.textOf(file) ?? "").join("\n");
  const own = definitions.flatMap(({ line, endLine }) => text.split("\n").slice(line - 1, endLine));
  return digest((own.length > 0 ? own.join("") : text).replace(/[^\p{L}\p{N}]/gu, ""));
}
