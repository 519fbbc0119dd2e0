import { line } from "d3-shape";
import type { Code } from "../../../src/snapshot.js";
import type { Atlas } from "../../model/atlas.js";
import { Block, Empty, Figures, LeftOut, Remark, Sheet } from "../../parts/blocks.js";
import { Chart } from "../../parts/chart.js";
import { clock, counted, dotted, figure, longDay, moment, shortDay, signed } from "../../parts/format.js";
import { hrefOnMap } from "../../parts/place.js";
import { Row, Rows } from "../../parts/rows.js";

type Growth = NonNullable<Code["growth"]>;

export function GrowthView({ atlas, growth }: { atlas: Atlas; growth: Growth }) {
  const builds = growth.items.toReversed();
  const [first, second] = builds;
  if (!first || !second) {
    return (
      <Empty title="No growth on record yet" command={["drift"]}>
        amk notes the project's size whenever the index changes. After your next edit, this shows what grew
        and what shrank.
      </Empty>
    );
  }

  const { lines, files, symbols } = growth.change;
  const largest = Math.max(
    1,
    ...[...growth.grew.items, ...growth.shrank.items].map((each) => Math.abs(each.lines)),
  );
  return (
    <Sheet
      title="Growth"
      lead={`${counted(builds.length, "build")} of the index, since ${moment(first.at)}.`}
    >
      <Figures
        items={[
          ["lines", signed(lines)],
          ["files", signed(files)],
          ["symbols", signed(symbols)],
        ]}
      />
      <LinesChart builds={builds} />
      <div class="columns">
        {Object.entries({ Grew: growth.grew, Shrank: growth.shrank }).map(([title, folders]) => (
          <Block key={title} title={title} total={folders.total}>
            {folders.total === 0 && <Remark>No folder did.</Remark>}
            <Rows items={folders.items}>
              {({ path, lines: change }) => (
                <Row
                  name={`${path || "."}/`}
                  href={hrefOnMap(atlas, { path })}
                  share={Math.abs(change) / largest}
                >
                  {signed(change)}
                </Row>
              )}
            </Rows>
            <LeftOut list={folders} />
          </Block>
        ))}
      </div>
    </Sheet>
  );
}

function LinesChart({ builds }: { builds: Growth["items"] }) {
  const sizes = builds.map(({ lines }) => lines);
  const isOneDay = new Set(builds.map(({ at }) => longDay(at))).size === 1;

  function readOut(step: number) {
    const build = builds[step];
    return (
      build && (
        <>
          <strong>{counted(build.lines, "line")}</strong>
          {dotted(counted(build.files, "file"), counted(build.symbols, "symbol"), moment(build.at))}
        </>
      )
    );
  }

  return (
    <Chart
      title="Lines of code at each build"
      steps={builds.length}
      range={[Math.max(0, Math.min(...sizes) - 1), Math.max(...sizes) + 1]}
      stepLabel={(step) => (isOneDay ? clock : shortDay)(builds[step]?.at ?? "")}
      valueLabel={figure}
      readOut={readOut}
    >
      {({ x, y, current }) => (
        <g data-tone="near">
          <path class="trend" d={line<number>((_, step) => x(step), y)(sizes) ?? ""} />
          {sizes.map((size, step) => (
            <circle
              key={step}
              cx={x(step)}
              cy={y(size)}
              r={step === current ? 5 : sizes.length > 60 ? 0 : 2.5}
            />
          ))}
        </g>
      )}
    </Chart>
  );
}
