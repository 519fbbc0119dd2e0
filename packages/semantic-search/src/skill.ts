import { existsSync } from "node:fs";
import { join } from "node:path";
import { SKILL_API_VERSION, type Check, type Skill } from "@amk/core";
import { disable, enable, index, status } from "./operations.js";
import { openSemanticSearch, type SemanticSearch } from "./semantic-search.js";

/** It has no guidance: the agent's searches simply get better, at no cost in tokens. */
export const skill: Skill<SemanticSearch> = {
  apiVersion: SKILL_API_VERSION,
  name: "semantic",
  description: "Search by meaning, with a model that runs on this machine",
  operations: [enable, status, index, disable],
  serving: { withheld: ["semantic index", "semantic disable"], privateOperations: ["semantic status"] },
  embedder: (search) => search.embedder(),
  diagnose,
  open: ({ root, services, onProgress, onWarning }) =>
    openSemanticSearch({
      onProgress,
      onWarning,
      // The switch is the user's, so it is used from any folder, which must not be indexed for that.
      vectors: async (purpose) => (purpose === "erase" || isProject(root) ? services.vectors() : []),
    }),
};

const isProject = (root: string) => [".git", ".agent"].some((marker) => existsSync(join(root, marker)));

async function diagnose(): Promise<Check[]> {
  const { enabled, model, problem } = await (await openSemanticSearch()).status();
  const name = "search by meaning";
  if (!enabled) return [{ name, status: "SKIP", detail: "It is off." }];
  if (!problem) return [{ name, status: "PASS", detail: `${model} matches its digests.` }];
  const detail = `${problem} Searches go by words alone.`;
  return [{ name, status: "FAIL", detail, fix: 'Run "amk semantic enable".' }];
}
