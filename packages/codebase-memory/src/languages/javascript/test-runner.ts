import * as v from "valibot";
import { folderOf, foldersUpFrom, isWithin, joinPath, pathFrom, stemOf } from "../paths.js";
import {
  BY_PATH,
  asArgument,
  foldersWith,
  textIn,
  type TestRun,
  type TestRunFinder,
  type TestedProject,
} from "../test-runner.js";
import { readJson } from "./manifests.js";

interface Runner extends Pick<TestRun, "select" | "selectFolders"> {
  name: string;
  program: [string, ...string[]];
  dependency: string;
  /** The names of its settings files, without their extensions. */
  settings: string[];
  /** Matches a test file's path, then a line break, then its text, if only this runner can run it. */
  claims?: RegExp;
  /** It runs only the files that it claims. */
  isForBrowsers?: boolean;
  /** Matches a script that starts it. */
  script: RegExp;
  /** What stops a script from watching for changes. */
  once?: string;
  /** Matches the files that it takes for tests unless its settings name others. It refuses the rest, even by name. */
  collects?: RegExp;
  /** What makes it take any file that is named. */
  anyFile?: string;
}

const USUAL_NAME = /\.(test|spec)\.\w+$/;

const asPatterns = (paths: readonly string[]) =>
  paths.map((path) => asArgument(path).replace(/[\\^$*+?()[\]{}|]/g, "\\$&"));

