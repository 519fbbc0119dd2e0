import type { Check, Skill } from "@amk/core";
import { EditPlan } from "@amk/core/edits";
import { absentNamedPackages, installedPackages } from "../catalog.js";
import type { Part } from "../edits/part.js";
import { HOSTS } from "../hosts/all.js";
import type { Place } from "../hosts/host.js";
import { LAUNCHER, launcherPart } from "../hosts/launcher.js";
import { mergeChoices, NO_CHOICES, type Choices } from "../setup/choices.js";
import { readChoices } from "../setup/chosen.js";
import { initProject } from "../setup/init.js";
import { locateInstallation } from "../setup/installation.js";
import { privateSetup, readReceipts } from "../setup/receipt.js";
import { presenceOfPart } from "../setup/reconcile.js";
import { hookParts } from "../setup/wanted.js";
import { skillVersions } from "../versions.js";
import { check, fail, failureOf, pass, RUN_INIT, skip, warn, type Finding } from "./check.js";
import { checkContract, checkGeneratedFiles, checkHostSettings, checkSettings } from "./files.js";
import { checkInstructions, checkPythonKit } from "./earlier-memory.js";
import { checkFaults, checkGit, checkNode, checkPrivacy } from "./machine.js";
import { checkPackaging } from "./packaging.js";
import { checkSubfolders } from "./subfolders.js";
import { tryHook, tryLauncher, tryServer } from "./trials.js";

/** Something that was wired into a host, and how to try it. */
interface Wire {
  name: string;
  parts: Part[];
  trial: () => Finding | Promise<Finding>;
}

/** Only looks: nothing is built, mended or stored. */
export async function diagnose(root: string): Promise<Check[]> {
  // A damaged receipt is reported with the setup.
  const picked = await installedPackages(readChoices(root, () => {}).skills);
  const skills = picked.flatMap(({ skill }) => skill ?? []);
  const checks = [
    ...(await check("Node", checkNode)),
    ...(await check("skills", checkSkills)),
    ...(await check("git", () => checkGit(root))),
    ...(await check("privacy", () => checkPrivacy(root))),
    ...(await check("packaging", () => checkPackaging(root))),
    ...(await check("hook settings", () => checkSettings(root))),
  ];
  const failed = (name: string) => (error: unknown) => [{ name, ...failureOf(error) }];
  for (const skill of skills) {
    const found = (await skill.diagnose?.({ root }).catch(failed("checks"))) ?? [];
    // Several skills have a "store" or "settings", so each check says whose it is.
    checks.push(...found.map((each) => ({ ...each, name: `${skill.name}: ${each.name}` })));
  }
  checks.push(...(await check("instructions", () => checkInstructions(root, skills))));
  checks.push(...(await check("Python kit", () => checkPythonKit(root))));
  checks.push(...(await checkSetup(root, skills).catch(failed("setup"))));
  return [...checks, ...(await check("hook errors", () => checkFaults(root)))];
}

async function checkSkills(): Promise<Finding[]> {
  const installed = await skillVersions();
  const usable = installed
    .filter(({ skill }) => skill)
    .map(({ packageName, version }) => `${packageName} ${version}`);
  return [
    ...(usable.length > 0 ? [pass(usable.join(", "))] : []),
    ...installed.flatMap(({ packageName, version, fault }) =>
      fault ? fail(`${packageName} ${version} cannot be used. ${fault.message}`, fault.hint) : [],
    ),
    ...(await absentNamedPackages()).map((name) =>
      warn(`The skill ${name} is named, but not installed beside amk.`, "Install it in the same way as amk."),
    ),
  ];
}

async function checkSetup(root: string, skills: readonly Skill[]): Promise<Check[]> {
  const files = new EditPlan(root);
  const receipts = readReceipts(files, root);
  const { entry } = locateInstallation(root);
  const setups = (["shared", "private"] as const).flatMap((scope) => {
    const choices = (scope === "private" ? privateSetup(receipts) : receipts.shared)?.choices;
    return choices ? { choices, place: { root, entry, isPrivate: scope === "private" } } : [];
  });
  const [first] = setups;
  if (!first)
    return check("setup", () => warn("amk is not set up here, so no agent has been told of it.", RUN_INIT));

  first.choices = mergeChoices(first.choices, receipts.user?.choices);
  const wires = setups.flatMap(({ choices, place }) => wiresOf(choices, place, skills));
  const wiring = wires.flatMap(({ parts }) => parts);
  const inspect = ({ place }: typeof first) =>
    initProject(root, { mode: "check", isPrivate: place.isPrivate });
  const allChoices = setups.reduce((all, { choices }) => mergeChoices(all, choices), NO_CHOICES);

  return [
    ...(await check("generated files", async () =>
      checkGeneratedFiles(await Promise.all(setups.map(inspect))),
    )),
    ...(await check("contract", () => checkContract(files, allChoices))),
    ...(await check("host settings", () => checkHostSettings(files, wiring))),
    ...(await check("subfolders", () =>
      checkSubfolders(files, receipts, { skills, choices: allChoices, place: first.place }),
    )),
    ...(await tryWires(root, files, wires)),
  ];
}

async function tryWires(root: string, files: EditPlan, wires: readonly Wire[]): Promise<Check[]> {
  const checks = await check("launcher", () => unlessAltered(files, [launcherPart()]) ?? tryLauncher(root));
  const isLauncherSound = checks.every(({ status }) => status === "PASS" || status === "WARN");

  for (const { name, parts, trial } of wires) {
    const run = () => (isLauncherSound ? trial() : skip(`It was not run, since ${LAUNCHER} did not pass.`));
    checks.push(...(await check(name, () => unlessAltered(files, parts) ?? run())));
  }
  const unwired = ["hooks", "MCP"].filter((name) => !wires.some((wire) => wire.name.startsWith(name)));
  return [
    ...checks,
    ...unwired.map((name) => ({ name, ...skip(`Not wired; "amk init --${name.toLowerCase()}" does that.`) })),
  ];
}

function wiresOf(choices: Choices, place: Place, skills: readonly Skill[]): Wire[] {
  return HOSTS.flatMap((host) => {
    const { id, title, hooks, mcp } = host;
    const wires: Wire[] = [
      {
        name: `hooks in ${title}`,
        parts: hookParts(host, skills, choices, place),
        trial() {
          const tried = tryHook(place.root, hooks?.command ?? "", hooks?.promptEvent ?? "");
          const obstacle = tried.status === "PASS" ? hooks?.obstacle?.(place.root) : undefined;
          return obstacle ? (obstacle.isUncertain ? warn : fail)(obstacle.problem, obstacle.fix) : tried;
        },
      },
      {
        name: `MCP in ${title}`,
        parts: choices.mcp.includes(id) ? mcp.parts(place) : [],
        trial: () => tryServer(place.root, mcp.server(place)),
      },
    ];
    return wires.filter(({ parts }) => parts.length > 0);
  });
}

/** Why the parts cannot be tried, if they are not exactly what amk writes. */
function unlessAltered(files: EditPlan, parts: readonly Part[]): Finding | undefined {
  const altered = parts.find((part) => presenceOfPart(files, part) === "altered");
  if (altered) return skip(`${altered.path} is not what this amk writes, so it was not run.`);
  const absent = parts.find((part) => presenceOfPart(files, part) === "absent");
  return absent && fail(`What amk writes to ${absent.path} is not there, so it was not run.`, RUN_INIT);
}
