import { useMemo } from "preact/hooks";
import type { Change } from "../../../src/snapshot.js";
import { Explorer } from "../../map/explorer.js";
import type { Mark } from "../../map/tiles.js";
import { regionAt } from "../../model/address.js";
import type { Atlas, Spot } from "../../model/atlas.js";
import type { Tone } from "../../model/health.js";
import { homesOf, selectionIn, type Diff, type Gap } from "../../model/selection.js";
import { Empty, Legend } from "../../parts/blocks.js";
import { nearness } from "./reach.js";
import { Report } from "./report.js";

const LEGEND = [
  ["changed", "changed"],
  ["added", "added"],
  ["near", "uses it"],
  ["far", "further, or possibly"],
  ["test", "tests"],
] as const;

interface ChangeProps {
  atlas: Atlas | undefined;
  change: Change | undefined;
  query: URLSearchParams;
}

export function ChangeView({ atlas, change, query }: ChangeProps) {
  const tints = useMemo(() => atlas && change?.diff && tintsOf(atlas, change.diff), [atlas, change]);
  const pins = useMemo(() => atlas && change?.gaps && pinsOf(atlas, change.gaps.items), [atlas, change]);
  if (!change) {
    return (
      <Empty title="No change was asked for" command={["view", "--base", "HEAD"]}>
        Name a revision to see what your work touches and how far that reaches. HEAD gives the work that is
        not yet committed, and the name of your main branch gives the whole of this one.
      </Empty>
    );
  }
  if (!change.diff?.files.total && !change.gaps?.total)
    return (
      <Empty title={change.diff ? `Nothing differs from ${change.base}` : "No gap was found"}>
        Edit some code, or name an earlier revision.
      </Empty>
    );

  const report = <Report atlas={atlas} change={change} selection={selectionIn(atlas, query)} />;
  if (!atlas) return <div class="sheet">{report}</div>;
  const legend = <Legend items={pins?.length ? [...LEGEND, ["bad", "gap"]] : LEGEND} />;
  return (
    <Explorer view="change" region={regionAt(atlas, query)} tints={tints} pins={pins} legend={legend}>
      {report}
    </Explorer>
  );
}

function tintsOf(atlas: Atlas, { items, files, impact }: Diff): Mark[] {
  const mark = (spot: Spot, tone: Tone): Mark[] => {
    const region = atlas.find(spot);
    return region ? [{ region, tone }] : [];
  };
  const toneOf = (change: string) => (change === "added" ? "added" : "changed");
  return [
    ...files.items.flatMap(({ path, status }) => mark({ path }, toneOf(status))),
    ...items.flatMap((each) => mark({ ...each, symbol: each.qualifiedName }, toneOf(each.change))),
    ...impact.items.flatMap((each) => mark({ ...each, symbol: each.from }, nearness(each))),
    ...impact.tests.items.flatMap((each) => mark(each, "test")),
  ];
}

/** A gap that names a symbol by its old name and its new one is counted once, on the one that the map has. */
function pinsOf(atlas: Atlas, gaps: readonly Gap[]): Mark[] {
  return gaps.flatMap((gap) => {
    const regions = [...new Set(homesOf(atlas, gap).map((home) => atlas.nearest(home)))];
    const symbols = regions.filter(({ symbol }) => symbol);
    return (symbols.length > 0 ? symbols : regions).map((region): Mark => ({ region, tone: "bad" }));
  });
}
