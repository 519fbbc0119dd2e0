import { availableParallelism, cpus, totalmem } from "node:os";
import { MEGABYTE } from "../support/sizes.js";
import { formatCount, formatTable, formatVerdict } from "../support/table.js";
import { CODEGRAPH_VERSION } from "../tools/codegraph.js";
import type { Pair } from "./trials.js";

export interface Row {
  measure: string;
  figures: Pair;
  format: (figure: number) => string;
  target?: { text: string; met: boolean };
}

export const formatSeconds = (seconds: number): string =>
  seconds < 1 ? `${formatCount(seconds * 1000)} ms` : `${seconds.toFixed(2)} s`;

export const formatBytes = (bytes: number): string => `${(bytes / MEGABYTE).toFixed(1)} MB`;

/** A measure whose target, if it has one, is a share of codegraph's figure. */
export function ratioRow(measure: string, figures: Pair, format: Row["format"], maxRatio?: number): Row {
  if (maxRatio === undefined) return { measure, figures, format };
  const met = figures.amk / figures.codegraph <= maxRatio;
  return { measure, figures, format, target: { text: `ratio ≤ ${maxRatio.toFixed(3)}`, met } };
}

export function memoryRow(figures: Pair, maxMegabytes: number): Row {
  const target = { text: `≤ ${formatCount(maxMegabytes)} MB`, met: figures.amk <= maxMegabytes * MEGABYTE };
  return { measure: "Peak memory", figures, format: formatBytes, target };
}

export function formatRows(rows: Row[]): string {
  return formatTable(
    ["Measure", "amk", `codegraph ${CODEGRAPH_VERSION}`, "Ratio", "Target", "Result"],
    rows.map(({ measure, figures: { amk, codegraph }, format, target }) => [
      measure,
      format(amk),
      format(codegraph),
      (amk / codegraph).toFixed(3),
      ...(target ? [target.text, formatVerdict(target.met)] : []),
    ]),
  );
}

export function describeHardware(): string {
  const processor = `${availableParallelism()} cores of ${cpus()[0]?.model ?? "an unknown processor"}`;
  const memory = `${formatCount(totalmem() / MEGABYTE / 1024)} GB`;
  return `${processor}, ${memory}, ${process.platform} ${process.arch}, Node ${process.version}`;
}
