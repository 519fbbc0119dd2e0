import { resolve } from "node:path";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import type { Viewer } from "./viewer.js";

export const view = defineOperation({
  name: "view",
  description: "Write one HTML page of the code and of what the agent remembers, and open it.",
  effect: "write",
  input: {
    base: v.optional(
      field.text("Also show the change since HEAD left this revision; HEAD for uncommitted work"),
    ),
    shared: field.flag("Leave out everything private, for a page that others will see"),
    out: v.optional(
      field.text("Write the page to this file, which git must ignore unless the page is shared"),
    ),
    open: v.optional(v.pipe(v.boolean(), v.description("Open the page in a browser")), true),
  },
  run: (viewer: Viewer, { out, ...request }, { cwd }) =>
    viewer.write({ ...request, out: out && resolve(cwd, out) }),
  render({ file, bytes, sections, summarised, shared, opened }) {
    return [
      `${file}  (${(bytes / 1e6).toFixed(1)} MB)`,
      sections.length > 0
        ? `It shows: ${sections.join(", ")}.`
        : "It is empty: no installed skill has data for it.",
      summarised.length > 0 && `It is a summary, with ${summarised.join(" and ")}.`,
      shared ? "Private data is left out." : 'It is private. "amk view --shared" makes a page for others.',
      !opened && "Open the file in a browser.",
    ]
      .filter(Boolean)
      .join("\n");
  },
});
