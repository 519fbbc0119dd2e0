import * as v from "valibot";
import { HOST_IDS, type HostId } from "../hosts/ids.js";

export { RECEIPT_FILES } from "./receipt-files.js";

export const FEATURES = ["hooks", "guard", "mcp"] as const;
export type Feature = (typeof FEATURES)[number];

const hostList = v.array(v.picklist(HOST_IDS));

/** What `amk init` was asked for. A later run keeps to it. */
export const ChoicesSchema = v.object({
  hosts: hostList,
  hooks: hostList,
  guard: hostList,
  mcp: hostList,
  /** Absent for all that are installed. */
  skills: v.optional(v.array(v.string())),
});

export type Choices = v.InferOutput<typeof ChoicesSchema>;

export const NO_CHOICES: Choices = { hosts: [], hooks: [], guard: [], mcp: [] };

/** In a fixed order, so that the same choices always give the same files. */
export function hostUnion(...lists: (readonly HostId[])[]): HostId[] {
  return HOST_IDS.filter((id) => lists.some((list) => list.includes(id)));
}

/** What either asks for. `later` decides the skills, if it picks any. */
export function mergeChoices(earlier: Choices, later: Choices = NO_CHOICES): Choices {
  return {
    hosts: hostUnion(earlier.hosts, later.hosts),
    hooks: hostUnion(earlier.hooks, later.hooks),
    guard: hostUnion(earlier.guard, later.guard),
    mcp: hostUnion(earlier.mcp, later.mcp),
    skills: later.skills ?? earlier.skills,
  };
}
