import { validate } from "@amk/core/skill";
import * as v from "valibot";

export const ROOT = "/memories";

const text = v.string("It must be a string");
const line = v.pipe(v.number("It must be a number"), v.integer("It must be a whole number"));

/** The files are entries and no path reaches a disk, but each file must have one name only. */
const path = v.pipe(
  text,
  v.maxLength(1_000, "It must be at most 1,000 characters"),
  v.regex(/^\/memories(?:\/|$)/, `It must start with ${ROOT}`),
  v.regex(/^\P{Cc}*$/u, "It must not hold control characters"),
  v.check(
    (given) => !/(?:[/\\]|%2f|%5c)(?:\.|%2e){2}(?:[/\\]|%2f|%5c|$)/i.test(given),
    'It must not hold ".."',
  ),
  v.transform((given) =>
    given
      .normalize()
      .replace(/\/\.(?=\/|$)/g, "")
      .replace(/\/+/g, "/")
      .replace(/\/$/, ""),
  ),
);

const schema = v.variant(
  "command",
  [
    v.object({
      command: v.literal("view"),
      path,
      view_range: v.nullish(v.strictTuple([line, line], "It must be [first, last]")),
    }),
    v.object({ command: v.literal("create"), path, file_text: text }),
    v.object({ command: v.literal("str_replace"), path, old_str: text, new_str: v.nullish(text, "") }),
    v.object({ command: v.literal("insert"), path, insert_line: line, insert_text: text }),
    v.object({ command: v.literal("delete"), path }),
    v.object({ command: v.literal("rename"), old_path: path, new_path: path }),
  ],
  "It must be one of: view, create, str_replace, insert, delete, rename",
);

export type Command = v.InferOutput<typeof schema>;
export type CommandNamed<Name> = Extract<Command, { command: Name }>;

/** A model wrote it, and no SDK has checked it. */
export const parseCommand = (input: unknown): Command =>
  validate(schema, input, "Correct the command and try again.");
