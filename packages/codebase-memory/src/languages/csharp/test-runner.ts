import { folderOf, isWithin, joinPath, pathFrom } from "../paths.js";
import { asArgument, classesIn, foldersWith, type TestRunFinder } from "../test-runner.js";

export const findTestRun: TestRunFinder = (path, project) => {
  const [manifest] = [...project.paths]
    .filter((each) => each.endsWith(".csproj") && isWithin(path, folderOf(each)))
    .sort((a, b) => folderOf(b).length - folderOf(a).length);
  if (manifest === undefined) return undefined;
  // The `global.json` above the current folder chooses the SDK.
  const [folder = ""] = foldersWith(project, manifest, "global.json");
  const filterOf = (file: string) =>
    classesIn(project, joinPath(folder, file)).map((name) => `FullyQualifiedName~${name}`);
  return {
    runner: "dotnet test",
    folder,
    program: ["dotnet", "test", asArgument(pathFrom(folder, manifest))],
    select: (paths) => ["--filter", paths.flatMap(filterOf).join("|")],
  };
};
