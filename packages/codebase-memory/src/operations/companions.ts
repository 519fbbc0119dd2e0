import { counted, listed, type Page } from "@amk/core/output";
import type { Companion } from "../features/history/companions/companions.js";
import { groupBy } from "../model/lists.js";

const MAX_RULES = 3;
const MAX_PATHS = 3;

const VERBS = { added: "added a file beside", grown: "added to", shrunk: "took from", edited: "edited" };

/** One line for each rule, since a rule may name twenty translations. */
export function companionLines({ items, total }: Page<Companion>): string[] {
  const rules = [...groupBy(items, reasonOf)].slice(0, MAX_RULES);
  const rest = total - rules.reduce((count, [, files]) => count + files.length, 0);
  const paths = (files: Companion[]) =>
    listed(
      files.map(({ path }) => path),
      MAX_PATHS,
    );
  return [
    ...rules.map(([reason, files]) => `Not changed, but usually is: ${paths(files)} (${reason})`),
    ...(rest > 0 ? [`… ${counted(rest, "more such file")}: --json lists them`] : []),
  ];
}

function reasonOf({ changesWith, when, within, together, outOf }: Companion): string {
  const place = within ? `${JSON.stringify(within)} in ${changesWith}` : changesWith;
  return `in ${together} of the last ${outOf} commits that ${when ? VERBS[when] : "changed"} ${place}`;
}
