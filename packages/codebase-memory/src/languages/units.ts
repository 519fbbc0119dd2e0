import type { Units } from "./description.js";

export function unitsOf(files: readonly { unit: string; path: string }[]): Units {
  const units = new Map<string, string[]>();
  for (const { unit, path } of files) {
    const paths = units.get(unit) ?? [];
    paths.push(path);
    units.set(unit, paths);
  }
  return units;
}
