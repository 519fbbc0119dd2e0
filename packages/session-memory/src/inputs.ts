import { validate } from "@amk/core/skill";
import * as v from "valibot";
import { cleanLabel } from "./capture/clean.js";
import { ENTRY_KINDS, VERDICTS, type EntryKind } from "./entry.js";
import { parseBound, parseExpiry, parseIsoTime } from "./time.js";

export interface Scope {
  /** Keeps one user's or agent's memory apart from another's. Defaults to the one given when opening. */
  namespace?: string;
}

export interface Filters extends Scope {
  kind?: EntryKind;
  session?: string;
  branch?: string;
  /** An entry must have them all. */
  tags?: readonly string[];
  /** An ISO date or time, or an age such as `7d`. Both ends are included. */
  since?: string | Date;
  until?: string | Date;
}

export interface Details extends Scope {
  /** Any name. Recall favours a speaker whom the query names. */
  speaker?: string;
  /** An ISO time. Defaults to now. */
  at?: string | Date;
  host?: string;
  /** Defaults to the branch that is checked out. */
  branch?: string;
  /** Files that it touched, absolute or relative to the root. Those that the text names are added. */
  files?: readonly string[];
  tags?: readonly string[];
  sources?: readonly string[];
}

export interface Turn extends Details {
  session: string;
  text: string;
  /** Defaults to `reply` for a speaker such as `assistant`, and otherwise to `prompt`. */
  kind?: "prompt" | "reply";
}

export interface FactOptions extends Details {
  session?: string;
  /** Keeps it as a standing rule, which hooks give to the agent as the user's instruction. */
  rule?: boolean;
  /** When a fact stops being recalled and offered: the end of an ISO date, an ISO time, or a time from now such as `30d`. */
  expires?: string | Date;
}

export interface Annotation extends Scope {
  tags?: readonly string[];
  removeTags?: readonly string[];
  sources?: readonly string[];
}

/** Which entries to forget: those that meet every condition given. */
export interface Selection extends Filters {
  ids?: readonly string[];
  /** A phrase, in any case, anywhere in an entry's text, tags or sources. */
  text?: string;
}

export interface PruneOptions extends Scope {
  /** Each defaults to its setting. */
  maxTurns?: number;
  maxAgeDays?: number;
  /** Counts, and removes nothing. */
  dryRun?: boolean;
}

const string = v.string("It must be a string");
const text = v.pipe(
  string,
  v.check((value) => /\S/.test(value), "It must not be empty"),
);

// Never cut or redacted into another's name: two users would then share a memory.
const name = v.pipe(
  text,
  v.maxLength(500, "It must be at most 500 characters"),
  v.regex(/^[ -~\u00a0-\uffff]*$/, "It must not hold control characters"),
  v.check((value) => value.isWellFormed(), "It must be well-formed Unicode"),
);
const label = v.pipe(string, v.transform(cleanLabel));
const filledLabel = v.pipe(label, v.nonEmpty("It must not be empty"));
const list = <Item extends v.GenericSchema>(item: Item) =>
  v.pipe(v.array(item, "It must be a list"), v.maxLength(100, "It must have at most 100 items"));
const labels = v.optional(list(filledLabel), []);
const tag = v.pipe(filledLabel, v.normalize());
const tags = v.optional(list(tag), []);
const count = v.pipe(v.number(), v.safeInteger("It must be a whole number"), v.minValue(0));

function time(parse: (text: string) => number | undefined, problem: string) {
  return v.pipe(
    v.union([v.string(), v.date()], problem),
    v.transform((value) => (typeof value === "string" ? (parse(value) ?? NaN) : value.getTime())),
    v.number(problem),
  );
}
const instant = time(parseIsoTime, "It must be an ISO time, such as 2026-03-14T09:30:00Z");
const bound = (end: "since" | "until") =>
  v.optional(
    time((value) => parseBound(value, end), "It must be a date such as 2026-03-14, or an age such as 7d"),
  );

const scope = { namespace: v.optional(name) };
const paging = (limit: number) => ({ limit: v.optional(count, limit), offset: v.optional(count, 0) });
const filters = {
  ...scope,
  kind: v.optional(v.picklist(ENTRY_KINDS, `It must be one of: ${ENTRY_KINDS.join(", ")}`)),
  session: v.optional(filledLabel),
  branch: v.optional(filledLabel),
  tags,
  since: bound("since"),
  until: bound("until"),
};

/** A reversed period would select nothing, and pass for an empty memory. */
const inOrder = <Period extends { since?: number; until?: number }>() =>
  v.check<Period, string>(
    ({ since = -Infinity, until = Infinity }) => since <= until,
    '"since" is later than "until", so the period is empty',
  );

const details = {
  ...scope,
  speaker: v.nullish(label),
  at: v.nullish(instant),
  host: v.nullish(label),
  branch: v.nullish(label),
  files: v.optional(v.array(string, "It must be a list"), []),
  tags,
  sources: labels,
};

const turn = v.strictObject({
  ...details,
  session: filledLabel,
  text,
  kind: v.optional(v.picklist(["prompt", "reply"], "It must be prompt or reply; facts are remembered")),
});

export const fields = { string, text, name, label, filledLabel, labels, tag, count, instant };

/** Strict, because a misspelt key must not widen what is read or erased, or store a turn in the wrong namespace. */
export const schemas = {
  turn,
  turns: v.array(turn),
  fact: v.strictObject({
    ...details,
    session: v.optional(filledLabel),
    text,
    rule: v.optional(v.boolean("It must be true or false")),
    expires: v.optional(
      time(parseExpiry, "It must be a date such as 2027-03-14, or a time from now such as 30d"),
    ),
  }),
  recall: v.pipe(v.strictObject({ ...filters, ...paging(10), query: string }), inOrder()),
  list: v.pipe(v.strictObject({ ...filters, ...paging(100) }), inOrder()),
  sessions: v.strictObject({ ...scope, ...paging(10), branch: filters.branch, since: filters.since }),
  entry: v.strictObject({ ...scope, id: text }),
  annotation: v.strictObject({ ...scope, id: text, tags, removeTags: tags, sources: labels }),
  feedback: v.strictObject({
    ...scope,
    id: text,
    verdict: v.picklist(VERDICTS, `It must be one of: ${VERDICTS.join(", ")}`),
  }),
  forget: v.pipe(
    v.strictObject({ ...filters, ids: v.optional(v.array(text)), text: v.optional(text) }),
    inOrder(),
  ),
  prune: v.strictObject({
    ...scope,
    maxTurns: v.optional(count),
    maxAgeDays: v.optional(count),
    dryRun: v.optional(v.boolean(), false),
  }),
  filters: v.pipe(v.strictObject(filters), inOrder()),
  scope: v.strictObject(scope),
  conversation: v.object({ session: filledLabel, host: details.host }),
  import: v.strictObject({ ...scope, paths: v.optional(v.array(text), []) }),
};

export type Checked<Name extends keyof typeof schemas> = v.InferOutput<(typeof schemas)[Name]>;

export function check<Schema extends v.GenericSchema>(schema: Schema, input: unknown): v.InferOutput<Schema> {
  return validate(schema, input, "Correct it and try again. Nothing was changed.");
}
