import { isAbsolute } from "node:path";
import { composeSkills, isAmkError, messageOf, type Reporter, type Skill } from "@amk/core";
import { EditPlan } from "@amk/core/edits";
import { HOSTS } from "../hosts/all.js";
import { HOST_IDS, type HostId } from "../hosts/ids.js";
import { mergeChoices, NO_CHOICES, type Choices, type Feature } from "./choices.js";
import { decide, type Situation, type Wishes } from "./decide.js";
import { detectHosts } from "./detect.js";
import { removeEmptyFolders } from "./folders.js";
import { withCopy } from "./installation.js";
import { loadPicked, pickSkills } from "./picked-skills.js";
import { planSetup, type SetupPlan } from "./plan-setup.js";
import { readReceipts, type Receipts } from "./receipt.js";
import type { Problem } from "./reconcile.js";
import { stepOf, type Step } from "./report.js";

export interface InitOptions extends Wishes, Reporter, Pick<Situation, "ask"> {
  mode: "apply" | "dry-run" | "check";
  isPrivate?: boolean;
  skills?: readonly string[];
}

export interface InitReport {
  mode: InitOptions["mode"];
  isPrivate: boolean;
  choices: Choices;
  items: Step[];
  total: number;
  problems: Problem[];
  withheld: Problem[];
  /** What the user has yet to do, or should know. */
  notes: string[];
  diff?: string;
  /** What building the index said. */
  index?: string;
}

export async function initProject(root: string, options: InitOptions): Promise<InitReport> {
  const { mode } = options;
  const receipts = readReceipts(new EditPlan(root), root);
  // A project that was set up in private stays so: a later run must not start on tracked files.
  const isPrivate = options.isPrivate || (receipts.private !== undefined && !receipts.shared);
  const recorded = (isPrivate ? receipts.private : receipts.shared)?.choices;
  const picked = options.skills ? await pickSkills(options.skills) : recorded?.skills;

  // A check must give the same answer on every machine.
  const detected = mode === "check" && recorded ? [] : detectHosts(root, receipts);
  const earlier = { ...mergeChoices(recorded ?? NO_CHOICES, receipts.user?.choices), skills: picked };
  const { choices, unserved } = await decide(earlier, options, { recorded, detected, ask: options.ask });
  const skills = await loadPicked(picked ?? teamsPick(receipts, isPrivate));
  const plan = await planSetup({ root, isPrivate, choices, skills });

  const isCounted = ({ path }: { path: string }) => mode !== "check" || !isAbsolute(path);
  const items = stepsOf(plan).filter(isCounted);
  const report: InitReport = {
    mode,
    isPrivate,
    choices,
    items,
    total: items.length,
    problems: [...plan.problems.filter(isCounted), ...unserved.map(noHostFor)],
    withheld: plan.withheld,
    notes: mode === "apply" ? notesOn(choices, earlier, detected, skills, options) : [],
    diff: mode === "dry-run" ? plan.edits.diff() : undefined,
  };
  if (mode !== "apply") return report;

  withCopy(plan.installation, () => plan.edits.apply());
  if (items.some(({ action }) => action === "remove")) removeEmptyFolders(root, plan.folders);
  try {
    report.index = await buildIndex(root, skills, options);
  } catch (error) {
    const fix = isAmkError(error) ? error.hint : 'Run "amk index".';
    report.problems.push({ path: "the index", problem: messageOf(error), fix });
  }
  return report;
}

const teamsPick = (receipts: Receipts, isPrivate: boolean) =>
  isPrivate ? receipts.shared?.choices.skills : undefined;

function stepsOf({ edits, purposes, installation: { copy } }: SetupPlan): Step[] {
  const order = [...purposes.keys()];
  const steps = edits.changes
    .map((change) => stepOf(change, purposes.get(change.path)))
    .sort((a, b) => order.indexOf(a.path) - order.indexOf(b.path));
  const purpose = "a copy of amk, which is running from a temporary folder";
  return copy ? [...steps, { path: copy.to, action: "create", purpose }] : steps;
}

function noHostFor(feature: Feature): Problem {
  const fix = `Name one, as in "--host ${HOST_IDS[0]}". "amk init --help" lists them.`;
  return { path: `--${feature}`, problem: "No host was found to wire.", fix };
}

function notesOn(
  now: Choices,
  earlier: Choices,
  detected: HostId[],
  skills: readonly Skill[],
  wishes: Wishes,
): string[] {
  const notes = HOSTS.flatMap(({ id, title, hooks, mcp, isUserLevel }) => {
    const isNew = (feature: Feature) => now[feature].includes(id) && !earlier[feature].includes(id);
    const isPassedOver =
      isUserLevel && wishes.mcp && !wishes.hosts && detected.includes(id) && !now.mcp.includes(id);
    return [
      (isNew("hooks") || isNew("guard")) && hooks?.afterwards,
      isNew("mcp") && mcp.afterwards,
      isPassedOver && `${title} has only user-level settings. To add amk there: amk init --mcp --host ${id}`,
      (wishes.hooks || wishes.guard) && wishes.hosts?.includes(id) && !hooks && `${title} has no hooks.`,
    ].filter((note) => typeof note === "string");
  });
  const isUnheard = wishes.hooks && !skills.some((skill) => skill.hooks);
  return isUnheard ? [...notes, "None of the skills listens for hooks, so none was wired for them."] : notes;
}

async function buildIndex(root: string, skills: readonly Skill[], { onProgress, onWarning }: Reporter) {
  const kit = composeSkills({ root, skills, onProgress, onWarning });
  try {
    return (await kit.findCommand(["index"])) && (await kit.run("index", {})).text;
  } finally {
    await kit.close();
  }
}
