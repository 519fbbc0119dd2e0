// What a change still needs: generated files and translations.
import { counted, listed } from "@amk/core/output";
import type { Changed } from "../features/changes/changed.js";
import { groupBy } from "../model/lists.js";

const MAX_LINES = 3;
const MAX_NAMED = 4;

export function omissionLines({ staleGenerated, missingKeys }: Changed, maxLines = MAX_LINES): string[] {
  const sources = staleGenerated.items.slice(0, maxLines);
  const groups = [...groupBy(missingKeys.items, ({ missingFrom }) => listed(missingFrom, 2))].slice(
    0,
    maxLines,
  );
  const rest = (count: number, noun: string) =>
    count > 0 ? [`… ${counted(count, `more ${noun}`)}: --json lists them`] : [];
  return [
    ...sources.map(
      ({ path, outputs }) => `Not generated again after ${path} changed: ${listed(outputs, MAX_NAMED)}`,
    ),
    ...rest(staleGenerated.total - sources.length, "such source"),
    ...groups.map(([files, keys]) => {
      const places = keys.map(
        ({ key, path, line }, at) => `${key} (${path === keys[at - 1]?.path ? "line " : `${path}:`}${line})`,
      );
      return `Translation missing from ${files}: ${listed(places, MAX_NAMED)}`;
    }),
    ...rest(missingKeys.total - groups.flatMap(([, keys]) => keys).length, "missing key"),
  ];
}
