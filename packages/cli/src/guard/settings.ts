import { readSettings } from "@amk/core/project";
import * as v from "valibot";

const action = (usual: "deny" | "ask") =>
  v.optional(v.picklist(["deny", "ask", "off"], 'It must be "deny", "ask" or "off"'), usual);

const commands = v.optional(
  v.array(v.pipe(v.string(), v.trim(), v.nonEmpty("It must not be empty")), "It must be a list of commands"),
  [],
);

const GuardSchema = v.strictObject({
  forcePush: action("deny"),
  hardReset: action("deny"),
  pipeToShell: action("deny"),
  credentials: action("deny"),
  installs: action("ask"),
  tools: action("ask"),
  allow: commands,
  ask: commands,
  deny: commands,
});

export type GuardSettings = v.InferOutput<typeof GuardSchema>;

export const DEFAULT_SETTINGS: GuardSettings = v.parse(GuardSchema, {});

export function readGuardSettings(root: string): Promise<GuardSettings> {
  return readSettings(root, "guard", GuardSchema);
}
