import type { EditPlan } from "@amk/core/edits";
import { counted, estimateTokens } from "@amk/core/output";
import { parseJsonc } from "@amk/core/text";
import type { Part } from "../edits/part.js";
import { readGuardSettings } from "../guard/settings.js";
import { readBudget } from "../hook/offers.js";
import { HOSTS, servedHosts } from "../hosts/all.js";
import { contractIn, AGENTS_FILE } from "../hosts/host.js";
import { isPayload, parseObject } from "../hosts/payload.js";
import type { Choices } from "../setup/choices.js";
import type { InitReport } from "../setup/init.js";
import { fail, pass, RUN_INIT, warn, type Finding } from "./check.js";

export async function checkSettings(root: string): Promise<Finding> {
  await Promise.all([readBudget(root), readGuardSettings(root)]);
  return pass("The budget and the guard's rules are valid.");
}

/** `reports` are those of `amk init --check`. */
export function checkGeneratedFiles(reports: readonly InitReport[]): Finding[] {
  const findings = reports.flatMap(({ items, problems, isPrivate }) => {
    const fix = isPrivate ? 'Run "amk init --private".' : RUN_INIT;
    return [
      ...(items.length > 0 ? [warn(`Out of date: ${items.map(({ path }) => path).join(", ")}.`, fix)] : []),
      ...problems.map(({ path, problem, fix: remedy }) => warn(`${path}: ${problem}`, remedy)),
    ];
  });
  return findings.length > 0 ? findings : [pass("They are up to date.")];
}

/** Checks that each host will load the contract. */
export function checkContract(files: EditPlan, { hosts }: Choices): Finding {
  const contract = contractIn(files, AGENTS_FILE);
  if (contract === undefined) {
    if (!HOSTS.some(({ privateContractFile: path }) => path && contractIn(files, path)))
      return fail(`${AGENTS_FILE} does not hold it.`, RUN_INIT);
    const limited = HOSTS.filter(({ instructions, isUserLevel }) => !instructions && !isUserLevel);
    if (!limited.some(({ id }) => hosts.includes(id))) return pass("It is in each host's private file.");
    return warn(
      `${limited.map(({ title }) => title).join(" and ")} read only ${AGENTS_FILE}, which --private leaves alone.`,
      "Set amk up without --private.",
    );
  }

  const [found] = servedHosts(hosts).flatMap((host) => host.contractProblem?.(files) ?? []);
  if (found) return warn(found.problem, found.fix ?? RUN_INIT);
  return pass(`It is in ${AGENTS_FILE}, and costs about ${counted(estimateTokens(contract), "token")}.`);
}

const isStrict = (path: string) => HOSTS.some(({ plainJsonFiles }) => plainJsonFiles?.test(path));

/** What amk can edit around, but a host may trip over. */
export function checkHostSettings(files: EditPlan, wiring: readonly Part[]): Finding[] {
  const paths = [...new Set(wiring.filter(({ kind }) => kind !== "file").map(({ path }) => path))];
  const findings = paths.flatMap((path) => {
    const text = files.readText(path);
    if (text?.startsWith("\ufeff"))
      return warn(
        `${path} starts with a byte order mark, which some hosts reject.`,
        "Save it as UTF-8 without one.",
      );
    if (text === undefined || !path.endsWith(".json")) return [];
    if (isStrict(path) && !parseObject(text))
      return warn(`${path} is not plain JSON, which its host needs.`, "Remove comments and trailing commas.");
    return areHooksOff(text) ? warn(`${path} sets disableAllHooks.`, "Remove that setting.") : [];
  });
  return findings.length > 0 || paths.length === 0
    ? findings
    : [pass(`${counted(paths.length, "file")} that hosts can read.`)];
}

function areHooksOff(text: string): boolean {
  const settings = text.includes("disableAllHooks") ? parseJsonc(text) : undefined;
  return isPayload(settings) && settings.disableAllHooks === true;
}
