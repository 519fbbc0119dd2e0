import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "@amk/core";
import * as v from "valibot";
import { npmSteps } from "../../plan/npm-steps.js";
import { runCommand, withVariables } from "../../system/command.js";
import { inBatches } from "../batches.js";
import {
  dateFrom,
  notFromRegistry,
  temporaryFolders,
  type Dated,
  type Installation,
  type Job,
} from "../job.js";
import { readLockfile, type LockedPackage } from "./lockfile.js";
import { findNpm, ownEnvironment, type Npm } from "./settings.js";
import { findUndeclaredPackages } from "./undeclared.js";

type RunNpm = (args: readonly string[]) => Promise<string>;

const NO_GIT = "amk-installs-nothing-from-git";

/** Whatever the user has set for these, the install stays in its folder and leaves a full lockfile. */
const FIXED_SETTINGS = {
  global: "false",
  location: "project",
  dry_run: "false",
  save: "true",
  save_prod: "true",
  save_exact: "true",
  package_lock: "true",
  package_lock_only: "false",
  lockfile_version: "3",
  omit_lockfile_registry_resolved: "false",
  replace_registry_host: "npmjs",
  install_strategy: "hoisted",
  bin_links: "true",
  audit: "false",
  fund: "false",
  update_notifier: "false",
  color: "false",
  json: "false",
  loglevel: "error",
  // npm refuses to work in a project while this is set in the environment.
  allow_scripts: "",
  // Packing a folder or a clone can run its scripts. Older versions of npm know only the last two settings.
  allow_git: "none",
  allow_directory: "none",
  allow_file: "none",
  install_links: "false",
  git: NO_GIT,
};

export async function installFromNpm(job: Job): Promise<Installation> {
  const { folder, spec } = job;
  const found = await findNpm(job.signal);
  const npm = runnerFor(found, job);
  const steps = npmSteps(job);
  writeFileSync(join(folder, "package.json"), '{ "private": true }\n');

  await npm([...steps.resolve, ...ageLimit(found, job)]).catch((error) => explain(error, job));
  const resolved = readLockfile(join(folder, "package-lock.json")).filter((each) => each.isForThisMachine);
  await judge(job, npm, resolved);

  // An archive can hold packages that the registry never listed, so the tree on disk has the last word.
  await npm(steps.unpack).catch((error) => explain(error, job));
  const onDisk = readLockfile(join(folder, "node_modules", ".package-lock.json"));
  const newcomers = onDisk.filter(({ purl }) => !resolved.some((each) => each.purl === purl));
  const undeclared = findUndeclaredPackages(folder, onDisk);
  job.judge(undeclared);
  await judge(job, npm, newcomers);

  const scripted = onDisk.filter((each) => each.hasInstallScript).map((each) => each.name);
  if (steps.runScripts) await npm(steps.runScripts);
  else if (scripted.length > 0) {
    const advice = "If the tool does not work, plan it again with --allow-scripts.";
    job.onWarning?.(`The install scripts of ${scripted.join(", ")} were not run. ${advice}`);
  }

  const packages = onDisk.map(({ ecosystem, name, version, purl, license, hash, dependsOn }) => {
    return { ecosystem, name, version, purl, license, hash, dependsOn };
  });
  const own = onDisk.find(({ location }) => location === `node_modules/${spec.name}`);
  return { packages: [...packages, ...undeclared], programs: own?.programs ?? [] };
}

/** Some of npm's failures are refusals that amk asked it for. */
function explain(error: unknown, job: Job): never {
  const message = messageOf(error);
  const [, tooYoung] = /version found for (\S+) with a date before/.exec(message) ?? [];
  if (tooYoung && job.cutoff) job.refuse(`No release of ${tooYoung} has reached the minimum age.`);
  if (!message.includes("code EALLOW") && !message.includes(NO_GIT)) throw error;
  throw notFromRegistry(/Refusing to fetch "(@?[^@"]+)@/.exec(message)?.[1] ?? "One of its dependencies");
}

function runnerFor({ path, scopes }: Npm, job: Job): RunNpm {
  const { folder, scratch, mirror, signal } = job;
  const settings = {
    ...FIXED_SETTINGS,
    cache: scratch,
    logs_dir: scratch,
    ...(mirror && { registry: mirror }),
  };
  const variables = Object.entries(settings).map(([name, value]) => [`npm_config_${name}`, value]);
  const env = withVariables(ownEnvironment(), { ...Object.fromEntries(variables), ...temporaryFolders(job) });
  // A scope's own registry would be a way round the mirror.
  const redirected = mirror ? scopes.map((setting) => `--${setting}=${mirror}`) : [];
  return (args) => runCommand(path, [...redirected, ...args], { cwd: folder, env, signal });
}

/** The stricter of the policy's limit and the user's own. npm takes one of two forms, and never both. */
function ageLimit({ settings }: Npm, { cutoff }: Job): string[] {
  if (!cutoff) return [];
  if (settings.has("min-release-age")) {
    const days = Math.round((Date.now() - cutoff.getTime()) / 86_400_000);
    return [`--min-release-age=${Math.max(days, Number(settings.get("min-release-age")) || 0)}`];
  }
  const own = dateFrom(settings.get("before"));
  return [`--before=${(own && own < cutoff ? own : cutoff).toISOString()}`];
}

/** npm's own limit lets through a release that has no date, or that a shrinkwrap pins, so each is looked up. */
async function judge(job: Job, npm: RunNpm, packages: readonly LockedPackage[]): Promise<void> {
  job.judge(packages);
  if (!job.cutoff) return;
  const published = packages.filter((each) => !each.isBundled);
  job.judge([], await inBatches(published, (release) => dateOf(release, npm)));
}

async function dateOf(release: LockedPackage, npm: RunNpm): Promise<Dated> {
  const { name, version } = release;
  const output = await npm([
    "view",
    "--json",
    "--prefer-offline",
    "--no-workspaces",
    "--",
    `${name}@${version}`,
    "time",
  ]);
  const [times]: unknown[] = [JSON.parse(output.trim() || "{}")].flat();
  const time = v.is(v.record(v.string(), v.unknown()), times) ? times[version] : undefined;
  return { release, releasedAt: typeof time === "string" ? dateFrom(time) : undefined };
}
