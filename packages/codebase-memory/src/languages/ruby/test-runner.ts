import { joinPath, pathFrom } from "../paths.js";
import { BY_PATH, foldersWith, type TestRunFinder } from "../test-runner.js";

export const findTestRun: TestRunFinder = (path, project) => {
  const [folder = ""] = foldersWith(project, path, ".rspec", "Gemfile", "gems.rb");
  const has = (file: string) => project.has(joinPath(folder, file));
  const bundler = foldersWith(project, path, "Gemfile", "gems.rb").length > 0 ? ["bundle", "exec"] : [];

  if (path.endsWith("_spec.rb") || /^RSpec\.describe\b/m.test(project.read(path) ?? "")) {
    const program = has("bin/rspec") ? ["bin/rspec"] : [...bundler, "rspec"];
    const mustBeNamed = !/^spec\/.*_spec\.rb$/.test(pathFrom(folder, path));
    return { runner: "RSpec", folder, program, ...BY_PATH, mustBeNamed };
  }
  if (!/_test\.rb$|(^|\/)test_[^/]*\.rb$/.test(path)) return undefined;
  if (has("bin/rails")) {
    // Rails leaves out system tests unless it is asked for them.
    const mustBeNamed = !/^test\/(?!system\/).*_test\.rb$/.test(pathFrom(folder, path));
    return { runner: "Rails", folder, program: ["bin/rails", "test"], ...BY_PATH, mustBeNamed };
  }
  // Ruby runs only one file, so each gets a command of its own.
  const file = `./${pathFrom(folder, path)}`;
  return { runner: "Minitest", folder, program: [...bundler, "ruby", "-Ilib", "-Itest", file] };
};
