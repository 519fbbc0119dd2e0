import * as v from "valibot";
import { fields } from "../inputs.js";

const { string } = fields;
const strings = v.array(string, "It must be a list");
const flag = v.nullish(v.boolean("It must be true or false"));

/** What each type of `HookEvent` must hold. A program in JavaScript has no compiler to tell it. */
export const momentSchema = v.variant(
  "type",
  [
    v.object({ type: v.picklist(["start", "compacted"]) }),
    v.object({ type: v.literal("prompt"), text: string, isDelegated: flag }),
    v.object({
      type: v.literal("before-command"),
      calls: v.array(strings, "It must be a list"),
      objectionsOnly: flag,
    }),
    v.object({
      type: v.literal("touch"),
      files: strings,
      action: v.optional(v.picklist(["read", "edit"], "It must be read or edit")),
    }),
    v.object({ type: v.literal("search"), name: string }),
    v.object({
      type: v.literal("after-command"),
      command: string,
      status: v.number("It must be a number"),
      output: v.optional(string),
      folder: v.optional(string),
      files: v.optional(strings),
    }),
    v.object({ type: v.literal("turn-end"), text: string, files: v.optional(strings) }),
  ],
  "It must be one of: start, compacted, prompt, before-command, touch, search, after-command, turn-end",
);
