import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { globMatcher } from "@amk/core/files";
import { projectPath, realPath } from "@amk/core/project";
import { parseJsonc, readProjectText } from "@amk/core/text";
import ignore from "ignore";
import { parse as parseToml } from "smol-toml";
import * as v from "valibot";

/** A tool that the project uses to make a package or an image from its working tree. */
export interface Packager {
  name: string;
  /** Whether it would take the file at this path from the root. */
  takes(file: string): boolean;
  /** How to keep these folders out. */
  fix(folders: readonly string[]): string;
}

export function packagersOf(root: string): Packager[] {
  const read: Read = (path) => {
    // Packagers follow links, but amk reads nothing outside the project.
    const real = projectPath(root, realPath(join(root, path)));
    const isFile = real !== undefined && existsSync(join(root, real)) && statSync(join(root, real)).isFile();
    return isFile ? readProjectText(root, real) : undefined;
  };
  return [...hatchling(read), ...vsce(read), ...npm(read), ...docker(read, readdirSync(root))];
}

type Read = (path: string) => string | undefined;

const texts = v.optional(v.array(v.string()));
const linesOf = (text = "") =>
  text
    .split(/\r?\n/)
    .map((line) => line.trim())
    .filter((line) => line !== "" && !line.startsWith("#"));
