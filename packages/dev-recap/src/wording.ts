import { clip, oneLine } from "@amk/core/output";
import { redact } from "@amk/core/redact";

/** Text from the repository or the store as a quotation: whatever it holds, it cannot pass for amk's own words. */
export function quoted(text: string, length = 120): string {
  return JSON.stringify(clip(oneLine(redact(text)), length));
}
