import { folderOf } from "../paths.js";
import { foldersWith, type TestRunFinder } from "../test-runner.js";
import { ownTagsOf } from "./platforms.js";

export const findTestRun: TestRunFinder = (path, project) => {
  const [folder] = foldersWith(project, path, "go.mod");
  if (folder === undefined || !path.endsWith("_test.go") || /(^|\/)testdata\//.test(path)) return undefined;
  const [preamble = ""] = (project.read(path) ?? "").split(/^package /m);
  const tags = ownTagsOf(preamble);
  return {
    runner: "go test",
    folder,
    program: ["go", "test", ...(tags.length > 0 ? ["-tags", tags.join(",")] : [])],
    select: (paths) => [...new Set(paths.map(folderOf))].map((each) => (each === "" ? "." : `./${each}`)),
    selectFolders: (folders) => folders.map((each) => `./${each}/...`),
    selectAll: ["./..."],
  };
};
