import * as v from "valibot";

const text = (description: string) =>
  v.pipe(v.string(), v.nonEmpty("It must not be empty"), v.description(description));

const integer = (description: string, minimum = 1) =>
  v.pipe(
    v.number("It must be a whole number"),
    v.integer("It must be a whole number"),
    v.minValue(minimum, `It must be at least ${minimum}`),
    v.maxValue(2 ** 31 - 1, "It is too large"),
    v.description(description),
  );

const flag = (description: string) => v.optional(v.pipe(v.boolean(), v.description(description)), false);

const choice = <const Options extends readonly string[]>(description: string, options: Options) =>
  v.pipe(v.picklist(options, `It must be one of: ${options.join(", ")}`), v.description(description));

const list = (description: string) => v.optional(v.pipe(v.array(v.string()), v.description(description)));

const paging = (defaultLimit: number) => ({
  limit: v.optional(integer("Most rows to return"), defaultLimit),
  offset: v.optional(integer("Rows to skip", 0), 0),
});

/** The kinds of field that operations are made of, each with its description. */
export const field = { text, integer, flag, choice, list, paging };
