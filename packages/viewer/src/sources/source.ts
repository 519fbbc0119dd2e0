import { AmkError, type Services } from "@amk/core";
import * as v from "valibot";
import type { DataOf, InputOf, OperationName } from "./operations.js";

/** The other skills, as the sources see them. */
export interface Source {
  shared: boolean;
  /**
   * An operation's answer, or `undefined` if no skill has it. Only the fields that `schema` names come through, so
   * nothing reaches the page unasked. The compiler checks all three arguments against the operation's declaration. The
   * schema is checked again at run time, because the installed skill may be of another version.
   */
  ask: <Name extends OperationName, Schema extends v.GenericSchema>(
    name: Name,
    input: InputOf<Name>,
    schema: Schema & (DataOf<Name> extends v.InferInput<Schema> ? unknown : { doesNotAccept: DataOf<Name> }),
  ) => Promise<v.InferOutput<Schema> | undefined>;
}

export function sourceOver(read: Services["read"], shared: boolean): Source {
  return {
    shared,
    async ask(name, input, schema) {
      const answer = await read(name, input, { shared });
      if (answer === undefined) return undefined;
      const result = v.safeParse(schema, answer, { abortEarly: true });
      if (result.success) return result.output;
      const place = v.getDotPath(result.issues[0]) ?? "its top";
      throw new AmkError(
        "unexpected_answer",
        `The answer of "amk ${name}" has an unknown form at ${place}.`,
        {
          hint: "Update the @amk packages together.",
        },
      );
    },
  };
}

export const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const time = v.pipe(v.string(), v.isoTimestamp());
export const texts = v.array(v.string());
export const place = { path: v.string(), line: count };

export const pageOf = <Item extends v.GenericSchema>(item: Item) =>
  v.object({ items: v.array(item), total: count });
