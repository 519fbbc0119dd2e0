import { joinPath, pathFrom } from "../paths.js";
import {
  classesIn,
  foldersWith,
  textIn,
  type TestRun,
  type TestRunFinder,
  type TestedProject,
} from "../test-runner.js";

const GRADLE_BUILDS = ["build.gradle", "build.gradle.kts"];
const GRADLE_SETTINGS = ["settings.gradle", "settings.gradle.kts"];

export const findTestRun: TestRunFinder = (path, project) => {
  const [pom] = foldersWith(project, path, "pom.xml");
  const [gradle] = foldersWith(project, path, ...GRADLE_BUILDS, ...GRADLE_SETTINGS);
  if (pom !== undefined && pom.length >= (gradle?.length ?? 0)) return maven(path, project, pom);
  // Only a build script says which task runs a source set of another name.
  const isUnnamed = /(^|\/)src\/(it|e2e|\w+-tests?)\//.test(path);
  return gradle === undefined || isUnnamed ? undefined : gradleRun(path, project, gradle);
};

/** The project's own wrapper, which pins the tool's version, or else the installed tool. */
function launcher(
  project: TestedProject,
  path: string,
  folder: string,
  wrapper: string,
  tool: string,
): string {
  const home = foldersWith(project, path, wrapper).find((each) => each.length <= folder.length);
  return home === undefined ? tool : `${pathFrom(folder, home) || "."}/${wrapper}`;
}

function maven(path: string, project: TestedProject, module: string): TestRun {
  const poms = foldersWith(project, path, "pom.xml");
  const pomIn = (folder: string) => textIn(project, folder, "pom.xml");
  // A module is built from the top, so that it finds the modules that it depends on.
  const folder = poms.reduce((inner, outer) => {
    const modules = [...pomIn(outer).matchAll(/<module>\s*([^<]+?)(?:\/pom\.xml)?\s*<\/module>/g)];
    return modules.some(([, each = ""]) => joinPath(outer, each) === inner) ? outer : inner;
  });
  const isIntegration =
    /(IT|ITCase)\.\w+$|\/IT[A-Z]\w*\.\w+$/.test(path) &&
    poms.some((each) => pomIn(each).includes("failsafe"));
  const isModule = folder !== module;
  const program = [
    launcher(project, path, folder, "mvnw", "mvn"),
    isIntegration ? "verify" : "test",
    ...(isModule ? ["-pl", pathFrom(folder, module), "-am"] : []),
  ];
  const mayFindNone = (plugin: string) => `-D${plugin}.failIfNoSpecifiedTests=false`;
  return {
    runner: "Maven",
    folder,
    program,
    mustBeNamed: !isIntegration && !/\/Test[^/]*$|(Tests?|TestCase)\.\w+$/.test(path),
    select(paths) {
      const classes = paths.flatMap((each) => classesIn(project, joinPath(folder, each))).join(",");
      if (!isIntegration) return [`-Dtest=${classes}`, ...(isModule ? [mayFindNone("surefire")] : [])];
      return [`-Dit.test=${classes}`, "-Dtest=none", mayFindNone("surefire"), mayFindNone("failsafe")];
    },
  };
}

function gradleRun(path: string, project: TestedProject, nearest: string): TestRun {
  const [folder = nearest] = foldersWith(project, path, ...GRADLE_SETTINGS);
  const [, module = nearest, sourceSet = "test"] = /^(.*?)(?:^|\/)src\/(\w*[tT]est)\//.exec(path) ?? [];
  const isAndroid =
    project.has(joinPath(module, "src/main/AndroidManifest.xml")) ||
    /^android\s*\{/m.test(textIn(project, module, ...GRADLE_BUILDS));
  const tasks: Record<string, string> = {
    test: isAndroid ? "testDebugUnitTest" : "test",
    androidUnitTest: "testDebugUnitTest",
    androidTest: "connectedAndroidTest",
    commonTest: "allTests",
  };
  const task = tasks[sourceSet] ?? sourceSet;
  // Settings can give a project any name, so it is chosen by its folder.
  const target = module === folder ? [`:${task}`] : ["-p", pathFrom(folder, module), task];
  const select = (paths: readonly string[]) =>
    paths.flatMap((each) => classesIn(project, joinPath(folder, each))).flatMap((name) => ["--tests", name]);
  return {
    runner: "Gradle",
    folder,
    program: [launcher(project, path, folder, "gradlew", "gradle"), ...target],
    select: /^(connected|all)/.test(task) ? undefined : select,
  };
}
