import { basename, isAbsolute } from "node:path";
import { composeSkills, isAmkError, messageOf, type Reporter, type Skill, type StaleClaim } from "@amk/core";
import { EditPlan } from "@amk/core/edits";
import { runGit } from "@amk/core/git";
import { HOSTS, titlesOf } from "../hosts/all.js";
import { HOST_IDS, type HostId } from "../hosts/ids.js";
import { mergeChoices, NO_CHOICES, RECEIPT_FILES, type Choices, type Feature } from "./choices.js";
import { decide, type Situation, type Wishes } from "./decide.js";
import { detectHosts } from "./detect.js";
import { foldersAbove, removeEmptyFolders } from "./folders.js";
import { findStaleClaims, hostMemories } from "./host-memory.js";
import { withCopy } from "./installation.js";
import { loadPicked, pickSkills } from "./picked-skills.js";
import { planSetup, type SetupPlan } from "./plan-setup.js";
import { hostsWithKitHooks, migrate, offerMigration } from "./python-kit/migrate.js";
import { retire } from "./python-kit/retire.js";
import { privateSetup, readReceipts, type Receipts } from "./receipt.js";
import type { Problem } from "./reconcile.js";
import { describeKitPlan, stepOf, type KitPlan, type Step } from "./report.js";
import { unreachedHosts, servesSubfolders, SUBFOLDERS_COMMAND } from "./subfolders.js";

export interface InitOptions extends Wishes, Reporter, Pick<Situation, "ask"> {
  mode: "apply" | "dry-run" | "check";
  isPrivate?: boolean;
  skills?: readonly string[];
  /** Whether to take over from the Python kit. Without this, a person is asked, or else the plan is only shown. */
  migrate?: boolean;
  /** Whether to write the user-level files that some hosts need in a subfolder. Without this, it stays as it is. */
  subfolders?: boolean;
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
  /** The plan for a project that has the Python agent-memory-kit. */
  pythonKit?: KitPlan & { isAccepted: boolean };
  /** What is no longer true in the hosts' instruction and memory files. */
  stale?: StaleClaim[];
  /** The files of the team's setup that git ignores. Absent if there are none. */
  ignored?: string[];
}

