// What a change, or a part of one, reaches.
import type { Atlas } from "../../model/atlas.js";
import type { Tone } from "../../model/health.js";
import { nameOf, type Part } from "../../model/selection.js";
import { Badge, Block, LeftOut, Remark } from "../../parts/blocks.js";
import { CommandLine } from "../../parts/command.js";
import { counted, dotted } from "../../parts/format.js";
import { hrefOnMap, shortPlace } from "../../parts/place.js";
import { Row, Rows } from "../../parts/rows.js";

interface Props {
  atlas: Atlas | undefined;
  part: Part;
  /** The command that lists what the page leaves out. */
  rest?: string[];
}

type Distance = Pick<Part["impact"]["items"][number], "distance" | "certain">;

export const nearness = ({ distance, certain }: Distance): Tone =>
  distance === 1 && certain ? "near" : "far";

const stepsAway = ({ distance, certain }: Distance) =>
  dotted(distance === 0 ? "changed" : counted(distance, "step"), !certain && "possible");

export function Tests({ atlas, part, rest, untested }: Props & { untested: readonly string[] }) {
  const {
    commands,
    impact: { tests },
  } = part;
  const withoutCommand = tests.total - commands.reduce((sum, { files }) => sum + files, 0);
  return (
    <Block title="Tests to run" total={tests.total}>
      {tests.total === 0 && <Remark>No test is known to reach this, though one may do so unseen.</Remark>}
      {commands.map(({ line }) => (
        <CommandLine key={line} line={line} />
      ))}
      {commands.some(({ isWider }) => isWider) && (
        <Remark>The files are too many to name, so a command runs other tests too.</Remark>
      )}
      {commands.length > 0 && withoutCommand > 0 && (
        <Remark>No test runner is known for {counted(withoutCommand, "file")} of these.</Remark>
      )}
      <Rows items={tests.items} first={3}>
        {(each) => (
          <Row name={nameOf({ path: each.path })} detail={each.path} href={hrefOnMap(atlas, each)}>
            {stepsAway(each)}
          </Row>
        )}
      </Rows>
      <LeftOut list={tests} words={rest} />
      {tests.total > 0 && untested.length > 0 && (
        <Remark>
          No test is known to reach {untested.slice(0, 3).join(", ")}
          {untested.length > 3 && ` and ${counted(untested.length - 3, "more file")}`}.
        </Remark>
      )}
    </Block>
  );
}

export function Dependents({ atlas, part: { impact }, rest }: Props) {
  return (
    <Block title="Dependents" total={impact.total}>
      {impact.total === 0 && <Remark>None is known outside tests.</Remark>}
      <Rows items={impact.items}>
        {(each) => (
          <Row
            name={each.from ?? each.path}
            detail={dotted(shortPlace(each), `on ${each.on}`)}
            href={hrefOnMap(atlas, { ...each, symbol: each.from })}
          >
            <Badge tone={nearness(each)}>{stepsAway(each)}</Badge>
          </Row>
        )}
      </Rows>
      <LeftOut list={impact} words={rest} />
    </Block>
  );
}

export function ReachedRoutes({
  atlas,
  part: {
    impact: { routes },
  },
}: Props) {
  if (routes.total === 0) return null;
  return (
    <Block title="Routes reached" total={routes.total}>
      <Rows items={routes.items} first={5}>
        {(each) => (
          <Row name={`${each.method} ${each.route}`} href={hrefOnMap(atlas, each)}>
            {stepsAway(each)}
          </Row>
        )}
      </Rows>
      <LeftOut list={routes} />
    </Block>
  );
}
