// The versions of the project's dependencies and runtimes, by the names that people call them.
import { dependencyReader } from "@amk/core/manifests";
import { fileNameOf } from "../../../languages/paths.js";
import { groupBy } from "../../../model/lists.js";
import type { Workspace } from "./workspace.js";

export interface Declared {
  name: string;
  /** A version or a range. */
  version?: string;
  path: string;
  /** It is a language or a tool that the project asks its users to have, and not one that it installs. */
  isRuntime?: boolean;
}

/** Other files that declare versions. Each match has the groups `version`, and `name` unless the row gives it. */
const PINS: readonly [file: RegExp, pattern: RegExp, name?: string][] = [
  [/^\.(nvmrc|node-version)$/, /^v?(?<version>\d[\d.]*)/g, "node"],
  [/^\.python-version$/, /^(?<version>\d[\d.]*)/gm, "python"],
  [/^\.ruby-version$/, /(?<version>\d[\d.]*)/g, "ruby"],
  [/^\.tool-versions$/, /^(?<name>\w+) +(?<version>\d[\d.]*)/gm],
  [/^package\.json$/, /"(?<name>node)": *"(?<version>[\d^~>][^"]*)"/g],
  [/^package\.json$/, /"packageManager": *"(?<name>\w+)@(?<version>[\d.]+)/g],
  [/^pyproject\.toml$/, /^(?:requires-)?python *= *["'](?<version>[^"']+)/gm, "python"],
  [/^go\.mod$/, /^go (?<version>[\d.]+)/gm, "go"],
  [/^composer\.json$/, /"(?<name>php)": *"(?<version>[^"]+)"/g],
  [/^pom\.xml$/, /<(?:java\.version|maven\.compiler\.(?:release|source))>(?:1\.)?(?<version>\d+)/g, "java"],
  [/\.gradle(\.kts)?$/, /(?:JavaLanguageVersion\.of\(|jvmToolchain\()(?<version>\d+)/g, "java"],
  [/\.(csproj|props)$/, /<TargetFramework>net(?<version>\d+\.\d+)/g, ".net"],
];
const LIBRARY_PINS: typeof PINS = [
  [/^pubspec\.yaml$/, /^ {2}(?!sdk|flutter:)(?<name>\w+): *["']?(?<version>[\d^>][^"'#\n]*)/gm],
  [/^pnpm-workspace\.yaml$/, /^ +["']?(?<name>[@\w./-]+)["']?: *["']?(?<version>[\d^~][^"'#\n]*)/gm],
  [/^pom\.xml$/, /spring-boot-starter-parent<\/artifactId>\s*<version>(?<version>[\d.]+)/g, "spring-boot"],
  [/\.gradle(\.kts)?$/, /org\.springframework\.boot["']\)? version ["'](?<version>[\d.]+)/g, "spring-boot"],
];

/** What a package is known as, where that is not its name. */
const KNOWN_AS = new Map([
  ["ai", "aisdk"],
  ["tailwindcss", "tailwind"],
  ["golang", "go"],
  ["@sveltejs/kit", "sveltekit"],
  ["@tanstack/react-query", "reactquery"],
  ["@mui/material", "mui"],
  ["drizzle-orm", "drizzle"],
  ["flutter_riverpod", "riverpod"],
]);

/** "Next.js", "NextJS" and `next` have one key. */
export const keyOf = (name: string): string =>
  name
    .toLowerCase()
    .replace(/(?<=\w{3})\.?js$/, "")
    .replace(/(?<=.)[\s._-]/g, "");

function keysOf(name: string): string[] {
  // As in `@angular/core`, `laravel/framework` and `github.com/labstack/echo/v4`.
  const [, owner] = /^@?([\w-]+)\/(?:core|framework|client|test)$/.exec(name) ?? [];
  const [, module] = /^\w+\.\w+\/.*?([\w-]+)(?:\/v\d+)?$/.exec(name) ?? [];
  return [...new Set([name, owner, module, KNOWN_AS.get(name)].flatMap((each) => (each ? keyOf(each) : [])))];
}

export class Dependencies {
  readonly #all: Declared[];
  readonly #byKey: Map<string, { declared: Declared }[]>;

  constructor(workspace: Workspace) {
    const pinned = (pins: typeof PINS, isRuntime: boolean) =>
      pins.flatMap(([file, pattern, name]) =>
        workspace.named(file).flatMap((path) =>
          [...workspace.read(path).matchAll(pattern)].map(({ groups = {} }) => ({
            name: name ?? groups.name ?? "",
            version: groups.version?.trim(),
            path,
            isRuntime,
          })),
        ),
      );
    this.#all = [
      ...[...workspace.paths].flatMap((path) => declaredIn(workspace, path)),
      ...pinned(LIBRARY_PINS, false),
      ...pinned(PINS, true),
    ];
    const keyed = this.#all.flatMap((declared) => keysOf(declared.name).map((key) => ({ key, declared })));
    this.#byKey = groupBy(keyed, ({ key }) => key);
  }

  called(name: string): Declared[] {
    return this.#byKey.get(keyOf(name))?.map(({ declared }) => declared) ?? [];
  }

  /** Whether a program or a variable's prefix is named after a dependency, as `playwright` is after `@playwright/test`. */
  mayProvide(word: string): boolean {
    const wanted = word.toLowerCase();
    return this.#all.some(({ name }) => {
      const lower = name.toLowerCase();
      return (
        fileNameOf(lower) === wanted ||
        lower.replace(/^@/, "").split(/[/:_-]/)[0] === wanted ||
        lower === `${wanted}-cli`
      );
    });
  }
}

function declaredIn(workspace: Workspace, path: string): Declared[] {
  try {
    const read = dependencyReader(path);
    return read
      ? read(workspace.read(path)).flatMap(({ name, version, isLocal }) =>
          isLocal ? [] : { name, version, path },
        )
      : [];
  } catch {
    // "amk coverage" reports a manifest that cannot be parsed.
    return [];
  }
}
