import {
  digest,
  stampParts,
  splitAnchor,
  textStamp,
  type AnchorState,
  type Stamped,
} from "@amk/core/anchors";
import * as v from "valibot";
import type { Context } from "../context.js";

// A hook may not parse code. So each check leaves its verdicts behind, good for as long as the file stays the same.

const FILE = "verdicts.json";
const VERSION = 1;
const MAX_VERDICTS = 20_000;

const schema = v.object({
  version: v.literal(VERSION),
  verdicts: v.record(v.string(), v.picklist(["current", "changed", "gone"])),
});
type Verdicts = v.InferOutput<typeof schema>["verdicts"];

export function rememberVerdicts(
  context: Context,
  all: readonly Stamped[],
  states: readonly AnchorState[],
): void {
  const fresh = all.flatMap((stamped, at) => {
    const state = states[at]?.state;
    const key = keyOf(context, stamped);
    return key && (state === "current" || state === "changed" || state === "gone")
      ? [[key, state] as const]
      : [];
  });
  if (fresh.length === 0) return;
  const known = readVerdicts(context);
  if (fresh.every(([key, state]) => known[key] === state)) return;
  const verdicts = Object.fromEntries([...Object.entries(known), ...fresh].slice(-MAX_VERDICTS));
  context.state.team.tryWrite(FILE, JSON.stringify({ version: VERSION, verdicts }));
}

/** What can be said of anchors by reading their own files alone. */
export function recallVerdicts(context: Context, all: readonly Stamped[]): AnchorState[] {
  const known = all.length > 0 ? readVerdicts(context) : {};
  return all.map((stamped): AnchorState => {
    const { anchor, stamp } = stamped;
    if (stamp === undefined) return { anchor, state: "unstamped" };
    const isSameText = textStamp(context.checkout, [splitAnchor(anchor).path]) === stampParts(stamp)[0];
    const state = isSameText ? "current" : known[keyOf(context, stamped) ?? ""];
    return state
      ? { anchor, state }
      : { anchor, state: "unchecked", reason: "its file has changed, so the note may be stale" };
  });
}

function keyOf({ checkout }: Context, { anchor, stamp }: Stamped): string | undefined {
  const file = checkout.digestOf(splitAnchor(anchor).path);
  return stamp && file && digest(`${anchor}\n${stamp}\n${file}`);
}

function readVerdicts({ state }: Context): Verdicts {
  return state.team.readJson(FILE, schema)?.verdicts ?? {};
}
