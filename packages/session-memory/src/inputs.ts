import type { PageRequest } from "@amk/core/output";
import { validate } from "@amk/core/skill";
import * as v from "valibot";
import { cleanMetadata } from "./capture/clean-metadata.js";
import { cleanLabel, cleanVerbatim } from "./capture/clean.js";
import { ENTRY_KINDS, VERDICTS, type EntryKind } from "./entry.js";
import { canonical, metadataFilterSchema, metadataSchema } from "./metadata.js";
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
  /** An entry must have at least one. */
  anyTags?: readonly string[];
  speaker?: string;
  key?: string;
  keyPrefix?: string;
  /** An entry's metadata must have each of these values, at any depth. An array is compared whole. */
  metadata?: object;
  /** An ISO date or time, or an age such as `7d`. Both ends are included. */
  since?: string | Date;
  until?: string | Date;
}

export interface RecallOptions extends Filters, PageRequest {
  /** Searches all of these instead of one. Name them in the program, and never let a model choose. */
  namespaces?: readonly string[];
}

export interface ListOptions extends Filters, PageRequest {
  /** Defaults to `oldest`. */
  order?: "oldest" | "newest";
  /** Leaves out what has been replaced or has expired. Defaults to true for `newest`, and to false for `oldest`. */
  current?: boolean;
}

/** The filters narrow the facts and turns. Rules always apply. */
export interface ContextOptions extends Omit<RecallOptions, "kind" | "limit" | "offset"> {
  /** The most tokens that the text may have. Defaults to 1,000. */
  budget?: number;
  /** The conversation under way, whose turns the prompt has already. */
  exceptSession?: string;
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
  /** An object of JSON values, which comes back whole but for its secrets. Recall does not search its words. */
  metadata?: object;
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
  /** Your own name for the fact. A later fact under the same key replaces it. */
  key?: string;
  /** With `key`: fails with `fact_changed` unless the key's fact has this id, or for `null`, unless there is none. */
  replaces?: string | null;
  /** With `key`: false deletes the fact that is replaced, instead of keeping it as an earlier wording. */
  history?: boolean;
}

export interface Annotation extends Scope {
  tags?: readonly string[];
  removeTags?: readonly string[];
  sources?: readonly string[];
}

/** Which entries to forget: those that meet every condition given. */
export interface Selection extends Filters {
  ids?: readonly string[];
  /** A phrase, in any case, anywhere in an entry's text, tags, sources, key or metadata. */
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

const flag = v.boolean("It must be true or false");

// Refused rather than redacted: two keys would become one, and a filter would select other entries' secrets.
const HOLDS_SECRET = "It looks like a secret, and secrets are not stored. Use a hash of it instead";
const key = v.pipe(
  name,
  v.check((value) => cleanVerbatim(value) === value, HOLDS_SECRET),
);
const metadata = v.pipe(metadataSchema, v.transform(cleanMetadata));
const metadataFilter = v.pipe(
  metadataFilterSchema,
  v.check((value) => canonical(cleanMetadata(value)) === canonical(value), HOLDS_SECRET),
);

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
  anyTags: v.optional(list(tag)),
  speaker: v.optional(filledLabel),
  key: v.optional(name),
  keyPrefix: v.optional(name),
  metadata: v.optional(metadataFilter),
  since: bound("since"),
  until: bound("until"),
};

/** A reversed period would select nothing, and pass for an empty memory. */
const inOrder = <Period extends { since?: number; until?: number }>() =>
  v.check<Period, string>(
    ({ since = -Infinity, until = Infinity }) => since <= until,
    '"since" is later than "until", so the period is empty',
  );

const across = { ...filters, query: string, namespaces: v.optional(list(name)) };
const { kind: _kind, ...contextFilters } = across;
const oneScope = <Request extends Scope & { namespaces?: string[] }>() =>
  v.check<Request, string>(
    ({ namespace, namespaces }) => namespace === undefined || namespaces === undefined,
    'Give "namespace" or "namespaces", and not both',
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
  metadata: v.optional(metadata),
};

const turn = v.strictObject({
  ...details,
  session: filledLabel,
  text,
  kind: v.optional(v.picklist(["prompt", "reply"], "It must be prompt or reply; facts are remembered")),
});

export const fields = { string, text, name, label, filledLabel, labels, tag, count, instant, key, metadata };

/** Strict, because a misspelt key must not widen what is read or erased, or store a turn in the wrong namespace. */
export const schemas = {
  turn,
  turns: v.array(turn),
  fact: v.strictObject({
    ...details,
    session: v.optional(filledLabel),
    text,
    rule: v.optional(flag),
    key: v.optional(key),
    replaces: v.nullish(text),
    history: v.optional(flag),
    expires: v.optional(
      time(parseExpiry, "It must be a date such as 2027-03-14, or a time from now such as 30d"),
    ),
  }),
  recall: v.pipe(v.strictObject({ ...across, ...paging(10) }), inOrder(), oneScope()),
  context: v.pipe(
    v.strictObject({ ...contextFilters, budget: v.optional(count, 1_000), exceptSession: filters.session }),
    inOrder(),
    oneScope(),
  ),
  list: v.pipe(
    v.strictObject({
      ...filters,
      ...paging(100),
      order: v.optional(v.picklist(["oldest", "newest"], "It must be oldest or newest"), "oldest"),
      current: v.optional(flag),
    }),
    inOrder(),
  ),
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
  namespace: v.object({ namespace: name }),
  conversation: v.object({ session: filledLabel, host: details.host }),
  import: v.strictObject({ ...scope, paths: v.optional(v.array(text), []) }),
};

export type Checked<Name extends keyof typeof schemas> = v.InferOutput<(typeof schemas)[Name]>;

export function check<Schema extends v.GenericSchema>(schema: Schema, input: unknown): v.InferOutput<Schema> {
  return validate(schema, input, "Correct it and try again. Nothing was changed.");
}
