// What each task runner's command asks for, and where that runner's tasks are declared.
import { folderOf } from "../../../languages/paths.js";
import { readArguments } from "./commands.js";
import type { Workspace } from "./workspace.js";

/** A task that a command asks for. */
export interface Call {
  name: string;
  /** The folder that an option such as `-C` names. */
  folder?: string;
  /** The package that an option such as `--filter` names. */
  member?: string;
  /** It runs in every package that has the task. */
  isEverywhere?: boolean;
  /** The runner also starts a dependency's program of that name. */
  mayBeProgram?: boolean;
}

export interface Runner {
  programs: RegExp;
  noun: string;
  /** The names of the files that declare its tasks. */
  files: RegExp;
  calls(words: readonly string[]): Call[];
  /** `undefined` if the file may have tasks that cannot be read from it. A `%` in a name stands for any text. */
  tasks(workspace: Workspace, path: string): string[] | undefined;
}

const words = (list: string) => new Set(list.split(" "));
const captures = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, name = ""]) => name);

/** The commands of pnpm, yarn and bun themselves. Any other word is a script. */
const BUILT_IN = words(
  "add approve-builds audit bin cache catalog check-resolutions ci config constraints create dedupe deploy dlx doctor env exec explain " +
    "fetch global help i import info init install install-test licenses link list ln login logout ls node npm outdated " +
    "pack patch patch-commit patch-remove plugin pm policies prune publish rb rebuild recursive remove repl rm root " +
    "self-update set setup store un uninstall unlink unplug up update upgrade upgrade-interactive version view whoami why workspaces x",
);

export const PACKAGE_SCRIPTS: Runner = {
  programs: /^(npm|pnpm|yarn|bun|turbo)$/,
  noun: "script",
  files: /^package\.json$/,
  calls(line) {
    const [program] = line;
    const valued = program === "npm" ? /^(-w|--workspace|--prefix)$/ : /^(-[CF]|--(filter|dir|cwd|prefix))$/;
    const { operands, option } = readArguments(line, valued);
    const inWorkspace =
      program === "yarn" && operands[0] === "workspace" ? operands.splice(0, 2)[1] : undefined;
    const isRun = /^run(-script)?$/.test(operands[0] ?? "");
    const name = operands[isRun ? 1 : 0];
    if (name === undefined || /[/.]/.test(name)) return [];
    const isScript =
      isRun ||
      (program === "npm"
        ? name === "test"
        : program !== "turbo" && !BUILT_IN.has(name) && !(program === "bun" && /^(test|build)$/.test(name)));
    const call = {
      name,
      folder: option("-C", "--dir", "--cwd", "--prefix"),
      member: inWorkspace ?? (option("--filter", "-F", "--workspace", "-w") || undefined),
      isEverywhere: program === "turbo" || option("-r", "--recursive", "--workspaces", "-ws") !== undefined,
      mayBeProgram: program !== "npm" && !(program === "pnpm" && isRun),
    };
    return isScript ? [call] : [];
  },
  tasks(workspace, path) {
    const manifest = workspace.readJson(path);
    return manifest && Object.keys(manifest.scripts);
  },
};

