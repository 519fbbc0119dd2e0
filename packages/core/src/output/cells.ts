/**
 * An answer for rendering as text. A place in a notebook has a `cell`, which is joined to its path here, so that
 * whatever prints `path:line` prints `study.ipynb:cell 3:2`. The answer itself is left as it is.
 */
export function withCellsInPaths<Data>(data: Data): Data {
  if (placesInCells(data).length === 0) return data;
  const copy = structuredClone(data);
  for (const place of new Set(placesInCells(copy))) place.path += `:cell ${place.cell}`;
  return copy;
}

/** The file's own path, for comparing it while rendering. */
export function withoutCell(path: string): string {
  return path.replace(/:cell \d+$/, "");
}

interface InCell {
  path: string;
  cell: number;
}

function isInCell(value: object): value is InCell {
  return (
    "cell" in value && typeof value.cell === "number" && "path" in value && typeof value.path === "string"
  );
}

function placesInCells(value: unknown, found: InCell[] = []): InCell[] {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return found;
  if (isInCell(value)) found.push(value);
  for (const inner of Object.values(value)) placesInCells(inner, found);
  return found;
}
