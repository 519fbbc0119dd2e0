// Which test files a file serves without being imported: a manifest, a runner's settings, or a file that those name.
import { holdsTests } from "@amk/core/source";
import { FAMILIES } from "../languages/catalog.js";
import { folderOf, foldersUpFrom, joinPath } from "../languages/paths.js";
import type { TestSettings } from "../languages/test-runner.js";
import { memoize } from "./memoize.js";
import type { FileRow, Model } from "./model.js";
import { textFile } from "./text/text-file.js";

const SETUP_OPTION =
  /\b(?:setupFiles\w*|global(?:Setup|Teardown)|supportFile|require)["']?\s*:\s*(?:\[[^\]]*\]|.*)|--(?:require|import)[ =]\S+/g;

type Kind = TestSettings["kind"];

const RULES = FAMILIES.flatMap(({ id, testSettings = [] }) =>
  testSettings.map((each) => ({
    ...each,
    family: id,
    pattern: new RegExp(`(?<=^|/)(${each.files.source})$`),
  })),
);

/** Most files meet no rule, which one pattern tells much sooner. */
const ANY_RULE = new RegExp(`(?:^|/)(?:${RULES.map(({ files }) => files.source).join("|")})$`);

export function isSettingsOfKind(path: string, kind: Kind): boolean {
  return ANY_RULE.test(path) && RULES.some((rule) => rule.kind === kind && rule.pattern.test(path));
}

export const listedPaths = memoize((model) => new Set(model.listing.files.map(({ path }) => path)));

/** The modules that a runner is told to load first, each with the settings that say so. */
const setupFiles = memoize((model) => {
  return [...listedPaths(model)]
    .filter((path) => isSettingsOfKind(path, "runner"))
    .flatMap((settings) =>
      (textFile(model, settings).text.match(SETUP_OPTION) ?? [])
        .flatMap((option) => option.replaceAll("<rootDir>", ".").match(/[\w./-]*[./][\w./-]+/g) ?? [])
        .map((name) => ({ settings, module: withoutExtension(joinPath(folderOf(settings), name)) })),
    );
});

const withoutExtension = (path: string) => path.replace(/\.[cm]?[jt]sx?$/, "");

export function settingsThatLoad(model: Model, path: string): string[] {
  return setupFiles(model).flatMap(({ settings, module }) =>
    module === withoutExtension(path) ? settings : [],
  );
}

const suitesIn = memoize((model, folder: string, reach: "folder" | "tree") =>
  model.files
    .under(folder)
    .filter(({ isTest, path }) => isTest && (reach === "tree" || folderOf(path) === folder))
    .filter(({ path }) => holdsTests(path, () => textFile(model, path).text)),
);

/** The file need no longer exist. */
export function testsSetUpBy(
  model: Model,
  path: string,
  counts: (kind: Kind) => boolean = (kind) => kind !== "routes",
): FileRow[] {
  const meeting = [path, ...settingsThatLoad(model, path)].filter((each) => ANY_RULE.test(each));
  return meeting.flatMap((settings) =>
    RULES.flatMap(({ family, pattern, beside, kind }) => {
      const start = counts(kind) ? settings.search(pattern) : -1;
      if (start < 0) return [];
      const folder = beside
        ? foldersUpFrom(folderOf(settings)).find((each) => listedPaths(model).has(joinPath(each, beside)))
        : settings.slice(0, Math.max(0, start - 1));
      if (folder === undefined) return [];
      const served = suitesIn(model, folder, kind === "data" ? "folder" : "tree");
      return served.filter((file) => file.path !== path && file.family === family);
    }),
  );
}
