// The versions of the project's dependencies and runtimes, by the names that people call them.
import { PINS, LIBRARY_PINS, KNOWN_AS } from "../../../frameworks/toolchains.js";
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
