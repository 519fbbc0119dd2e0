import * as v from "valibot";

// The types say what a field holds, and keep its checks and their wording out of the promised API.
type Field<Value> = v.GenericSchema<Value>;
type Optional<Value, Default extends Value | undefined> = v.OptionalSchema<Field<Value>, Default>;

const text = (description: string): Field<string> =>
  v.pipe(v.string(), v.nonEmpty("It must not be empty"), v.description(description));

const integer = (description: string, minimum = 1): Field<number> =>
  v.pipe(
    v.number("It must be a whole number"),
    v.integer("It must be a whole number"),
    v.minValue(minimum, `It must be at least ${minimum}`),
    v.maxValue(2 ** 31 - 1, "It is too large"),
    v.description(description),
  );

const flag = (description: string): Optional<boolean, false> =>
  v.optional(v.pipe(v.boolean(), v.description(description)), false);

const choice = <const Options extends readonly string[]>(
  description: string,
  options: Options,
): Field<Options[number]> =>
  v.pipe(v.picklist(options, `It must be one of: ${options.join(", ")}`), v.description(description));

const list = (description: string): Optional<string[], undefined> =>
  v.optional(
    v.pipe(v.array(v.string(), 'It must be a list, even of one: ["…"]'), v.description(description)),
  );

const paging = (defaultLimit: number): Record<"limit" | "offset", Optional<number, number>> => ({
  limit: v.optional(integer("Most rows to return"), defaultLimit),
  offset: v.optional(integer("Rows to skip", 0), 0),
});

/** The kinds of field that operations are made of, each with its description. */
export const field = { text, integer, flag, choice, list, paging };
