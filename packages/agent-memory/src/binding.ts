import { validate } from "@amk/core/skill";
import type { ContextOptions, SessionMemory } from "@amk/session-memory";
import * as v from "valibot";

export interface Binding {
  /** Whose memory this is, such as a user's id. It has no default, so that a missing id cannot join two users' memories. */
  namespace: string;
}

/** For an adapter that adds what is remembered to a prompt. */
export interface RecallOptions extends Binding {
  /** The most tokens to add. Defaults to 1,000, and 0 adds nothing. */
  budget?: number;
  /** Other namespaces to read, such as a team's. They are never written. */
  alsoRead?: readonly string[];
}

/** A memory, and the one namespace of it that an adapter may write. */
export interface Bound extends Binding {
  memory: SessionMemory;
}

export const name = v.pipe(v.string("It must be a string"), v.regex(/\S/, "It must not be empty"));

export const recallFields = {
  budget: v.optional(v.pipe(v.number("It must be a number"), v.safeInteger(), v.minValue(0))),
  alsoRead: v.optional(v.array(name, "It must be a list"), []),
};

const memorySchema = v.custom<SessionMemory>(
  (value) => typeof value === "object" && value !== null && "remember" in value,
  "The first argument must be an open session memory",
);

type Checked<Fields extends v.ObjectEntries> = Pick<Bound, "memory"> &
  v.InferOutput<v.StrictObjectSchema<Fields & { namespace: typeof name }, string>>;

/** Checks an adapter's arguments. A key that `fields` lacks is refused. */
export function bind<Fields extends v.ObjectEntries>(
  memory: unknown,
  options: unknown,
  fields: Fields,
): Checked<Fields> {
  const schema = v.strictObject(
    { ...fields, namespace: name },
    "The options must be an object with a namespace",
  );
  return {
    memory: validate(memorySchema, memory, "Pass what `await openSessionMemory()` gives."),
    ...validate(schema, options, "Correct the adapter's options."),
  };
}

/** What to add to a prompt. Empty if there is nothing, or if a policy has switched session memory off. */
export async function contextFor(
  { memory, namespace, alsoRead = [], budget }: Bound & RecallOptions,
  query: string,
  options: Pick<ContextOptions, "exceptSession" | "metadata">,
): Promise<string> {
  if (memory.disabled || budget === 0) return "";
  return memory.context(query, { ...options, namespaces: [namespace, ...alsoRead], budget });
}
