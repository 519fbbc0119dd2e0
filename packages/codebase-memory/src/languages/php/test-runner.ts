import { joinPath, pathFrom } from "../paths.js";
import { BY_PATH, classesIn, foldersWith, textIn, type TestRunFinder } from "../test-runner.js";

export const findTestRun: TestRunFinder = (path, project) => {
  const [configured] = foldersWith(project, path, "phpunit.xml", "phpunit.xml.dist", "phpunit.dist.xml");
  const folder = configured ?? foldersWith(project, path, "composer.json")[0];
  if (folder === undefined) return undefined;
  const home =
    foldersWith(project, path, "composer.json").find((each) => each.length <= folder.length) ?? folder;
  const manifest = textIn(project, home, "composer.json");
  const programs = /"bin-dir"\s*:\s*"([\w./-]+)"/.exec(manifest)?.[1] ?? "vendor/bin";
  const installed = (name: string) => pathFrom(folder, joinPath(home, programs, name));

  if (/\bextends DuskTestCase\b/.test(project.read(path) ?? ""))
    return { runner: "Dusk", folder: home, program: ["php", "artisan", "dusk", pathFrom(home, path)] };
  if (manifest.includes('"pestphp/pest"'))
    return { runner: "Pest", folder, program: [installed("pest")], ...BY_PATH };
  if (configured === undefined && !manifest.includes("phpunit")) return undefined;
  const program = project.has(joinPath(folder, "bin/phpunit"))
    ? ["php", "bin/phpunit"]
    : [installed("phpunit")];
  // Without settings, PHPUnit must be told where the tests are.
  const suite = configured === undefined ? BY_PATH.select([pathFrom(folder, path).replace(/\/.*/, "")]) : [];
  return {
    runner: "PHPUnit",
    folder,
    program,
    selectAll: suite,
    select(paths) {
      if (paths.length === 1) return BY_PATH.select(paths);
      // Before version 10, PHPUnit takes one path and ignores the rest.
      const classes = paths.flatMap((each) => classesIn(project, joinPath(folder, each)));
      return ["--filter", `/\\b(${classes.join("|")})::/`, ...suite];
    },
  };
};
