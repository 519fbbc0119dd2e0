import { isAbsolute } from "node:path";
import { readBlock, type EditPlan } from "@amk/core/edits";
import { counted, estimateTokens } from "@amk/core/output";
import { parseJsonc } from "@amk/core/text";
import { readGuardSettings } from "../guard/settings.js";
import { readBudget } from "../hook/offers.js";
import { isPayload, parseObject } from "../hook/payload.js";
import type { Choices } from "../setup/choices.js";
import type { Part } from "../setup/edits/part.js";
import type { InitReport } from "../setup/init.js";
import { AGENTS_FILE } from "../setup/wanted.js";
import { fail, pass, RUN_INIT, warn, type Finding } from "./check.js";

const CODEX_MAX_BYTES = 32 * 1024;

/** Where `--private` puts the contract when AGENTS.md is tracked. */
const PRIVATE_CONTRACT_FILE = "CLAUDE.local.md";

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

/** Whether the hosts will load it. */
export function checkContract(files: EditPlan, { hosts }: Choices): Finding {
  const contractIn = (path: string) => readBlock(files.readText(path) ?? "", "contract");
  const contract = contractIn(AGENTS_FILE);
  if (contract === undefined) {
    if (!contractIn(PRIVATE_CONTRACT_FILE)) return fail(`${AGENTS_FILE} does not hold it.`, RUN_INIT);
    if (!hosts.includes("codex") && !hosts.includes("opencode"))
      return pass("It is in each host's private file.");
    return warn(
      `Codex and OpenCode read only ${AGENTS_FILE}, which --private leaves alone.`,
      "Set amk up without --private.",
    );
  }

  const leadsToIt = (path: string) =>
    contractIn(path) !== undefined || files.readText(path)?.includes(AGENTS_FILE);
  if (!["CLAUDE.md", PRIVATE_CONTRACT_FILE].some(leadsToIt))
    return warn(`CLAUDE.md does not import ${AGENTS_FILE}, so Claude Code may not load it.`, RUN_INIT);
  if (hosts.includes("gemini") && !leadsToIt("GEMINI.md"))
    return warn(`GEMINI.md does not import ${AGENTS_FILE}, so Gemini CLI will not load it.`, RUN_INIT);
  if (hosts.includes("codex") && files.read("AGENTS.override.md"))
    return warn(
      `Codex reads AGENTS.override.md instead of ${AGENTS_FILE}.`,
      "Remove it, or copy the contract there.",
    );
  const end = files.read(AGENTS_FILE)?.indexOf("amk:contract:end") ?? 0;
  if (hosts.includes("codex") && end > CODEX_MAX_BYTES)
    return warn(
      `Codex stops reading ${AGENTS_FILE} at 32 KiB, before the contract ends.`,
      "Move the block to the top.",
    );
  return pass(`It is in ${AGENTS_FILE}, and costs about ${counted(estimateTokens(contract), "token")}.`);
}

/** Claude Code, Claude Desktop and Codex read plain JSON only. */
const isStrict = (path: string) => isAbsolute(path) || /^(\.claude\/|\.codex\/|\.mcp\.json)/.test(path);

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
