import { joinPath } from "../paths.js";
import { foldersWith, textIn, type TestRunFinder } from "../test-runner.js";

export const findTestRun: TestRunFinder = (path, project) => {
  const [folder] = foldersWith(project, path, "Cargo.toml");
  if (folder === undefined) return undefined;
  const manifest = textIn(project, folder, "Cargo.toml");
  const has = (file: string) => project.has(joinPath(folder, file));

  function targetsOf(file: string): string[] {
    if (/^(examples|benches)\//.test(file)) return [`--${file.split("/")[0]}`];
    if (file.startsWith("src/")) {
      const hasLibrary = has("src/lib.rs") || /^\[lib\]/m.test(manifest);
      if (!hasLibrary || /^src\/(main\.rs|bin\/)/.test(file)) return ["--bins"];
      // A module beside both may belong to either.
      return file !== "src/lib.rs" && has("src/main.rs") ? ["--lib", "--bins"] : ["--lib"];
    }
    const [, name, inner] = /^tests\/([^/]+?)(?:\.rs$|(\/))/.exec(file) ?? [];
    const isTarget = name !== undefined && (!inner || has(`tests/${name}/main.rs`));
    // The manifest can give a target any name and any root.
    return isTarget && !/^\[\[test\]\]|^autotests\b/m.test(manifest) ? [`--test=${name}`] : ["--tests"];
  }
  return {
    runner: "Cargo",
    folder,
    program: ["cargo", "test"],
    select: (paths) => [...new Set(paths.flatMap(targetsOf))],
  };
};
