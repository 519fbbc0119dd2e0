import * as v from "valibot";

/** Text that is printed inside a plan, where a line break or a change of direction could forge its meaning. */
export const line = (maxLength: number) =>
  v.pipe(
    v.string("It must be text"),
    v.trim(),
    v.regex(/^[^\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]+$/u, "It must be one line of text"),
    v.maxLength(maxLength, `It must be at most ${maxLength} characters`),
  );

export const toggle = v.boolean("It must be true or false");

export const listOf = <Item extends v.GenericSchema>(item: Item) =>
  v.array(item, "It must be a list, in brackets");

/** Strict, because a misspelt rule would otherwise be ignored in silence. valibot alone takes a list for an object. */
export const objectOf = <Fields extends v.ObjectEntries>(fields: Fields) =>
  v.pipe(
    v.unknown(),
    v.check((value) => !Array.isArray(value), "It must be an object, in braces"),
    v.strictObject(fields, "It must be an object, in braces"),
  );

export const formatVersion = v.literal(1, "This amk reads version 1. A later one needs a newer amk");

/** Text that `parse` turns into something else, or else rejects with `message`. */
export const parsedText = <Parsed>(parse: (text: string) => Parsed | undefined, message: string) =>
  v.pipe(
    v.string(message),
    v.rawTransform<string, Parsed>(({ dataset, addIssue, NEVER }) => {
      const parsed = parse(dataset.value.trim());
      if (parsed !== undefined) return parsed;
      addIssue({ message });
      return NEVER;
    }),
  );
