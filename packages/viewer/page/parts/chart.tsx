import { scaleLinear, type ScaleLinear } from "d3-scale";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useSize } from "./use-size.js";

export interface Scales {
  /** The middle of a step. */
  x: (step: number) => number;
  y: ScaleLinear<number, number>;
  stepWidth: number;
  /** The step that is being read out. */
  current: number;
}

interface ChartProps {
  title: string;
  steps: number;
  range: [low: number, high: number];
  stepLabel: (step: number) => string;
  valueLabel: (value: number) => string;
  readOut: (step: number) => ComponentChildren;
  children: (scales: Scales) => ComponentChildren;
}

const HEIGHT = 260;
const MARGIN = { top: 10, right: 8, bottom: 26, left: 60 };
const LABEL_WIDTH = 90;
const KEY_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** The axes of a chart over equal steps. The pointer or the arrow keys pick the step to read out. */
export function Chart({ title, steps, range, stepLabel, valueLabel, readOut, children: plot }: ChartProps) {
  const { ref, width } = useSize();
  const [current, setCurrent] = useState(steps - 1);
  const pick = (step: number) => setCurrent(Math.max(0, Math.min(steps - 1, step)));

  const stepWidth = Math.max(1, width - MARGIN.left - MARGIN.right) / steps;
  const x = (step: number) => MARGIN.left + (step + 0.5) * stepWidth;
  const y = scaleLinear(range, [HEIGHT - MARGIN.bottom, MARGIN.top]).nice(4);
  const every = Math.ceil(LABEL_WIDTH / stepWidth);
  const labelled = Array.from({ length: steps }, (_, step) => step).filter(
    (step) => step % every === 0 && x(step) < width - 20,
  );

  return (
    <div class="chart" ref={ref}>
      <p class="read-out" aria-live="polite">
        {readOut(current)}
      </p>
      <svg
        width={width}
        height={HEIGHT}
        role="img"
        aria-label={`${title}. The left and right arrow keys read it out.`}
        tabindex={0}
        onKeyDown={({ key }) => pick(current + (KEY_STEPS[key] ?? 0))}
        onPointerMove={({ offsetX }) => pick(Math.floor((offsetX - MARGIN.left) / stepWidth))}
      >
        {y
          .ticks(4)
          .filter(Number.isInteger)
          .map((tick) => (
            <g key={tick} transform={`translate(0 ${y(tick)})`}>
              <line class="grid" x1={MARGIN.left} x2={width - MARGIN.right} />
              <text x={MARGIN.left - 8} dy="0.32em" text-anchor="end">
                {valueLabel(tick)}
              </text>
            </g>
          ))}
        {labelled.map((step) => (
          <text key={step} x={x(step)} y={HEIGHT - 6} text-anchor="middle">
            {stepLabel(step)}
          </text>
        ))}
        {plot({ x, y, stepWidth, current })}
      </svg>
    </div>
  );
}
