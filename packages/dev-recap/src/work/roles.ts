import { dialectOf } from "@amk/core/source";

/** In the order that a reader takes them. */
export const ROLES = ["source", "test", "config", "docs", "other"] as const;
export type Role = (typeof ROLES)[number];

const DOCS = /\.(mdx?|rst|adoc|txt)$|(^|\/)(LICEN[CS]E|NOTICE|README|CHANGELOG)$/i;
const CONFIG =
  /\.(jsonc?|ya?ml|toml|ini|cfg|xml|properties|gradle|mod|\w+proj)$|(^|\/)(\.[^/]+|\w+file|requirements[^/]*\.txt)$/;

/** The role of a file that is not a test. */
export function roleOf(path: string): Role {
  if (CONFIG.test(path)) return "config";
  if (dialectOf(path)) return "source";
  return DOCS.test(path) ? "docs" : "other";
}

/** Nobody writes tests for what is in these. `com/example/` is a Java package, and no example. */
const SIDE_FOLDER =
  /(^|\/)(?<!\b(?:com|org|net|io)\/)(_?examples?|samples?|demos?|(?:__)?(?:fixtures?|mocks)(?:__)?|bench(?:es|marks?)?|evals?)\//i;
/** Under a source folder, these names are parts of the product. */
const TOOLING_FOLDER = /^(?:(?!(?:src|lib|app)\/)[^/]+\/)*?(?:scripts?|build|docs?)\//;
const SIDE_NAME = /\.(config|bench|stories)\.[cm]?[jt]sx?$|(^|\/)(setup\.py|noxfile\.py|build\.rs)$/;

/** Whether it stands beside the product: an example, a fixture, a benchmark, a script or a part of the build. */
export function isAuxiliary(path: string): boolean {
  return SIDE_FOLDER.test(path) || TOOLING_FOLDER.test(path) || SIDE_NAME.test(path);
}
