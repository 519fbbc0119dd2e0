import type { Skill } from "@amk/core";
import type { EditPlan } from "@amk/core/edits";
import type { Part } from "../edits/part.js";
import { HOSTS, titlesOf } from "../hosts/all.js";
import type { Place } from "../hosts/host.js";
import { NO_CHOICES, type Choices } from "../setup/choices.js";
import { localHookParts } from "../setup/local-hooks.js";
import type { Receipts } from "../setup/receipt.js";
import { presenceOfPart } from "../setup/reconcile.js";
import {
  rootBoundHosts,
  servesSubfolders,
  subfolderGroups,
  SUBFOLDERS_COMMAND,
  unreachedHosts,
} from "../setup/subfolders.js";
import { pass, RUN_INIT, warn, type Finding } from "./check.js";

/** Checks the hosts that need more than the project's files when they start below the root. */
export async function checkSubfolders(
  files: EditPlan,
  receipts: Receipts,
  { skills, choices, place }: { skills: readonly Skill[]; choices: Choices; place: Place },
): Promise<Finding[]> {
  const lacking = (parts: readonly Part[]) => parts.find((part) => presenceOfPart(files, part) !== "exact");
  const local = localHookParts(skills, receipts.shared?.choices ?? NO_CHOICES, receipts.private, place);
  const bound = titlesOf(rootBoundHosts(choices).map(({ id }) => id));
  const findings: Finding[] = [];

  const missing = lacking(local);
  if (missing) {
    const title = HOSTS.find(({ hooks }) => hooks?.localFile === missing.path)?.title;
    findings.push(
      warn(
        `Started in a subfolder, ${title} runs no guard or other hook, since ${missing.path} lacks them.`,
        RUN_INIT,
      ),
    );
  }
  const unreached = titlesOf(unreachedHosts(choices).map(({ id }) => id));
  const hasCopy = servesSubfolders(files, place.root, receipts);
  if (unreached && !hasCopy) {
    const problem = `Started in a subfolder, ${unreached} has no guard, hooks, MCP server or commands. Only a user-level install reaches it there.`;
    findings.push(warn(problem, `Run "${SUBFOLDERS_COMMAND}", or start it at the root.`));
  } else if (bound && hasCopy) {
    const stale = lacking((await subfolderGroups(skills, choices, place)).flatMap(({ parts }) => parts));
    if (stale)
      findings.push(warn(`${stale.path}, which serves ${bound} in subfolders, is out of date.`, RUN_INIT));
  }
  const isOfConcern = local.length > 0 || bound;
  return findings.length === 0 && isOfConcern
    ? [pass("The hosts also find amk when they start in one.")]
    : findings;
}
