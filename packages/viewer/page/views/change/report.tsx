// What stands beside the map of a change: for all of it, or for the part that is selected.
import type { Change } from "../../../src/snapshot.js";
import { hrefTo } from "../../model/address.js";
import type { Atlas, Spot } from "../../model/atlas.js";
import { asSpot, holds, isGapOf, nameOf, partFor, type Diff, type Part } from "../../model/selection.js";
import { Figures, Remark } from "../../parts/blocks.js";
import { Command, targetOf } from "../../parts/command.js";
import { dotted } from "../../parts/format.js";
import { hrefOnMap } from "../../parts/place.js";
import { ChangedFiles, ChangedSymbols } from "./edits.js";
import { GapList, Leftovers } from "./loose-ends.js";
import { Dependents, ReachedRoutes, Tests } from "./reach.js";

interface ReportProps {
  atlas: Atlas | undefined;
  change: Change;
  selection: Spot | undefined;
}

export function Report({ atlas, change, selection }: ReportProps) {
  const { base, diff, gaps } = change;
  const isSelected = (spot: Spot) => !selection || holds(selection, spot);
  const symbols = diff?.items.filter((each) => isSelected(asSpot(each))) ?? [];
  const files = diff?.files.items.filter(isSelected) ?? [];
  const traced = diff && partFor(diff, selection);
  const holder = traced?.holder;
  const isTraced = !selection || (holder !== undefined && holds(selection, holder));
  const hasChanges = isTraced || symbols.length + files.length > 0 || mayBeUnlisted(diff, selection);
  const part = diff && selection && !hasChanges ? reachInto(diff, selection) : traced;

  const isAbout = (...places: (Spot | undefined)[]) => places.some((place) => place && isSelected(place));
  const leftovers = diff?.leftovers.items.filter(({ path, was, now }) =>
    hasChanges ? isAbout(asSpot(was), now && asSpot(now)) : isSelected({ path }),
  );
  const leads = gaps?.items.filter(
    (gap) => !selection || (hasChanges ? isGapOf(atlas, gap, selection) : isSelected({ path: gap.path })),
  );
  const limits = new Set([...(diff?.limits ?? []), ...(gaps?.limits ?? [])]);
  const onMap = selection && hrefOnMap(atlas, selection);
  const rest = selection
    ? onMap === undefined
      ? undefined
      : ["impact", targetOf(selection)]
    : ["changed", "--base", base];

  return (
    <>
      <header>
        <p class="kicker">{dotted(selection && "Blast radius", `against ${base}`)}</p>
        <h1>{selection ? nameOf(selection) : "Blast radius"}</h1>
        {selection && (
          <p class="actions">
            <a href={hrefTo("change")}>The whole change</a>
            {onMap && <a href={onMap}>Show on the map</a>}
          </p>
        )}
        {diff && part && (
          <Figures
            items={[
              ["test files", part.impact.tests.total],
              ["dependents", part.impact.total],
              selection ? ["symbols changed", symbols.length] : ["files changed", diff.files.total],
            ]}
          />
        )}
        {diff && part && part.impact.total > diff.impact.total && (
          <Remark>
            That is more than for the whole change, which does not count code that itself changed as a
            dependent.
          </Remark>
        )}
        {selection && !hasChanges && (
          <Remark>
            Nothing changed here. The lists hold what the change reaches in {nameOf(selection)}.
          </Remark>
        )}
        {selection && hasChanges && !isTraced && (
          <Remark>
            The change is too large to trace each part by itself, so the tests and dependents are those of{" "}
            {holder ? nameOf(holder) : "all of it"}.{rest && <Command words={rest} />}
          </Remark>
        )}
      </header>
      {diff && part && (
        <Tests
          rest={rest}
          atlas={atlas}
          part={part}
          untested={hasChanges ? diff.withoutTests.items.filter((path) => isSelected({ path })) : []}
        />
      )}
      {diff && leftovers && (
        <Leftovers atlas={atlas} diff={diff} leftovers={leftovers} isWhole={!selection} />
      )}
      {gaps && leads && <GapList atlas={atlas} gaps={gaps} leads={leads} isWhole={!selection} />}
      {diff && symbols.length > 0 && (
        <ChangedSymbols atlas={atlas} change={change} diff={diff} symbols={symbols} isWhole={!selection} />
      )}
      {part && <Dependents atlas={atlas} part={part} rest={rest} />}
      {part && <ReachedRoutes atlas={atlas} part={part} />}
      {diff && files.length > 0 && (
        <ChangedFiles atlas={atlas} diff={diff} files={files} isWhole={!selection} />
      )}
      {[...limits].map((limit) => (
        <Remark key={limit}>Limit: {limit}.</Remark>
      ))}
    </>
  );
}

/** Where a list of changes is cut, the page cannot say that something did not change. */
function mayBeUnlisted(diff: Diff | undefined, selection: Spot | undefined): boolean {
  if (!diff) return false;
  const { files, items, total } = diff;
  if (files.items.length < files.total) return true;
  return items.length < total && files.items.some(({ path }) => path === selection?.path);
}

/** What the whole change reaches in a place that did not itself change. */
function reachInto({ impact }: Diff, selection: Spot): Part {
  function within<Item extends { path: string; from?: string | null }>({ items }: { items: Item[] }) {
    const own = items.filter(({ path, from }) =>
      holds(selection, { path, symbol: from === undefined ? selection.symbol : from }),
    );
    return { items: own, total: own.length };
  }
  const routes = selection.symbol ? { items: [], total: 0 } : within(impact.routes);
  return { impact: { ...within(impact), tests: within(impact.tests), routes }, commands: [] };
}
