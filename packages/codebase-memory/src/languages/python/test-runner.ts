import { pytestFilesIn } from "@amk/core/source";
import { fileNameOf, foldersUpFrom, folderOf, isWithin, joinPath } from "../paths.js";
import { BY_PATH, foldersWith, textIn, type TestRunFinder, type TestedProject } from "../test-runner.js";
import { settingsOption } from "./django-settings.js";

const SETTINGS = ["pytest.ini", ".pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"];
const MANIFESTS = [...SETTINGS, "setup.py", "Pipfile", "manage.py"];
const MANAGERS = { "uv.lock": "uv", "poetry.lock": "poetry", "pdm.lock": "pdm", Pipfile: "pipenv" };

const asModules = (paths: readonly string[]) =>
  paths.map((path) => path.replace(/(\/__init__)?\.py$/, "").replaceAll("/", "."));

/** pytest refuses a path that has a bracket, so the folder above it is named. */
const forPytest = (paths: readonly string[]) =>
  BY_PATH.select([...new Set(paths.map((path) => path.replace(/\/?[^/]*\[.*/s, "") || "."))]);

export const findTestRun: TestRunFinder = (path, project) => {
  const text = project.read(path) ?? "";
  // A runner collects nothing from a script whose checks have other names.
  if (!/^\s*(async\s+)?def test|^class \w+\(|^class Test/m.test(text) && !usesPytest(project, path))
    return undefined;
  const python = [...managerOf(project, path), "python"];
  const [folder = ""] = foldersWith(project, path, ...MANIFESTS);
  // unittest's discovery looks only in packages.
  const isDiscovered =
    /(^|\/)test\w*\.py$/.test(path) && project.has(joinPath(folderOf(path), "__init__.py"));

  if (!/^(import|from) pytest\b/m.test(text) && !usesPytest(project, path)) {
    const [site] = foldersWith(project, path, "manage.py");
    if (site !== undefined) {
      const program = [...python, "manage.py", "test", ...settingsOption(project, site)];
      return {
        runner: "Django",
        folder: site,
        program,
        select: asModules,
        selectFolders: asModules,
        mustBeNamed: !isDiscovered,
      };
    }
    if (/^(import|from) unittest\b/m.test(text) && !/^(async )?def test/m.test(text))
      return {
        runner: "unittest",
        folder,
        program: [...python, "-m", "unittest"],
        select: BY_PATH.select,
        mustBeNamed: !isDiscovered,
      };
  }
  const settings = textIn(project, folder, ...SETTINGS);
  // With `-m`, the folder's own packages can be imported without being installed.
  return {
    runner: "pytest",
    folder,
    program: [...python, "-m", "pytest", ...(isDeselected(text, settings) ? ["-m", ""] : [])],
    select: forPytest,
    selectFolders: forPytest,
    mustBeNamed: !isFoundByPytest(path, settings),
  };
};

function isFoundByPytest(path: string, settings: string): boolean {
  const given = pytestFilesIn(settings);
  const names = (given.length > 0 ? given : ["test_*.py", "*_test.py"]).map((name) =>
    name.replace(/[^\w*/]/g, "\\$&").replace(/\*+/g, "[^/]*"),
  );
  const ignored = [...settings.matchAll(/--ignore[= ](?:\.\/)?([\w./-]*\w)/g)];
  return (
    new RegExp(`(^|/)(${names.join("|")})$`).test(path) &&
    !ignored.some(([, each]) => `/${path}/`.includes(`/${each}/`))
  );
}

/** Whether the settings leave out a mark that the file has, as `-m "not e2e"` does even for a file that is named. */
function isDeselected(text: string, settings: string): boolean {
  const [, marks = ""] = /(?<![\w-])-m[\s"',\\]*(not [\w ]+)/.exec(settings) ?? [];
  return [...marks.matchAll(/\bnot (\w+)/g)].some(([, mark]) =>
    new RegExp(`\\bmark\\.${mark}\\b`).test(text),
  );
}

function managerOf(project: TestedProject, path: string): string[] {
  const [folder] = foldersWith(project, path, ...Object.keys(MANAGERS));
  const found = Object.entries(MANAGERS).find(([file]) => foldersWith(project, path, file)[0] === folder);
  return folder !== undefined && found ? [found[1], "run"] : [];
}

function usesPytest(project: TestedProject, path: string): boolean {
  if (foldersWith(project, path, "conftest.py", "pytest.ini").length > 0) return true;
  const requirements = [...project.paths].filter(
    (each) => /requirements.*\.(txt|in)$/.test(each) && isWithin(path, homeOfRequirements(each)),
  );
  return [
    ...foldersUpFrom(folderOf(path)).map((folder) => textIn(project, folder, ...MANIFESTS)),
    ...requirements.map((each) => project.read(each) ?? ""),
  ].some((text) => /\bpytest\b/.test(text));
}

function homeOfRequirements(path: string): string {
  const folder = folderOf(path);
  return fileNameOf(folder) === "requirements" ? folderOf(folder) : folder;
}
