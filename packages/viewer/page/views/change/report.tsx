// What stands beside the map of a change.
import type { Change } from "../../../src/snapshot.js";
import type { Atlas, Spot } from "../../model/atlas.js";
import type { Tone } from "../../model/health.js";
import { Badge, Block, Figures, Remark } from "../../parts/blocks.js";
import { counted, dotted, figure } from "../../parts/format.js";
import { hrefOnMap, placeName } from "../../parts/place.js";
import { Row, Rows } from "../../parts/rows.js";

type Gaps = NonNullable<Change["gaps"]>;
export type Diff = NonNullable<Change["diff"]>;

const CHANGE_TONES: Record<string, Tone> = { added: "added", removed: "bad" };
type Distance = Pick<Diff["impact"]["items"][number], "distance" | "certain">;

export const nearness = ({ distance, certain }: Distance): Tone =>
  distance === 1 && certain ? "near" : "far";

interface ReportProps {
  atlas: Atlas | undefined;
  change: Change;
  /** The name of the region that the lists are narrowed to. */
  within?: string;
  isHere: (spot: Spot) => boolean;
}

export function Report({ atlas, change: { base, diff, gaps }, within, isHere }: ReportProps) {
  const limits = new Set([...(diff?.limits ?? []), ...(gaps?.limits ?? [])]);
  return (
    <>
      <header>
        <p class="kicker">against {base}</p>
        <h1>Blast radius</h1>
        {diff && (
          <Figures
            items={[
              ["files changed", diff.files.total],
              ["dependents", diff.impact.total],
              ["test files", diff.impact.tests.total],
            ]}
          />
        )}
        {within && <Remark>The lists hold only what is in {within}.</Remark>}
      </header>
      {gaps && <GapList atlas={atlas} gaps={gaps} isHere={isHere} />}
      {diff && <Reach atlas={atlas} diff={diff} isHere={isHere} />}
      {[...limits].map((limit) => (
        <Remark key={limit}>Limit: {limit}.</Remark>
      ))}
    </>
  );
}

/** By kind, so that many leads of one do not bury the others. */
function GapList({ atlas, gaps, isHere }: Pick<ReportProps, "atlas" | "isHere"> & { gaps: Gaps }) {
  const here = gaps.items.filter(isHere);
  const unchecked = gaps.checks.filter(({ leads }) => leads === null).map(({ kind }) => kind);
  return (
    <Block title="Gaps" total={here.length}>
      {gaps.total === 0 && (
        <Remark>The heuristics found nothing, which does not mean that nothing is missing.</Remark>
      )}
      {gaps.checks.map(({ kind, title }) => {
        const leads = here.filter((lead) => lead.kind === kind);
        return (
          leads.length > 0 && (
            <div key={kind} class="gaps">
              <h3>
                <Badge tone="bad">{title}</Badge>
              </h3>
              <Rows items={leads} first={1}>
                {(lead) => (
                  <Row name={lead.text} isProse detail={placeName(lead)} href={hrefOnMap(atlas, lead)} />
                )}
              </Rows>
            </div>
          )
        );
      })}
      {gaps.items.length < gaps.total && (
        <Remark>
          This summary holds {figure(gaps.items.length)} of {figure(gaps.total)} gaps.
        </Remark>
      )}
      {unchecked.length > 0 && <Remark>These checks could not run: {unchecked.join(", ")}.</Remark>}
    </Block>
  );
}

/** Whole paths would push the rest of a row out of sight. */
const shortPlace = (spot: Spot) => placeName(spot).replace(/^.*\//s, "");

const stepsAway = ({ distance, certain }: Distance) =>
  dotted(distance === 0 ? "changed" : counted(distance, "step"), !certain && "possible");

function Reach({ atlas, diff, isHere }: Pick<ReportProps, "atlas" | "isHere"> & { diff: Diff }) {
  const symbols = diff.items
    .map((each) => ({ ...each, symbol: each.qualifiedName }))
    .filter(isHere)
    .sort((a, b) => b.callers.total - a.callers.total);
  const dependents = diff.impact.items.map((each) => ({ ...each, symbol: each.from })).filter(isHere);
  const routes = diff.impact.routes.items.filter(isHere);
  const tests = diff.impact.tests.items.filter(isHere);
  const files = diff.files.items.filter(isHere);
  const cut = Object.entries({ symbols: diff, dependents: diff.impact, files: diff.files }).filter(
    ([, { items, total }]) => items.length < total,
  );

  return (
    <>
      <Block title="Changed symbols" total={symbols.length}>
        <Rows items={symbols}>
          {(each) => (
            <Row
              name={each.qualifiedName}
              detail={dotted(
                shortPlace(each),
                counted(each.callers.total, "caller"),
                counted(each.tests.total, "test file"),
              )}
              href={hrefOnMap(atlas, each)}
            >
              <Badge tone={CHANGE_TONES[each.change] ?? "changed"}>{each.change}</Badge>
            </Row>
          )}
        </Rows>
      </Block>
      <Block title="Dependents" total={dependents.length}>
        <Rows items={dependents}>
          {(each) => (
            <Row
              name={each.from ?? each.path}
              detail={dotted(shortPlace(each), `on ${each.on}`)}
              href={hrefOnMap(atlas, each)}
            >
              <Badge tone={nearness(each)}>{stepsAway(each)}</Badge>
            </Row>
          )}
        </Rows>
      </Block>
      {routes.length > 0 && (
        <Block title="Routes reached" total={routes.length}>
          <Rows items={routes} first={5}>
            {(each) => (
              <Row name={`${each.method} ${each.route}`} href={hrefOnMap(atlas, each)}>
                {stepsAway(each)}
              </Row>
            )}
          </Rows>
        </Block>
      )}
      <Block title="Tests to run" total={tests.length}>
        {diff.impact.tests.total === 0 && <Remark>No test is known to reach this change.</Remark>}
        <Rows items={tests} first={5}>
          {(each) => (
            <Row name={each.path} href={hrefOnMap(atlas, each)}>
              {stepsAway(each)}
            </Row>
          )}
        </Rows>
      </Block>
      <Block title="Changed files" total={files.length}>
        <Rows items={files} first={5}>
          {(each) => (
            <Row name={each.path} href={hrefOnMap(atlas, each)}>
              {each.status}
            </Row>
          )}
        </Rows>
      </Block>
      {cut.map(([name, { items, total }]) => (
        <Remark key={name}>
          This summary holds {figure(items.length)} of {figure(total)} {name}.
        </Remark>
      ))}
    </>
  );
}
