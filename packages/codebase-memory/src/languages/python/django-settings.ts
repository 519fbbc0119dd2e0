// Many sites run their tests with other settings than `manage.py` chooses, and only their scripts and CI say so.
import { folderOf, isWithin, joinPath } from "../paths.js";
import type { TestedProject } from "../test-runner.js";

const SCRIPT =
  /(^|\/)((GNU)?[Mm]akefile|\.?[Jj]ustfile|Taskfile\.ya?ml|tox\.ini|package\.json|Pipfile|pyproject\.toml|(gulp|Grunt)file\.\w+|(noxfile|fabfile|tasks)\.py|[^/]+\.sh|(bin|scripts?)\/[\w-]+|\.gitlab-ci\.yml|\.travis\.yml|Jenkinsfile|\.circleci\/config\.yml|\.github\/workflows\/[^/]+\.ya?ml)$/;

/** The command, as a line of a shell or as a list of words, with the rest of that line or list. */
const RUNS_TESTS =
  /(?:manage\.py|django-admin|-m django|\$[({]?\w*MANAGE\w*[)}]?)(?:["'],\s*["']test["'][^\])]*|[ \t]+test\b(?:\\\r?\n|.)*)/g;
const OPTION = /--settings(?:=|["']?,?\s+)["']?([\w.]+)/;
const VARIABLE = /\bDJANGO_SETTINGS_MODULE["'\]]*\s*[:?]?[=:,]\s*["']?([\w.]+)/g;

const known = new WeakMap<TestedProject, Map<string, string[]>>();

/** The option that gives a site's tests their settings, if they need one. */
export function settingsOption(project: TestedProject, site: string): string[] {
  const sites = known.get(project) ?? new Map<string, string[]>();
  const option = sites.get(site) ?? findOption(project, site);
  known.set(project, sites.set(site, option));
  return option;
}

function findOption(project: TestedProject, site: string): string[] {
  const exists = (module: string) =>
    [".py", "/__init__.py"].some((end) => project.has(joinPath(site, module.replaceAll(".", "/") + end)));
  // A script for the developer's machine is preferred to one for CI, whose settings may need its services.
  const isForCi = (path: string) => Number(/^\.|Jenkinsfile/.test(path));
  const isNear = (path: string) =>
    isWithin(path, site) ||
    isWithin(site, folderOf(path).replace(/(^|\/)(\.\w+(\/workflows)?|bin|scripts?)$/, ""));
  const modules = [...project.paths]
    .filter((path) => SCRIPT.test(path) && isNear(path))
    .sort((a, b) => isForCi(a) - isForCi(b) || (a < b ? -1 : 1))
    .flatMap((path) => modulesIn(project.read(path) ?? ""))
    .filter(exists);
  const module = modules.find((each) => /test/.test(each)) ?? modules[0];
  const defaults = [...(project.read(joinPath(site, "manage.py")) ?? "").matchAll(VARIABLE)];
  return module === undefined || defaults.some(([, each]) => each === module) ? [] : [`--settings=${module}`];
}

function modulesIn(script: string): string[] {
  const text = script.replace(/^[ \t]*(#|\/\/).*/gm, "");
  const variables = [...text.matchAll(VARIABLE)];
  return [...text.matchAll(RUNS_TESTS)].flatMap(({ 0: command, index }) => {
    const start = text.lastIndexOf("\n", index) + 1;
    // A variable that stands before another command is set for that one alone.
    const inForce = variables.filter(
      (each) =>
        (start <= each.index && each.index < index) ||
        !/^["']?[ \t]+[\w./$]/.test(
          text.slice(each.index + each[0].length, each.index + each[0].length + 20),
        ),
    );
    const variable = inForce.findLast((each) => each.index < index) ?? inForce[0];
    return OPTION.exec(command)?.[1] ?? variable?.[1] ?? [];
  });
}
