// What is selected in a change. It is kept by name, because what was removed has no place on the map.
import type { Change } from "../../src/snapshot.js";
import { symbolAt, type Atlas, type Spot } from "./atlas.js";

export type Diff = NonNullable<Change["diff"]>;
export type Gap = NonNullable<Change["gaps"]>["items"][number];
export type Part = Pick<NonNullable<Diff["parts"]>["items"][number], "impact" | "commands">;

export const asSpot = ({ path, qualifiedName }: { path: string; qualifiedName?: string }): Spot => ({
  path,
  symbol: qualifiedName,
});

export const nameOf = ({ path, symbol }: Spot): string => symbol ?? path.slice(path.lastIndexOf("/") + 1);

/** `undefined` for the whole change. */
export function selectionIn(atlas: Atlas | undefined, query: URLSearchParams): Spot | undefined {
  const path = query.get("path");
  return path && path !== atlas?.root.path ? { path, symbol: query.get("symbol") ?? undefined } : undefined;
}

export function holds(outer: Spot, inner: Spot): boolean {
  if (outer.symbol) return outer.path === inner.path && `${inner.symbol}.`.startsWith(`${outer.symbol}.`);
  return `${inner.path}/`.startsWith(`${outer.path}/`);
}

/** What a selection reaches. Of a sweeping change only the outer parts are traced, and `holder` then names the nearest. */
export function partFor(diff: Diff, selection: Spot | undefined): Part & { holder?: Spot } {
  const whole = { impact: diff.impact, commands: diff.commands.items };
  if (!selection) return whole;
  const length = ({ path, symbol }: Spot) => path.length + (symbol?.length ?? 0);
  const [nearest] = (diff.parts?.items ?? [])
    .flatMap((part) => part.holders.map((holder) => ({ ...part, holder: asSpot(holder) })))
    .filter(({ holder }) => holds(holder, selection))
    .sort((a, b) => length(b.holder) - length(a.holder));
  return nearest ?? whole;
}

/** The changed code that a gap belongs to: what caused it, or else the symbol that it lies in. */
export function homesOf(atlas: Atlas | undefined, { path, line, causes }: Gap): Spot[] {
  if (causes.length > 0) return causes;
  const file = atlas?.at(path);
  return [{ path, symbol: file && symbolAt(file, line).symbol?.qualifiedName }];
}

/** A note that rests on a whole file or class goes stale with any change in it. */
export function isGapOf(atlas: Atlas | undefined, gap: Gap, selection: Spot): boolean {
  return (
    homesOf(atlas, gap).some((home) => holds(selection, home)) ||
    gap.causes.some((cause) => holds(cause, selection))
  );
}
