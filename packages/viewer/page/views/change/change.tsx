import { useMemo } from "preact/hooks";
import type { Change } from "../../../src/snapshot.js";
import { Explorer } from "../../map/explorer.js";
import type { Mark } from "../../map/tiles.js";
import { regionAt } from "../../model/address.js";
import { isInside, type Atlas, type Spot } from "../../model/atlas.js";
import type { Tone } from "../../model/health.js";
import { Empty, Legend } from "../../parts/blocks.js";
import { nearness, Report, type Diff } from "./report.js";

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
      <Empty title="No change was asked for" command={["view", "--base", "main"]}>
        Name a revision to see what your work touches and how far that reaches. Give HEAD for the work that is
        not yet committed.
      </Empty>
    );
  }
  if (!change.diff?.files.total && !change.gaps?.total)
    return (
      <Empty title={change.diff ? `Nothing differs from ${change.base}` : "No gap was found"}>
        Edit some code, or name an earlier revision.
      </Empty>
    );

  if (!atlas) {
    return (
      <div class="sheet">
        <Report atlas={undefined} change={change} isHere={() => true} />
      </div>
    );
  }
  const region = regionAt(atlas, query);
  const legend = <Legend items={pins?.length ? [...LEGEND, ["bad", "gap"]] : LEGEND} />;
  return (
    <Explorer view="change" region={region} tints={tints} pins={pins} legend={legend}>
      <Report
        atlas={atlas}
        change={change}
        within={region.parent && region.name}
        isHere={(spot) => isInside(atlas.nearest(spot), region)}
      />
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

function pinsOf(atlas: Atlas, gaps: readonly Spot[]): Mark[] {
  return gaps.map((gap) => ({ region: atlas.nearest(gap), tone: "bad" }));
}
