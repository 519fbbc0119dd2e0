import { clip, oneLine } from "@amk/core/output";
import { redact } from "@amk/core/redact";

/** Text from the repository or the store as a quotation: whatever it holds, it cannot pass for amk's own words. */
export function quoted(text: string, length = 120): string {
  return JSON.stringify(clip(oneLine(redact(text)), length));
}

/** `a, b and 3 more` */
export function listed(names: readonly string[], shown: number, total = names.length): string {
  const first = names.slice(0, shown);
  return first.join(", ") + (total > first.length ? ` and ${total - first.length} more` : "");
}
