import { toJsonSchema } from "@valibot/to-json-schema";
import * as v from "valibot";
import { withCellsInPaths } from "../output/cells.js";
import { printable } from "../output/printable.js";
import type { DocumentFields, Effect, Engine, InputSchema, Operation } from "./contract.js";
import { validate } from "./validate.js";

type InputOf<Fields extends v.ObjectEntries> = v.InferOutput<v.StrictObjectSchema<Fields, undefined>>;

interface OperationDefinition<
  E extends Engine,
  Fields extends v.ObjectEntries,
  Data,
  Name extends string,
  Published,
> {
  name: Name;
  description: string;
  effect: Effect;
  input: Fields;
  positionals?: readonly (keyof Fields & string)[];
  document?: Record<keyof DocumentFields, keyof Fields & string>;
  run(engine: E, input: InputOf<Fields>, place: { root: string; cwd: string }): Data | Promise<Data>;
  render(data: Data, input: InputOf<Fields>): string;
  /** What programs get, where the text is shaped by something that must not travel with the data. */
  toData?(data: Data): Published;
  /** For a check: whether it passed. */
  ok?(data: Data): boolean;
  /** For an operation with a `yes` field: whether `data` is only a preview. */
  awaitsApproval?(data: Data): boolean;
  /** For an operation that stands in for another program. */
  exitStatus?(data: Data): number;
}

/** An operation whose name, input and data the compiler knows, so that it can check a skill that reads them. */
export interface TypedOperation<E extends Engine, Name extends string, Input, Data> extends Operation<E> {
  readonly name: Name;
  /** This exists only for the compiler, and is never set. */
  readonly types?: { input: Input; data: Data };
}

/** Makes an operation from valibot fields. Any other validator can implement `Operation` directly. */
export function defineOperation<
  E extends Engine,
  Fields extends v.ObjectEntries,
  Data,
  Name extends string = string,
  Published = Data,
>(
  definition: OperationDefinition<E, Fields, Data, Name, Published>,
): TypedOperation<E, Name, v.InferInput<v.StrictObjectSchema<Fields, undefined>>, Published> {
  const { name, description, effect, positionals = [], document } = definition;
  const schema = v.strictObject(definition.input);
  let published: InputSchema | undefined;

  return {
    name,
    description,
    effect,
    positionals,
    document,
    // Converted on demand: a command line needs one operation's schema, not all of them.
    get inputSchema() {
      return (published ??= publish(schema));
    },
    async execute(raw, context) {
      // Callers leave the input out when they have nothing to set.
      const input = validate(schema, raw ?? {}, `See "amk ${name} --help".`);
      const data = await definition.run(await context.engine(), input, context);
      return {
        data: definition.toData ? definition.toData(data) : data,
        ok: definition.ok?.(data) ?? true,
        awaitsApproval: definition.awaitsApproval?.(data),
        exitStatus: definition.exitStatus?.(data),
        get text() {
          return printable(definition.render(withCellsInPaths(data), input));
        },
      };
    },
  };
}

const choices = v.optional(v.array(v.string()));
const flatSchema = v.object({
  type: v.literal("object"),
  properties: v.record(
    v.string(),
    v.looseObject({
      type: v.picklist(["string", "number", "integer", "boolean", "array"]),
      description: v.string(),
      enum: choices,
      items: v.optional(v.looseObject({ type: v.literal("string"), enum: choices })),
      default: v.optional(v.union([v.string(), v.number(), v.boolean(), v.array(v.string())])),
    }),
  ),
  required: v.array(v.string()),
  additionalProperties: v.literal(false),
});

/** Throws when a field is nested, untyped or undescribed: the operation's author must mend that. */
function publish(schema: v.GenericSchema): InputSchema {
  return v.parse(flatSchema, toJsonSchema(schema, { errorMode: "ignore" }));
}