export async function initProject(root: string, options: InitOptions): Promise<InitReport> {
  const { mode } = options;
  const receipts = readReceipts(new EditPlan(root), root);
  // A project that was set up in private stays so: a later run must not start on tracked files.
  const isPrivate = options.isPrivate || (privateSetup(receipts) !== undefined && !receipts.shared);
  const recorded = (isPrivate ? privateSetup(receipts) : receipts.shared)?.choices;
  const picked = options.skills ? await pickSkills(options.skills) : recorded?.skills;

  // A check must give the same answer on every machine.
  const detected = mode === "check" && recorded ? [] : detectHosts(root, receipts);
  const earlier = { ...mergeChoices(recorded ?? NO_CHOICES, receipts.user?.choices), skills: picked };
  const { choices, unserved } = await decide(earlier, options, { recorded, detected, ask: options.ask });
  const skills = await loadPicked(picked ?? teamsPick(receipts, isPrivate));
  const project = { root, isPrivate, skills };
  const offer = mode === "check" || options.migrate === false ? undefined : await offerMigration(project);
  const isAccepted = offer !== undefined && (await accepts(offer, options));
  const edits = new EditPlan(root);
  const retirement = isAccepted && offer.retired.length > 0 ? retire(edits, root) : [];
  // With both sets of hooks, every turn would be recorded and recalled twice.
  const doubled = hostsWithKitHooks(edits, root).filter(
    (id) => choices.hooks.includes(id) && !earlier.hooks.includes(id),
  );
  choices.hooks = choices.hooks.filter((id) => !doubled.includes(id));
  const wasBound = unreachedHosts(earlier);
  const bound = titlesOf(unreachedHosts(choices).flatMap((host) => (wasBound.includes(host) ? [] : host.id)));
  const limit = `Started in a subfolder, ${bound} ignores this project's guard, hooks and MCP server.`;
  const subfolders =
    options.subfolders ??
    (servesSubfolders(edits, root, receipts) ||
      (bound !== "" &&
        (await options.ask?.(
          `${limit} Add them to your user-level settings, for this project only?`,
          false,
        )) === true));
  const plan = await planSetup({ ...project, choices, subfolders, isCheck: mode === "check" }, edits);

  const isCounted = ({ path }: { path: string }) => mode !== "check" || !isAbsolute(path);
  const isOnlyRetired = ({ path }: Step) =>
    !plan.purposes.has(path) && retirement.some((each) => each.path === path);
  const items = stepsOf(plan).filter((step) => isCounted(step) && !isOnlyRetired(step));
  const report: InitReport = {
    mode,
    isPrivate,
    choices,
    items,
    total: items.length,
    problems: [
      ...plan.problems.filter(isCounted),
      ...unserved.map(noHostFor),
      ...(doubled.length > 0 ? [kitHooksRemain(isPrivate)] : []),
    ],
    withheld: plan.withheld,
    notes:
      mode === "apply"
        ? [
            ...notesOn(choices, earlier, detected, skills, options),
            ...(bound && !subfolders
              ? [`${limit} To add them at user level, for this project only: ${SUBFOLDERS_COMMAND}`]
              : []),
            ...(recorded ? [] : memoryNotes(root, skills)),
          ]
        : [],
    diff: mode === "dry-run" ? plan.edits.diff() : undefined,
    pythonKit: offer && { imports: offer.imports, retired: offer.retired, isAccepted },
  };
  if (mode !== "apply") return report;

  if (isAccepted) report.pythonKit = { ...(await migrate(project, offer, edits, retirement)), isAccepted };
  withCopy(plan.installation, () => plan.edits.apply());
  removeEmptyFolders(
    root,
    retirement.flatMap(({ path }) => foldersAbove(path)),
  );
  if (items.some(({ action }) => action === "remove")) removeEmptyFolders(root, plan.folders);
  if (!isPrivate) report.ignored = await ignoredFiles(root);
  try {
    report.index = await buildIndex(root, skills, options);
    report.stale = await findStaleClaims(root, skills);
  } catch (error) {
    const fix = isAmkError(error) ? error.hint : 'Run "amk index".';
    report.problems.push({ path: "the index", problem: messageOf(error), fix });
  }
  return report;
}

async function ignoredFiles(root: string): Promise<string[] | undefined> {
  const files = [
    ...Object.keys(readReceipts(new EditPlan(root), root).shared?.files ?? {}),
    RECEIPT_FILES.shared,
  ];
  const listing = await runGit(root, ["-c", "core.quotePath=false", "check-ignore", "--", ...files]);
  return listing ? listing.trimEnd().split("\n") : undefined;
}

async function accepts(offer: KitPlan, { migrate: isWanted, ask }: InitOptions): Promise<boolean> {
  const heading =
    'This project has the Python agent-memory-kit. amk can take over, and "amk uninstall" undoes that:';
  return (
    isWanted ?? (await ask?.([heading, ...describeKitPlan(offer), "Go ahead?"].join("\n"), true)) ?? false
  );
}

function kitHooksRemain(isPrivate: boolean): Problem {
  const fix = `Run "amk init --hooks --migrate"${isPrivate ? " without --private" : ""} to replace them.`;
  return {
    path: "--hooks",
    problem: "The Python kit's hooks are wired, so amk's were not added beside them.",
    fix,
  };
}

function memoryNotes(root: string, skills: readonly Skill[]): string[] {
  const canImport = skills.some(({ operations }) => operations.some(({ name }) => name === "notes import"));
  return (canImport ? hostMemories(root) : [])
    .filter(({ file }) => basename(file) === "MEMORY.md")
    .map(
      ({ title, file }) =>
        `${title} has a memory of this project. To copy it for every host: amk notes import "${file}"`,
    );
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
