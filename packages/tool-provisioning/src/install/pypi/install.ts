import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { AmkError, messageOf } from "@amk/core";
import { PINS, pypiSteps, REPORT, VENV } from "../../plan/pypi-steps.js";
import { runCommand, withVariables } from "../../system/command.js";
import { licenseExpressionOf, programsFolder, programsOf } from "../../system/python-layout.js";
import { inBatches } from "../batches.js";
import { temporaryFolders, type Installation, type Job } from "../job.js";
import { uploadsOf, versionsAfter } from "./dates.js";
import { withoutBuilds } from "./no-builds.js";
import { readReport, type ResolvedPackage } from "./report.js";
import { findPython, probePython, readPipSettings, type PipSettings, type Python } from "./settings.js";

/** Resolves the tool's tree, given constraints such as `idna!=3.11`. */
type Resolve = (constraints: readonly string[]) => Promise<ResolvedPackage[]>;

const CONSTRAINTS = "scratch/constraints.txt";
const MAX_ROUNDS = 5;

export async function installFromPypi(job: Job): Promise<Installation> {
  const { folder, scratch, mirror, signal } = job;
  const base = await findPython(signal);
  const withPip = base.pipVersion ? base : await borrowPip(base, job);
  const settings = await readPipSettings(withPip, mirror, signal);
  job.judgeIndexes(settings.indexes);
  const env = withVariables(settings.env, { PIP_CACHE_DIR: scratch, ...temporaryFolders(job) });
  const run = ({ path }: Python, args: string[]) => runCommand(path, args, { cwd: folder, env, signal });

  const steps = pypiSteps(job);
  await run(base, steps.create);
  const venv = join(folder, VENV);
  const packages = await resolveWithinPolicy(job, settings, async (constraints) => {
    writeFileSync(join(folder, CONSTRAINTS), constraints.join("\n"));
    const args = constraints.length > 0 ? [...steps.resolve, "--constraint", CONSTRAINTS] : steps.resolve;
    if (job.installScripts) await run(withPip, args);
    else await withoutBuilds(venv, () => run(withPip, args)).catch(explainMissingWheel);
    return readReport(join(folder, REPORT));
  });
  rmSync(join(folder, REPORT));

  writeFileSync(join(folder, PINS), pinsFor(packages));
  await run(withPip, steps.unpack);
  return {
    packages: packages.map(({ file: _file, license, ...installed }) => {
      return { ...installed, license: licenseExpressionOf(venv, installed.name) ?? license };
    }),
    programs: programsOf(venv, job.spec.name),
  };
}

/** pip says the same of a wrong name, a missing login and a package that has no wheel. */
function explainMissingWheel(error: unknown): never {
  if (!messageOf(error).includes("No matching distribution")) throw error;
  throw new AmkError("command_failed", messageOf(error), {
    hint: 'Check the name and version, and run "amk tools doctor". It may also need a newer Python, or --allow-scripts if it has no wheel for this machine.',
  });
}

/** Python's own copy of pip, in an environment that goes when the install ends. */
async function borrowPip({ path }: Python, { scratch, signal }: Job): Promise<Python> {
  const borrowed = await runCommand(path, ["-m", "venv", "pip-env"], { cwd: scratch, signal })
    .then(() => probePython(join(programsFolder(join(scratch, "pip-env")), "python"), signal))
    .catch(() => undefined);
  if (borrowed?.pipVersion) return borrowed;
  throw new AmkError("manager_missing", `${path} has no pip of version 22.3 or later.`, {
    hint: "Install or update pip. On Debian and Ubuntu, that is the package python3-pip.",
  });
}

/** pip takes the newest of everything, so releases that are too young are ruled out, and it is asked again. */
async function resolveWithinPolicy(
  job: Job,
  settings: PipSettings,
  resolve: Resolve,
): Promise<ResolvedPackage[]> {
  const { cutoff, spec, signal } = job;
  const constraints: string[] = [];
  let packages = await resolve(constraints);

  for (let round = 1; cutoff; round++) {
    const dated = await inBatches(packages, async (release) => {
      const uploads = await uploadsOf(release.name, settings, signal);
      return { release, uploads, releasedAt: uploads.find(({ file }) => file === release.file)?.at };
    });
    const young = dated.filter(({ releasedAt }) => releasedAt && releasedAt > cutoff);
    for (const { release, uploads } of young) {
      const versions = [release.version, ...versionsAfter(cutoff, uploads)];
      constraints.push(release.name + versions.map((version) => `!=${version}`).join(","));
    }

    const mayImprove =
      young.length > 0 && round < MAX_ROUNDS && young.every(({ release }) => release.name !== spec.name);
    const older = mayImprove ? await resolve(constraints).catch(() => undefined) : undefined;
    if (!older) {
      job.judge(packages, dated);
      return packages;
    }
    packages = older;
  }
  job.judge(packages);
  return packages;
}

/** The very archives that were judged. pip checks hashes for all of them or for none. */
function pinsFor(packages: readonly ResolvedPackage[]): string {
  const areHashed = packages.every(({ hash = "" }) => /^sha(256|384|512):[\da-f]+$/.test(hash));
  return packages
    .map(({ name, version, hash }) => `${name}==${version}${areHashed ? ` --hash=${hash}` : ""}\n`)
    .join("");
}
