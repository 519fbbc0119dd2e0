import type { Skill } from "@amk/core";
import { EditPlan } from "@amk/core/edits";
import { pythonKitCode } from "@amk/core/project";
import { findStaleClaims } from "../setup/host-memory.js";
import { findWiring } from "../setup/python-kit/wiring.js";
import { describeStaleClaims } from "../setup/report.js";
import { pass, warn, type Finding } from "./check.js";

export async function checkInstructions(root: string, skills: readonly Skill[]): Promise<Finding[]> {
  const stale = await findStaleClaims(root, skills);
  if (stale?.length === 0)
    return [pass("Nothing stale was found in the hosts' instruction and memory files.")];
  return describeStaleClaims(stale ?? []).map(({ path, problem, fix }) =>
    warn(`${path} has ${problem}`, fix),
  );
}

export function checkPythonKit(root: string): Finding[] {
  const isWired = findWiring(new EditPlan(root), root).length > 0;
  if (!isWired && pythonKitCode(root).length === 0) return [];
  const detail = `The Python agent-memory-kit is ${isWired ? "wired" : "installed"} here, and keeps a memory apart from amk's.`;
  return [warn(detail, 'Run "amk init --migrate".')];
}
