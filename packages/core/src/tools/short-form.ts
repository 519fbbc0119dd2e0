import type { FieldSchema } from "../skill/contract.js";
import type { Listing } from "../skill/serving.js";
import type { Tool } from "./tool.js";

/** What a model is told of a tool. */
export interface ListedTool extends Pick<Tool, "name" | "description" | "readOnly" | "destructive"> {
  readonly inputSchema: {
    type: "object";
    properties: Record<string, Partial<FieldSchema>>;
    required: readonly string[];
  };
}

export function shortForm({ name, inputSchema, readOnly, destructive }: Tool, listing: Listing): ListedTool {
  const { properties, required } = inputSchema;
  const fields = Object.entries(properties).flatMap(([field, schema]) => {
    const description = listing.fields[field];
    // A model that may name a namespace must be told so.
    if (description === undefined) return field === "namespace" ? [[field, schema] as const] : [];
    const { type, enum: choices, items } = schema;
    const short = {
      type,
      ...(description && { description }),
      ...(choices && { enum: choices }),
      ...(items && { items }),
    };
    return [[field, short] as const];
  });
  return {
    name,
    description: listing.description,
    inputSchema: { type: "object", properties: Object.fromEntries(fields), required },
    readOnly,
    destructive,
  };
}
