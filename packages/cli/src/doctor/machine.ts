import { existsSync, lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isIgnoredByGit, runGit } from "@amk/core/git";
import { counted } from "@amk/core/output";
import { assertNoLinks, isPythonKitData, PRIVATE_FOLDERS, privateDataBase } from "@amk/core/project";
import manifest from "../../package.json" with { type: "json" };
import { faultLog, readFaults } from "../hook/faults.js";
import { fail, pass, skip, warn, type Finding } from "./check.js";

const WEEK_MS = 7 * 24 * 3_600_000;

export function checkNode(): Finding {
  const least = manifest.engines.node.replace(">=", "");
  const isRecent = process.versions.node.localeCompare(least, "en", { numeric: true }) >= 0;
  return isRecent
    ? pass(`${process.version}.`)
    : fail(`${process.version} is too old.`, `Use Node ${least} or later.`);
}

export async function checkGit(root: string): Promise<Finding> {
  const version = (await runGit(root, ["--version"]))?.trim();
  if (!version) return warn("It is not on PATH, so amk reads the ignore files itself.", "Install git.");
  if (await runGit(root, ["rev-parse", "--git-dir"])) return pass(`${version}.`);
  return warn(
    "This folder is not a repository that git can read.",
    'Run "git init", or see what "git status" says.',
  );
}

export async function checkPrivacy(root: string): Promise<Finding | Finding[]> {
  const folders = Object.values(PRIVATE_FOLDERS).filter((folder) => existsSync(join(root, folder)));
  const { location, exists } = privateDataBase(root);
  const total = folders.length + Number(exists);
  if (total === 0) return skip("There is no private folder yet.");
  const leaks = (await Promise.all(folders.map((folder) => leakIn(root, folder)))).flatMap(
    (leak) => leak ?? [],
  );
  if (exists && isOpenToOthers(location))
    leaks.push(warn(`Other users may open ${location}.`, `Run "chmod 700 ${location}".`));
  return leaks.length > 0
    ? leaks
    : pass(`${counted(total, "private folder")}, ignored by git and closed to others.`);
}

async function leakIn(root: string, folder: string): Promise<Finding | undefined> {
  assertNoLinks(root, `${folder}/.gitignore`);
  if (await runGit(root, ["ls-files", "--", folder]))
    return fail(`Git tracks files in ${folder}.`, `Run "git rm -r --cached ${folder}".`);

  // The Python kit hides its folder through the root's ignore file.
  const paths = readdirSync(join(root, folder)).map((name) => `${folder}/${name}`);
  if (paths[0] && paths.every(isPythonKitData) && (await isIgnoredByGit(root, paths[0]))) return undefined;

  const ignoreFile = join(root, folder, ".gitignore");
  if (!existsSync(ignoreFile) || readFileSync(ignoreFile, "utf8").trim() !== "*")
    return fail(`${folder} does not hide itself from git.`, `Put a single * in ${folder}/.gitignore.`);
  if (isOpenToOthers(join(root, folder)))
    return warn(`Other users may open ${folder}.`, `Run "chmod 700 ${folder}".`);
  return undefined;
}

const isOpenToOthers = (folder: string) =>
  process.platform !== "win32" && (lstatSync(folder).mode & 0o077) !== 0;

export function checkFaults(root: string): Finding {
  const recent = readFaults(root).filter(({ at }) => Date.now() - Date.parse(at) < WEEK_MS);
  const latest = recent.at(-1);
  if (!latest) return pass("None in the last week.");
  return warn(
    `${recent.length} in the last week. The latest, from ${latest.host || "no host"} at ${latest.at}: ${latest.message}`,
    `Mend the cause. ${faultLog()} lists them, and may be deleted.`,
  );
}