const RUNNERS: Runner[] = [
  {
    name: "Playwright",
    program: ["playwright", "test"],
    dependency: "@playwright/test",
    settings: ["playwright.config"],
    claims: /["']@playwright\/test["']|\basync\s*\(\{[^}]{0,200}\bpage\b/,
    isForBrowsers: true,
    script: /\bplaywright test\b/,
    collects: USUAL_NAME,
    select: asPatterns,
    selectFolders: asPatterns,
  },
  {
    name: "Cypress",
    program: ["cypress", "run"],
    dependency: "cypress",
    settings: ["cypress.config"],
    claims: /^.*\.cy\.\w+\n|^(.*\/)?cypress\/(e2e|integration)\/|\bcy\.(visit|get|request)\(/,
    isForBrowsers: true,
    script: /\bcypress run\b/,
    select: (paths) => ["--spec", paths.map(asArgument).join(",")],
  },
  {
    name: "Angular",
    program: ["ng", "test", "--watch=false"],
    dependency: "@angular/cli",
    settings: ["karma.conf"],
    script: /\bng test\b/,
    once: "--watch=false",
    select: (paths) => paths.map((path) => `--include=${path}`),
  },
  {
    name: "Vitest",
    program: ["vitest", "run"],
    dependency: "vitest",
    settings: ["vitest.config", "vitest.workspace"],
    claims: /\bfrom ["']vitest["']/,
    script: /(?<![\w./-])vitest(?![\w./-]| bench)/,
    once: "--run",
    collects: USUAL_NAME,
    ...BY_PATH,
  },
  {
    name: "Jest",
    program: ["jest"],
    dependency: "jest",
    settings: ["jest.config"],
    claims: /["']@jest\/globals["']/,
    script: /(?<![\w./-])jest(?![\w./-])|\/bin\/jest(\.js)?\b|\b(react-scripts|craco) test\b/,
    collects: /[./](test|spec)\.\w+$|(^|\/)__tests__\//,
    anyFile: "--testMatch=**/*",
    // Without this option Jest reads a path as a regular expression.
    select: (paths) => ["--runTestsByPath", ...paths.map(asArgument)],
    selectFolders: asPatterns,
  },
  {
    name: "Mocha",
    program: ["mocha"],
    dependency: "mocha",
    settings: [".mocharc"],
    script: /(?<![\w./-])mocha(?![\w./-])/,
    select: BY_PATH.select,
  },
];

const table = v.fallback(v.record(v.string(), v.string()), {});
const ManifestSchema = v.object({
  scripts: table,
  dependencies: table,
  devDependencies: table,
  packageManager: v.fallback(v.string(), ""),
  jest: v.optional(v.unknown()),
});
type Manifest = v.InferOutput<typeof ManifestSchema>;

const NO_MANIFEST = v.parse(ManifestSchema, {});

function manifestIn(project: TestedProject, folder: string): Manifest {
  const path = joinPath(folder, "package.json");
  return (project.has(path) && readJson(project, path, ManifestSchema)) || NO_MANIFEST;
}

const MANAGERS = [
  { name: "pnpm", files: ["pnpm-lock.yaml", "pnpm-workspace.yaml"], execute: ["pnpm", "exec"] },
  { name: "yarn", files: ["yarn.lock"], execute: ["yarn"] },
  { name: "bun", files: ["bun.lock", "bun.lockb"], execute: ["bunx"] },
];
const NPM = { name: "npm", files: ["package-lock.json"], execute: ["npx"] };
const EXTENSIONS = ["ts", "mts", "cts", "js", "mjs", "cjs", "json", "yml", "yaml"];

export const findTestRun: TestRunFinder = (path, project) => {
  const text = `${path}\n${project.read(path) ?? ""}`;
  const [home = ""] = foldersWith(project, path, "package.json");
  if (/["']bun:test["']/.test(text)) {
    const select = (paths: readonly string[]) => paths.map((each) => `./${each}`);
    return { runner: "Bun", folder: home, program: ["bun", "test"], select, selectFolders: select };
  }
  if (/["']node:test["']/.test(text)) {
    const usesTsx = /\.[cm]?tsx?$/.test(path) && declarerOf(project, path, "tsx") !== undefined;
    const program = ["node", ...(usesTsx ? ["--import", "tsx"] : []), "--test"];
    return {
      runner: "node:test",
      folder: home,
      program,
      select: BY_PATH.select,
      mustBeNamed: !/\.test\.[cm]?js$/.test(path),
    };
  }

  const claimed = RUNNERS.filter(({ claims }) => claims?.test(text));
  const runners = [claimed, RUNNERS.filter(({ isForBrowsers }) => !isForBrowsers)];
  // In a monorepo, a package may have the dependency while the settings are at the top.
  for (const candidates of runners) {
    for (const shows of [isSetUpIn, isDeclaredIn]) {
      for (const folder of foldersUpFrom(folderOf(path))) {
        const runner = candidates.find((each) => shows(project, folder, each));
        if (runner) return runOf(runner, folder, path, project);
      }
    }
  }
  const script = manifestIn(project, home).scripts.test;
  if (script === undefined || script.includes("no test specified")) return undefined;
  return { runner: "the test script", folder: home, program: [managerOf(project, path).name, "run", "test"] };
};

function isSetUpIn(project: TestedProject, folder: string, { name, settings, script }: Runner): boolean {
  const { scripts, jest } = manifestIn(project, folder);
  const filesNamed = (stem: string) => EXTENSIONS.map((extension) => `${stem}.${extension}`);
  return (
    settings.flatMap(filesNamed).some((file) => project.has(joinPath(folder, file))) ||
    Object.values(scripts).some((each) => script.test(each)) ||
    (name === "Jest" && jest !== undefined) ||
    (name === "Vitest" && /\btest\s*:\s*\{/.test(textIn(project, folder, ...filesNamed("vite.config"))))
  );
}

function isDeclaredIn(
  project: TestedProject,
  folder: string,
  { dependency }: Pick<Runner, "dependency">,
): boolean {
  const { dependencies, devDependencies } = manifestIn(project, folder);
  return dependency in dependencies || dependency in devDependencies;
}

function declarerOf(project: TestedProject, path: string, dependency: string): string | undefined {
  return foldersUpFrom(folderOf(path)).find((folder) => isDeclaredIn(project, folder, { dependency }));
}

function managerOf(project: TestedProject, path: string): typeof NPM {
  for (const folder of foldersUpFrom(folderOf(path))) {
    const { packageManager } = manifestIn(project, folder);
    const all = [...MANAGERS, NPM];
    const found =
      all.find(({ name }) => packageManager.startsWith(`${name}@`)) ??
      all.find(({ files }) => files.some((file) => project.has(joinPath(folder, file))));
    if (found) return found;
  }
  return NPM;
}

/** Whether nothing in a runner's settings, which may extend others, can make it take more files than it does by default. */
function keepsDefaults({ settings }: Runner, folder: string, project: TestedProject): boolean {
  const files = [...settings, "vite.config"].flatMap((stem) => EXTENSIONS.map((each) => `${stem}.${each}`));
  return !/\b(include\w*|testMatch|testRegex|projects|preset|mergeConfig|defineWorkspace)\b|["']\.\.?\/.*config/.test(
    textIn(project, folder, "package.json", ...files),
  );
}

function runOf(runner: Runner, folder: string, path: string, project: TestedProject): TestRun | undefined {
  const { name, select, selectFolders, anyFile } = runner;
  const manager = managerOf(project, path);
  const script = scriptFor(runner, folder, path, project);
  const isRefused =
    runner.collects?.test(path) === false && !script?.settings && keepsDefaults(runner, folder, project);
  if (isRefused && anyFile === undefined) return undefined;
  const extra = isRefused && anyFile ? [anyFile] : [];
  // Given no file, Mocha looks only at the top of `test`.
  const mustBeNamed =
    isRefused || (name === "Mocha" && !/^test\/[^/]+\.[cm]?js$/.test(pathFrom(folder, path)));
  if (script) {
    const once = /\b(react-scripts|craco) test/.test(script.text) ? "--watchAll=false" : runner.once;
    const isOnce = once === undefined || /\bvitest (--)?run\b/.test(script.text);
    const words = [manager.name, "run", script.name, ...(manager === NPM ? ["--"] : [])];
    return {
      runner: name,
      folder,
      program: [...words, ...(isOnce ? [] : [once]), ...extra],
      select,
      selectFolders,
      mustBeNamed,
    };
  }
  // From its second version on, Yarn gives a workspace only the programs that it declares itself.
  const isFromTop =
    manager.name === "yarn" &&
    foldersWith(project, path, ".yarnrc.yml").length > 0 &&
    !isDeclaredIn(project, folder, runner);
  const program = [...(isFromTop ? ["yarn", "run", "-T"] : manager.execute), ...runner.program, ...extra];
  return { runner: name, folder, program, select, selectFolders, mustBeNamed };
}

const SETTINGS_OPTION = /\s(?:--config[ =]|-c )["']?([^\s"']+)/;
const SUITE_KIND = /e2e|integration|unit|browser|component/;
const UNFIT_SCRIPT =
  /[;&|]|\b(watch|inspect|debug|ui|coverage|cov|update\w*)\b(?!=false)|--watchAll(?!=false)|\s-u\b/;

/** The script to go through, if the runner needs what it adds: an environment, a wrapper or other settings. */
function scriptFor(runner: Runner, folder: string, path: string, project: TestedProject) {
  const scripts = Object.entries(manifestIn(project, folder).scripts)
    .map(([name, text]) => ({ name, text, settings: SETTINGS_OPTION.exec(text)?.[1] }))
    .filter(({ name, text }) => runner.script.test(text) && !name.startsWith("-"))
    .filter(({ name, text }) =>
      name === "test" ? !/[;&|]|--watch(All)?(?![=\w])/.test(text) : !UNFIT_SCRIPT.test(`${name} ${text}`),
    );
  const isMeantForFile = (settings: string) => {
    const kind = SUITE_KIND.exec(stemOf(settings))?.[0];
    const home = folderOf(joinPath(folder, settings));
    return kind ? path.slice(folder.length).includes(kind) : home !== folder && isWithin(path, home);
  };
  const own = scripts.find(({ settings }) => settings !== undefined && isMeantForFile(settings));
  const usual =
    scripts.find(({ name }) => name === "test") ?? scripts.find(({ name }) => name === "test:unit");
  const addsSomething =
    usual &&
    (!usual.text.startsWith(runner.program[0]) ||
      /\s(--(config|env\w*|require|import)|-[cr])\b/.test(usual.text));
  return own ?? (addsSomething ? usual : undefined);
}
