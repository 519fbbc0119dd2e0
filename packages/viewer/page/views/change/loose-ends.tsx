// What a change may have left undone.
import type { Change } from "../../../src/snapshot.js";
import { hrefTo } from "../../model/address.js";
import type { Atlas } from "../../model/atlas.js";
import type { Diff, Gap } from "../../model/selection.js";
import { Badge, Block, Group, LeftOut, Remark } from "../../parts/blocks.js";
import { counted } from "../../parts/format.js";
import { hrefOnMap, placeName } from "../../parts/place.js";
import { Row, Rows, useStartOf } from "../../parts/rows.js";

type Leftover = Diff["leftovers"]["items"][number];

interface Props {
  atlas: Atlas | undefined;
  /** Whether the lists are those of the whole change. */
  isWhole: boolean;
}

function fateOf({ was, now }: Leftover): string {
  if (was.tag) return `${was.tag} is no longer a name of ${was.qualifiedName}`;
  if (!now) return `${was.qualifiedName} was removed`;
  return `${was.qualifiedName} is now ${now.qualifiedName === was.qualifiedName ? `in ${now.path}` : now.qualifiedName}`;
}

export function Leftovers({
  atlas,
  diff,
  leftovers,
  isWhole,
}: Props & { diff: Diff; leftovers: Leftover[] }) {
  const weak = isWhole ? diff.weakLeftovers : 0;
  const { shown, more } = useStartOf([...new Set(leftovers.map(fateOf))], 4, "old names");
  if (leftovers.length + weak === 0) return null;
  return (
    <Block title="Still uses an old name" total={isWhole ? diff.leftovers.total : leftovers.length}>
      {shown.map((fate) => (
        <Group key={fate} name={fate} title={<Badge tone="bad">{fate}</Badge>}>
          <Rows items={leftovers.filter((each) => fateOf(each) === fate)} first={4}>
            {(each) => <Row name={each.text} detail={placeName(each)} href={hrefOnMap(atlas, each)} />}
          </Rows>
        </Group>
      ))}
      {more}
      <LeftOut list={diff.leftovers} of="such places in the whole change" />
      {weak > 0 && (
        <Remark>
          Not listed: {counted(weak, "line")} with a name that is gone, and too little to tie it to the
          symbol.
        </Remark>
      )}
    </Block>
  );
}

/** A note and a spec have no place on the map, and lead to their own views. */
function hrefOfGap(atlas: Atlas | undefined, gap: Gap): string | undefined {
  if (gap.kind === "stale-note" && gap.path.startsWith(".agent/")) return hrefTo("notes", { id: gap.path });
  return gap.kind === "open-criterion" ? hrefTo("specs") : hrefOnMap(atlas, gap);
}

/** By kind, so that many leads of one do not bury the others. */
export function GapList({
  atlas,
  gaps,
  leads,
  isWhole,
}: Props & { gaps: NonNullable<Change["gaps"]>; leads: Gap[] }) {
  const unchecked = gaps.checks.filter((check) => check.leads === null).map(({ kind }) => kind);
  const unlisted = gaps.checks.filter(
    (check) => check.leads && !gaps.items.some(({ kind }) => kind === check.kind),
  );
  return (
    <Block title="Gaps" total={isWhole ? gaps.total : leads.length}>
      {leads.length === 0 && (
        <Remark>The heuristics found nothing, which does not mean that nothing is missing.</Remark>
      )}
      {gaps.checks.map(({ kind, title }) => {
        const own = leads.filter((lead) => lead.kind === kind);
        return (
          own.length > 0 && (
            <Group key={kind} name={kind} title={<Badge tone="bad">{title}</Badge>}>
              <Rows items={own} first={1}>
                {(lead) => (
                  <Row name={lead.text} isProse detail={placeName(lead)} href={hrefOfGap(atlas, lead)} />
                )}
              </Rows>
            </Group>
          )
        );
      })}
      <LeftOut list={gaps} of="gaps of the whole change" />
      {unlisted.length > 0 && (
        <Remark>
          It has none of these kinds: {unlisted.map(({ title, leads }) => `${title} (${leads})`).join(", ")}.
        </Remark>
      )}
      {unchecked.length > 0 && <Remark>These checks could not run: {unchecked.join(", ")}.</Remark>}
    </Block>
  );
}
