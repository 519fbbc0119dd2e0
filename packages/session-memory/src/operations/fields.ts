import { field } from "@amk/core/skill";
import * as v from "valibot";
import { ENTRY_KINDS } from "../entry.js";

export const optionalText = (description: string) => v.optional(field.text(description));

export const id = field.text("The entry's id");

export const scope = { namespace: optionalText("A separate memory, for another user or agent") };

export const filters = {
  since: optionalText("From this date (2026-03-14, UTC) or age (12h, 7d, 2w)"),
  until: optionalText("Up to and including this date or age"),
  kind: v.optional(field.choice("Only entries of this kind", ENTRY_KINDS)),
  tag: field.list("Only entries with this tag"),
  branch: optionalText("Only entries made on this branch"),
  session: optionalText("Only this conversation"),
  ...scope,
};
