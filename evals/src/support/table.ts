/** A Markdown table, padded so that it reads in a terminal and pastes into the docs. */
export function formatTable(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const widths = header.map((title, column) =>
    Math.max(3, title.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  const rule = widths.map((width) => "-".repeat(width));
  return [header, rule, ...rows]
    .map((row) => widths.map((width, column) => (row[column] ?? "").padEnd(width)))
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}

export const formatCount = (count: number): string => Math.round(count).toLocaleString("en-US");

export const formatVerdict = (met: boolean): string => (met ? "met" : "MISSED");