const matchesGlob = (path: string, glob: string) => globMatcher(glob.replace(/^\.\//, ""))(path);
const matchesGitRules = (path: string, rules: readonly string[]) =>
  ignore({ ignorecase: false }).add(rules).ignores(path);
const withFolders = (path: string): string[] => (path === "." ? [] : [path, ...withFolders(dirname(path))]);
const cleaned = (path: string) => posix.normalize(path).replace(/^\/|\/$/g, "");
const listed = (lines: readonly string[]) => [...new Set(lines)].join(", ");

/** A manifest that cannot be parsed builds no package, and is not amk's to report. */
function parsed<Schema extends v.GenericSchema>(
  schema: Schema,
  parse: (text: string) => unknown,
  text?: string,
) {
  try {
    return text === undefined ? undefined : v.parse(schema, parse(text));
  } catch {
    return undefined;
  }
}

const HatchFiles = v.object({
  include: texts,
  exclude: texts,
  artifacts: texts,
  packages: texts,
  "only-include": texts,
  "ignore-vcs": v.optional(v.boolean()),
});
const Hatch = v.object({
  build: v.optional(
    v.object({ ...HatchFiles.entries, targets: v.optional(v.object({ sdist: v.optional(HatchFiles) })) }),
  ),
});
const PyProject = v.object({
  "build-system": v.object({ "build-backend": v.literal("hatchling.build") }),
  tool: v.optional(v.object({ hatch: v.optional(Hatch) })),
});

/** An sdist has every file that the root's `.gitignore` does not list, unless the settings choose. */
function hatchling(read: Read): Packager[] {
  const project = parsed(PyProject, parseToml, read("pyproject.toml"));
  if (!project) return [];
  const build = parsed(Hatch, parseToml, read("hatch.toml"))?.build ?? project.tool?.hatch?.build;
  const settings = { ...build, ...build?.targets?.sdist };
  const {
    include = [],
    exclude = [],
    artifacts = [],
    packages = [],
    "only-include": only = packages,
  } = settings;
  const excluded = [".git", ...(settings["ignore-vcs"] ? [] : linesOf(read(".gitignore"))), ...exclude];
  return [
    {
      name: "hatchling's sdist",
      takes(file) {
        if (only.length > 0 && !only.some((path) => [".", ...withFolders(file)].includes(cleaned(path))))
          return false;
        const isIncluded = only.length > 0 || include.length === 0 || matchesGitRules(file, include);
        return matchesGitRules(file, artifacts) || (isIncluded && !matchesGitRules(file, excluded));
      },
      fix: () =>
        'Run "amk init" without --private, or add "/.agent" to exclude in [tool.hatch.build.targets.sdist], and see that no pattern in artifacts matches.',
    },
  ];
}

const Manifest = v.object({
  files: texts,
  private: v.optional(v.unknown()),
  engines: v.optional(v.object({ vscode: v.optional(v.string()) })),
});

/** It reads `.vscodeignore`, or else `files`, and no `.gitignore`. A line with `!` wins wherever it stands. */
function vsce(read: Read): Packager[] {
  const manifest = parsed(Manifest, parseJsonc, read("package.json"));
  if (manifest?.engines?.vscode === undefined) return [];
  const text = read(".vscodeignore");
  const usesFiles = text === undefined && manifest.files !== undefined;
  const rules = usesFiles ? ["**", ...(manifest.files ?? []).map((path) => `!${path}`)] : linesOf(text);
  const covers = (file: string, glob: string) =>
    matchesGlob(file, glob) || (!/\*[^/]*$/.test(glob) && matchesGlob(file, `${glob.replace(/\/$/, "")}/**`));
  return [
    {
      name: "vsce",
      takes: (file) =>
        rules.some((rule) => rule.startsWith("!") && covers(file, rule.slice(1))) ||
        ![".git", ...rules].some((rule) => !rule.startsWith("!") && covers(file, rule)),
      fix: () =>
        usesFiles
          ? 'Narrow "files" in package.json.'
          : 'Add .agent/** to .vscodeignore, and see that no line with "!" takes it back.',
    },
  ];
}

/** npm reads each folder's own `.gitignore`, whatever `files` and the root's `.npmignore` say, unless it has an `.npmignore`. */
function npm(read: Read): Packager[] {
  const manifest = parsed(Manifest, parseJsonc, read("package.json"));
  if (!manifest || manifest.private === true) return [];
  const { files } = manifest;
  const ignoredIn = (folder: string, file: string) =>
    matchesGitRules(
      posix.relative(folder, file),
      linesOf(read(`${folder}/.npmignore`) ?? read(`${folder}/.gitignore`)),
    );
  return [
    {
      name: "npm",
      takes(file) {
        if (file.startsWith(".git/")) return false;
        // Some versions of npm take a file that `files` names exactly, whatever ignores it.
        if (files?.some((path) => cleaned(path) === file)) return true;
        const isChosen = files
          ? matchesGitRules(
              file,
              files.map((path) => path.replace(/^\.\//, "/")),
            )
          : !ignoredIn(".", file);
        return isChosen && !withFolders(dirname(file)).some((folder) => ignoredIn(folder, file));
      },
      fix: (folders) =>
        `Put a single * in each .gitignore and .npmignore of ${listed(folders)}, and name none of their files in package.json.`,
    },
  ];
}

const DOCKERFILE = /^(?:(?:Docker|Container)file(?:\.[\w-]+)?|[\w.-]+\.Dockerfile)$/i;

/** An image has what a `COPY` names, less what `.dockerignore` lists. Its patterns start at the root, and the last match wins. */
function docker(read: Read, names: readonly string[]): Packager[] {
  const dockerfiles = names.filter((name) => DOCKERFILE.test(name) && !name.endsWith(".dockerignore"));
  return dockerfiles.map((name) => {
    const candidates = [`${name}.dockerignore`, ...(/^Container/i.test(name) ? [".containerignore"] : [])];
    const ignoreFile = candidates.find((each) => names.includes(each)) ?? ".dockerignore";
    const rules = linesOf(read(ignoreFile));
    const sources = copiedBy(read(name) ?? "");
    const covers = (file: string, glob: string) =>
      withFolders(file).some((path) => matchesGlob(path, cleaned(glob)));
    return {
      name: `An image from ${name}`,
      takes(file) {
        const last = rules.findLast((rule) => covers(file, rule.replace(/^!\s*/, "")));
        const isCopied = sources.some(
          (source) => [".", ""].includes(cleaned(source)) || covers(file, source),
        );
        return isCopied && (last === undefined || last.startsWith("!"));
      },
      fix: (folders) =>
        `Add ${listed(folders.map((folder) => folder.split("/", 2).join("/")))} to the end of ${ignoreFile}.`,
    };
  });
}

/** The sources of each `COPY` and `ADD` that reads the build's context, and not another stage. */
function copiedBy(dockerfile: string): string[] {
  return linesOf(dockerfile.replace(/\\[ \t]*\r?\n/g, " ")).flatMap((line) => {
    const [instruction = "", ...words] = line.split(/[\s[\],"]+/).filter(Boolean);
    if (!/^(?:COPY|ADD)$/i.test(instruction) || words.some((word) => word.startsWith("--from="))) return [];
    return words.filter((word) => !word.startsWith("--")).slice(0, -1);
  });
}
