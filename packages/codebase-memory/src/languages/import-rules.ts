// What a framework or a build tool adds to a language's own rules for imports.
import type { Project } from "./description.js";

export interface ImportRules {
  /** Matches the paths of the files that configure it. */
  files: RegExp;
  read(path: string, project: Project): ImportSettings;
}

export interface ImportSettings {
  /** The folder whose files the aliases apply to. */
  folder: string;
  aliases?: readonly Alias[];
  autoImports?: readonly AutoImports[];
}

export interface Alias {
  /** Where a specifier leads, in the order to try, or `undefined` if the alias does not match it. */
  targetsOf(specifier: string): readonly Target[] | undefined;
  /** It holds only while tests run. */
  isForTests?: boolean;
  /** A specifier that names no file under it keeps its ordinary meaning, as with a folder that is searched. */
  isOptional?: boolean;
}

/** A path in the project, which may lack its extension; another specifier; or a module that the tool provides. */
export type Target = { path: string } | { specifier: string } | "external";

/** The names that a tool imports for each file in a folder. */
export interface AutoImports {
  folder: string;
  /** The files whose every export is imported. */
  files: string[];
  /** Each name, with a file and the name of its export. They come before `files`. */
  names: [name: string, path: string, exported: string][];
}

/** The settings of each configuration in a project, with those of inner folders first. */
export function readImportSettings(project: Project, rules: readonly ImportRules[]): ImportSettings[] {
  const paths = rules.length > 0 ? [...project.paths] : [];
  return rules
    .flatMap((each) => paths.filter((path) => each.files.test(path)).map((path) => each.read(path, project)))
    .filter(({ aliases = [], autoImports = [] }) => aliases.length + autoImports.length > 0)
    .sort((a, b) => b.folder.length - a.folder.length);
}
