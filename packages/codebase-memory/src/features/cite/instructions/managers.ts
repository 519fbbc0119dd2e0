// Checks that the package manager or build tool which a document names is the project's.
import { foldersUpFrom, folderOf, joinPath } from "../../../languages/paths.js";
import { RIGHT, wrong } from "../verdict.js";
import type { Claim } from "./claim.js";
import type { Command } from "./commands.js";
import type { Passage } from "./passages.js";
import { stanceOn } from "./stance.js";
import type { Workspace } from "./workspace.js";

/** Tools of which a project uses one, each with the files that show it. */
const RIVALS: readonly Record<string, string[]>[] = [
  {
    npm: ["package-lock.json", "npm-shrinkwrap.json"],
    pnpm: ["pnpm-lock.yaml", "pnpm-workspace.yaml"],
    yarn: ["yarn.lock"],
    bun: ["bun.lock", "bun.lockb"],
  },
  { uv: ["uv.lock"], poetry: ["poetry.lock"], pipenv: ["Pipfile"], pdm: ["pdm.lock"] },
  {
    maven: ["pom.xml"],
    gradle: ["build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"],
  },
];

const TOOLS = RIVALS.flatMap((rivals) => Object.keys(rivals)).join("|");
const IN_PROSE = new RegExp(
  String.raw`(?:\b(?:uses?|using|managed (?:with|by)|built with)|(?:package|dependency) manage(?:r|ment)(?: is)?|build (?:tool|system))[\s:*|\x60]+(${TOOLS})(?![\w/-]|\.\w| (?:registry|packages?|publish|link|pack)\b)`,
  "gi",
);
/** Commands that act on this project's dependencies or tasks, and not on the machine or a registry. */
const ON_PROJECT =
  /^(?:(?:npm|pnpm|yarn|bun) (?:(?:install|i|ci)(?: -\S+)*$|run [\w:-]+(?: |$)|(?:dev|start|lint|add)\b)|(?:npm|pnpm|yarn) (?:test|build)\b|(?:uv|poetry|pipenv|pdm) (?:sync|install|add|lock|shell)\b|(?:poetry|pipenv|pdm) run |(?:\.\/)?(?:mvnw?|gradlew?) )/;

const toolOf = (program: string) =>
  /mvn/.test(program) ? "maven" : /gradle/.test(program) ? "gradle" : program;

/** A wrong tool is reported once, where it is first named. */
export function checkManagers(
  workspace: Workspace,
  passages: readonly Passage[],
  commands: readonly Command[],
  home: string,
): Claim[] {
  const mentions = [
    ...passages.flatMap((passage) =>
      [...(passage.block ? [] : passage.text.matchAll(IN_PROSE))].map(([, text = ""]) => ({
        passage,
        text,
        tool: text.toLowerCase(),
        folder: home,
      })),
    ),
    ...commands
      .filter(
        ({ words }) =>
          ON_PROJECT.test(words.join(" ")) && !words.some((word) => /^(-g|--global|--prefix.*)$/.test(word)),
      )
      .map(({ passage, text, words, folder }) => ({ passage, text, tool: toolOf(words[0] ?? ""), folder })),
  ]
    .filter(({ passage, text }) => stanceOn(passage, text) !== "denied")
    .sort((a, b) => a.passage.at - b.passage.at);

  const claims = new Map<string, Claim>();
  for (const { passage, text, tool, folder } of mentions) {
    const rivals = RIVALS.find((each) => tool in each) ?? {};
    const signs = foldersUpFrom(folder)
      .map((each) => signsIn(workspace, each, rivals))
      .find((each) => each.size > 0);
    if (!signs || claims.has(tool)) continue;
    const claim = { citation: text, line: passage.at };
    const [[actual, sign] = []] = signs;
    // A part of the project may have a tool of its own, and a line may offer several.
    const isUsedApart = () =>
      workspace
        .named(/^(package\.json|pyproject\.toml|pom\.xml|build\.gradle(\.kts)?)$/)
        .map(folderOf)
        .some(
          (each) =>
            each !== "" &&
            !/(^|\/)(examples?|fixtures?|templates?|tests?)\//.test(`${each}/`) &&
            signsIn(workspace, each, rivals).has(tool),
        );
    const isAlternative = [...signs.keys()].some(
      (each) => new RegExp(`\\b${each}\\b`, "i").test(passage.text) && /\bor\b/.test(passage.text),
    );
    if (signs.has(tool)) claims.set(tool, { ...claim, ...RIGHT });
    else if (!isAlternative && !isUsedApart())
      claims.set(tool, { ...claim, ...wrong(`the project uses ${actual}, as ${sign} shows`) });
  }
  return [...claims.values()];
}

/** The tools that a folder shows signs of, each with one such file. */
function signsIn(
  workspace: Workspace,
  folder: string,
  rivals: Record<string, string[]>,
): Map<string, string> {
  const manifest = joinPath(folder, "package.json");
  const declared = workspace.readJson(manifest)?.packageManager?.replace(/@.*/, "");
  if (declared !== undefined && Object.hasOwn(rivals, declared)) return new Map([[declared, manifest]]);

  const pyproject = joinPath(folder, "pyproject.toml");
  return new Map(
    Object.entries(rivals).flatMap(([tool, files]) => {
      const file = files.find((name) => workspace.has(folder, name));
      if (file) return [[tool, joinPath(folder, file)]];
      return workspace.read(pyproject).includes(`[tool.${tool}`) ? [[tool, pyproject]] : [];
    }),
  );
}
