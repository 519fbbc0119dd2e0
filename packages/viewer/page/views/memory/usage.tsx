import type { Usage } from "../../../src/snapshot.js";
import { Badge, Block, Empty, Figures, Sheet } from "../../parts/blocks.js";
import { Chart } from "../../parts/chart.js";
import { compact, figure, utcDay } from "../../parts/format.js";
import { Table } from "../../parts/rows.js";

type Day = Usage["byDay"][number];

const MS_A_DAY = 86_400_000;
const FEWEST_DAYS = 14;

export function UsageView({
  usage: { days, calls, hooks, byDay, items },
  until,
}: {
  usage: Usage;
  until: string;
}) {
  if (byDay.length === 0) {
    return (
      <Empty title="No use on record yet" command={["usage"]}>
        Once an agent calls amk, this shows the tokens that its answers cost and that hooks injected, day by
        day.
      </Empty>
    );
  }

  const silence = hooks.count > 0 ? `${Math.round((100 * hooks.silent) / hooks.count)}%` : "–";
  return (
    <Sheet
      title="Tokens"
      lead={`What amk added to the agent's context in the last ${days} days. Tokens are estimates.`}
    >
      <Figures
        items={[
          ["spent on answers", calls.tokens],
          ["injected by hooks", hooks.tokens],
          ["calls", calls.count],
          ["of hooks stayed silent", silence],
        ]}
      />
      <DailyChart days={everyDay(byDay, until)} />
      <Block title="By command and hook">
        <Table
          columns={["Name", "Through", "#Tokens", "#Count", "#Silent", "#Failed", "#Median ms"]}
          items={items}
          first={12}
        >
          {({ name, via, tokens, count, silent, failed, medianMs }) => (
            <>
              <td class="whole">
                <code>{name}</code>
              </td>
              <td>
                <Badge tone={via === "hook" ? "changed" : "near"}>{via}</Badge>
              </td>
              {[tokens, count, silent, failed, medianMs].map((value, column) => (
                <td key={column} class="number">
                  {figure(value)}
                </td>
              ))}
            </>
          )}
        </Table>
      </Block>
    </Sheet>
  );
}

/** Fills in the days with no record, so that the chart's steps are equal. */
function everyDay(recorded: readonly Day[], until: string): Day[] {
  const last = Math.floor(Date.parse(until) / MS_A_DAY);
  const first = Math.min(last - FEWEST_DAYS + 1, ...recorded.map(({ day }) => Date.parse(day) / MS_A_DAY));
  return Array.from({ length: last - first + 1 }, (_, step) => {
    const day = new Date((first + step) * MS_A_DAY).toISOString().slice(0, "YYYY-MM-DD".length);
    return recorded.find((each) => each.day === day) ?? { day, returned: 0, injected: 0 };
  });
}

function DailyChart({ days }: { days: readonly Day[] }) {
  const label = (step: number) => utcDay(days[step]?.day ?? "");
  return (
    <Chart
      title="Tokens a day"
      steps={days.length}
      range={[0, Math.max(10, ...days.map(({ returned, injected }) => returned + injected))]}
      stepLabel={label}
      valueLabel={compact}
      readOut={(step) => (
        <>
          <strong>{label(step)}</strong>
          <Badge tone="near">{figure(days[step]?.returned ?? 0)} spent</Badge>
          <Badge tone="changed">{figure(days[step]?.injected ?? 0)} injected</Badge>
        </>
      )}
    >
      {({ x, y, stepWidth, current }) =>
        days.map(({ day, returned, injected }, step) => {
          const width = Math.min(28, stepWidth * 0.72);
          const bar = (low: number, high: number) => ({
            x: x(step) - width / 2,
            y: y(high),
            width,
            height: y(low) - y(high),
          });
          return (
            <g key={day} class={step === current ? "bars current" : "bars"}>
              <rect data-tone="near" {...bar(0, returned)} />
              <rect data-tone="changed" {...bar(returned, returned + injected)} />
            </g>
          );
        })
      }
    </Chart>
  );
}
