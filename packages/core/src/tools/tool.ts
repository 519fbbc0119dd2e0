import { AmkError, isAmkError } from "../errors.js";
import { clip } from "../output/clip.js";
import { printable } from "../output/printable.js";
import type { Kit } from "../skill/compose.js";
import type { FieldSchema, InputSchema, Operation, Skill } from "../skill/contract.js";

/** An operation in the form that agent frameworks and MCP take. */
export interface Tool {
  /** Such as `codebase_callers`. */
  readonly name: string;
  readonly description: string;
  readonly inputSchema: InputSchema;
  /** The operation that it runs, such as `callers`. */
  readonly operation: string;
  readonly readOnly: boolean;
  /** Whether it may change or remove what is already stored. */
  readonly destructive: boolean;
  /** Validates `input`, then runs. Rejects only on a fault that amk did not expect. */
  execute(input: unknown): Promise<ToolResult>;
}

export interface ToolResult {
  /** For the model: what the command prints, or else what went wrong and how to mend it. */
  text: string;
  /** For programs: what the command prints with `--json`. */
  data: unknown;
  isError: boolean;
}

/** Operations bound their own text. This stops one that does not, short of where hosts cut without a word. */
const MAX_TEXT_LENGTH = 32_000;

export function groupOf({ name, serving }: Skill, operation: Operation): string {
  const own = serving?.separateGroups?.find((word) => operation.name.startsWith(`${word} `));
  return own ?? serving?.group ?? name;
}

/** The group is not said twice: `notes add` gives `notes_add`, and `brief` in the group `brief` gives `brief`. */
export function toolName(skill: Skill, operation: Operation): string {
  const group = groupOf(skill, operation);
  const words = operation.name.split(" ");
  return (words[0] === group ? words : [group, ...words]).join("_").replace(/\W/g, "_");
}

export function toolFor(skill: Skill, operation: Operation, kit: Kit, isBound: boolean): Tool {
  const inputSchema = leanSchema(operation.inputSchema, isBound ? "namespace" : undefined);
  const readOnly = operation.effect === "read";
  return {
    name: toolName(skill, operation),
    description: operation.description,
    inputSchema,
    operation: operation.name,
    readOnly,
    destructive: !readOnly && !skill.serving?.additive?.includes(operation.name),
    async execute(input, ...context: unknown[]) {
      try {
        refuseNamespaceIn(context);
        const { text, data } = await kit.run(operation.name, withoutNulls(input));
        return { text: bounded(text), data, isError: false };
      } catch (error) {
        if (!isAmkError(error)) throw error;
        return failure(error, operation.name, inputSchema);
      }
    },
  };
}

/** Frameworks pass their own context after the input, so only a namespace there is certain to be meant for amk. */
function refuseNamespaceIn(context: readonly unknown[]): void {
  if (!context.some((each) => typeof each === "object" && each !== null && "namespace" in each)) return;
  throw new AmkError("invalid_input", 'A tool takes no "namespace" beside its input.', {
    kind: "usage",
    hint: "Give it to openTools, and open the tools once for each user.",
  });
}

/** Every conversation pays for a schema, so bounds are left to the validation, which explains them. */
function leanSchema(schema: InputSchema, hidden?: string): InputSchema {
  const fields = Object.entries(schema.properties)
    .filter(([name]) => name !== hidden)
    .map(([name, field]) => [name, leanField(field)] as const);
  return {
    ...schema,
    properties: Object.fromEntries(fields),
    required: schema.required.filter((name) => name !== hidden),
  };
}

function leanField({ type, description, enum: choices, items, default: fallback }: FieldSchema): FieldSchema {
  const field: FieldSchema = { type, description };
  if (choices) field.enum = choices;
  if (items) field.items = items;
  if (fallback) field.default = fallback;
  return field;
}

/** Models often send `null` for a field that they mean to leave out. */
function withoutNulls(input: unknown): unknown {
  if (typeof input !== "object" || input === null || Array.isArray(input)) return input;
  return Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
}

function bounded(text: string): string {
  if (text.length <= MAX_TEXT_LENGTH) return text;
  return `${clip(text, MAX_TEXT_LENGTH)}\n… cut at ${MAX_TEXT_LENGTH} of ${text.length} characters: ask for less`;
}

function failure(
  { code, message, hint: forPeople }: AmkError,
  name: string,
  inputSchema: InputSchema,
): ToolResult {
  // A model that calls tools may have no shell in which to ask for help.
  const fields = Object.keys(inputSchema.properties).join(", ") || "none";
  const hint = forPeople.replace(`See "amk ${name} --help".`, `This tool's fields: ${fields}.`);
  const text = bounded(printable(`${message}\n${hint}`));
  return { text, data: { error: { code, message, hint } }, isError: true };
}
