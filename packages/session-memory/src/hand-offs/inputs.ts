import { parseDuration } from "@amk/core/text";
import * as v from "valibot";
import { cleanText } from "../capture/clean.js";
import { fields } from "../inputs.js";
import { digestOf } from "../store/identity.js";
import { DAY_MS } from "../time.js";
import { EVENT_KINDS, OUTCOMES, RUN_FILTERS, SIGNAL_FILTERS } from "../hand-off.js";

const MAX_TEXT_LENGTH = 8_000;
const MAX_DURATION_MS = 366 * DAY_MS;

// Refused rather than cut, unlike a turn: the end of an instruction may be what matters.
const text = v.pipe(
  fields.string,
  v.transform(cleanText),
  v.nonEmpty("It must not be empty"),
  v.maxLength(MAX_TEXT_LENGTH, "It must be at most 8,000 characters: put the rest in a file, and name that"),
);

const NOT_A_DURATION = "It must be a duration such as 90s, 15m, 2h or 7d";
const duration = v.pipe(
  v.union([v.string(), v.number()], NOT_A_DURATION),
  v.transform((given) => parseDuration(given) ?? NaN),
  v.number(NOT_A_DURATION),
  v.minValue(1, "It must be longer than zero"),
  v.maxValue(MAX_DURATION_MS, "It must be at most a year"),
);

const oneOf = <const Options extends readonly string[]>(options: Options) =>
  v.picklist(options, `It must be one of: ${options.join(", ")}`);

const id = fields.name;
const scope = { namespace: v.optional(fields.name) };
const by = v.optional(fields.filledLabel);
const topic = v.optional(v.pipe(fields.filledLabel, v.normalize()));
/** Only its digest is kept. Redacting a key that looks like a secret would make two keys one. */
const key = v.optional(v.pipe(fields.name, v.transform(digestOf)));
const lease = { ...scope, id, lease: fields.name };
const leaseDuration = v.optional(duration, "5m");
const paging = { limit: v.optional(fields.count, 20), offset: v.optional(fields.count, 0) };

export const schemas = {
  send: v.strictObject({ ...scope, text, topic, by, key, expiresIn: v.optional(duration) }),
  signals: v.strictObject({ ...scope, ...paging, topic, state: v.optional(oneOf(SIGNAL_FILTERS), "open") }),
  claim: v.strictObject({ ...scope, id: v.optional(id), topic, by, duration: leaseDuration }),
  extend: v.strictObject({ ...lease, duration: leaseDuration }),
  ack: v.strictObject({ ...lease, result: v.optional(text) }),
  release: v.strictObject(lease),

  begin: v.strictObject({ ...scope, goal: text, by, key }),
  event: v.strictObject({
    ...scope,
    id,
    text,
    kind: v.optional(oneOf(EVENT_KINDS), "step"),
    files: v.optional(v.array(fields.string, "It must be a list"), []),
    by,
    key,
    after: v.optional(fields.count),
  }),
  show: v.strictObject({
    ...scope,
    id: v.optional(id),
    limit: v.optional(fields.count, 50),
    offset: v.optional(fields.count),
  }),
  runs: v.strictObject({ ...scope, ...paging, state: v.optional(oneOf(RUN_FILTERS), "open") }),
  complete: v.strictObject({ ...scope, id, outcome: oneOf(OUTCOMES), summary: v.optional(text) }),

  one: v.strictObject({ ...scope, id }),
  phrase: v.strictObject({ ...scope, phrase: fields.text }),
};

export type Checked<Name extends keyof typeof schemas> = v.InferOutput<(typeof schemas)[Name]>;