function makeTargets(workspace: Workspace, path: string): string[] | undefined {
  const own = workspace.read(path);
  const included = captures(own, /^-?include[ \t]+(.+)/gm).flatMap((line) => line.trim().split(/\s+/));
  const fragments = workspace.named(/\.(mk|make|mak)$|^Makefile\./);
  const isKnown = (name: string) =>
    /\.env\b/.test(name) || fragments.some((each) => each.endsWith(name.replace(/^\.\//, "")));
  if (!included.every(isKnown)) return undefined;
  const texts = [own, ...(included.length > 0 ? fragments.map((each) => workspace.read(each)) : [])];
  const targets = texts.flatMap((text) => captures(text, /^([^\s#:=][^#:=\n]*)::?(?![:=])/gm));
  // A target that is made from a variable may have any name.
  return targets.flatMap((line) =>
    line
      .replace(/\$[({].*[)}]/, "%")
      .trim()
      .split(/\s+/),
  );
}

const firstOperand =
  (valued: RegExp, ...folderOptions: string[]): Runner["calls"] =>
  (line) => {
    const { operands, option } = readArguments(line, valued);
    if (option("-f", "--file", "--justfile", "-t", "--taskfile", "-g") !== undefined) return [];
    const name = operands.find((each) => !each.includes("="));
    return name === undefined ? [] : [{ name, folder: option(...folderOptions) }];
  };

/** For a runner whose task follows a word of its own, or an option. */
const after =
  (pattern: RegExp): Runner["calls"] =>
  (line) =>
    captures(line.join(" "), pattern).map((name) => ({ name, isEverywhere: true }));

export const RUNNERS: readonly Runner[] = [
  PACKAGE_SCRIPTS,
  {
    programs: /^g?make$/,
    noun: "target",
    files: /^(GNUm|M|m)akefile$/,
    calls(line) {
      const { operands, option } = readArguments(line, /^(-[Cf]|--directory|--file)$/);
      if (option("-f", "--file") !== undefined) return [];
      const names = operands.filter((each) => !/=|^\d+$|[/.]/.test(each));
      return names.map((name) => ({ name, folder: option("-C", "--directory") }));
    },
    tasks: makeTargets,
  },
  {
    programs: /^just$/,
    noun: "recipe",
    files: /^\.?[Jj]ustfile$/,
    calls: firstOperand(/^(-[fd]|--justfile)$/),
    tasks(workspace, path) {
      const text = workspace.read(path);
      if (/^(import|mod)\b/m.test(text)) return undefined;
      return captures(text, /^(?:alias +|@)?([\w-]+)[^\n]*:/gm);
    },
  },
  {
    programs: /^task$/,
    noun: "task",
    files: /^[Tt]askfile(\.dist)?\.ya?ml$/,
    calls: firstOperand(/^(-[dt]|--dir|--taskfile)$/, "-d", "--dir"),
    tasks(workspace, path) {
      const text = workspace.read(path);
      if (/^includes:|\baliases:/m.test(text)) return undefined;
      return captures(text, /^ {2,4}["']?([\w:*.-]+)["']?:(?:\s|$)/gm).map((name) =>
        name.replaceAll("*", "%"),
      );
    },
  },
  {
    programs: /^composer$/,
    noun: "script",
    files: /^composer\.json$/,
    calls: after(/^composer (?:run(?:-script)? |(?=test|lint|format|analy[sz]e|dev\b))([\w:-]+)/g),
    tasks: (workspace, path) => PACKAGE_SCRIPTS.tasks(workspace, path),
  },
  {
    programs: /^deno$/,
    noun: "task",
    files: /^(deno\.jsonc?|package\.json)$/,
    calls: after(/^deno task ([\w][\w:-]*)/g),
    tasks(workspace, path) {
      const manifest = workspace.readJson(path);
      return manifest && Object.keys({ ...manifest.tasks, ...manifest.scripts });
    },
  },
  {
    programs: /^cargo$/,
    noun: "package",
    files: /^Cargo\.toml$/,
    calls: after(/(?<!\b(?:update|tree|install|clean)\b.*| -- .*) (?:-p|--package)[ =](\S+)/g),
    tasks: (workspace, path) => captures(workspace.read(path), /^name\s*=\s*["']([^"']+)/gm),
  },
  {
    programs: /^(\.\/)?(mvnw?|gradlew?)$/,
    noun: "module",
    files: /^(pom\.xml|(build|settings)\.gradle(\.kts)?)$/,
    calls: after(/ (?:-pl :?|:(?=[\w-]+:))([\w-]+)(?=[ :]|$)/g),
    tasks: (workspace, path) => [
      ...folderOf(path).split("/"),
      ...captures(
        workspace.read(path),
        path.includes("settings.") ? /([\w-]+)(?=["':])/g : /<artifactId>([^<]+)/g,
      ),
    ],
  },
];
