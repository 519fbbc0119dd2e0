// The forms in which tools write an alias.
import type { Alias, Target } from "../../import-rules.js";
import { joinPath } from "../../paths.js";
import type { ConfigFile } from "./config-file.js";
import { ROOT, listOf, stringsOf, tableOf, type Pattern, type Setting } from "./values.js";

/** What a specifier becomes under a replacement, or `undefined` if it does not match. */
type Rewrite = (specifier: string, replacement: string) => string | undefined;

/** Reads a table of aliases, or a list of `{ find, replacement }`. Relative paths start at `base`. */
export function aliasesIn(setting: Setting, config: ConfigFile, base = config.folder): Alias[] {
  const pairs = Array.isArray(setting)
    ? setting
        .map(tableOf)
        .map((each) => [each.get("find") ?? each.get("name"), each.get("replacement") ?? each.get("alias")])
    : [...tableOf(setting)];
  return pairs.flatMap(([key, to]) => {
    if (typeof key === "string")
      return aliasOf(key.startsWith("^") ? byPattern({ source: key }) : byName(key), to, config, base);
    return key && "source" in key ? aliasOf(byPattern(key), to, config, base) : [];
  });
}

/** An alias whose replacement cannot be read still matches, so that its imports are not taken for a dependency's. */
export function aliasOf(rewrite: Rewrite, to: Setting, config: ConfigFile, base = config.folder): Alias {
  return {
    targetsOf: (specifier) =>
      rewrite(specifier, "") === undefined
        ? undefined
        : to === false
          ? ["external"]
          : stringsOf(to).flatMap((each) => targetsAt(rewrite(specifier, each) ?? "", config, base)),
  };
}

/** Each folder is searched for any specifier, as `node_modules` is. */
export function searchedFolders(
  folders: readonly Setting[],
  config: ConfigFile,
  base = config.folder,
): Alias[] {
  return stringsOf(folders.flatMap(listOf))
    .filter((folder) => !folder.includes("node_modules"))
    .flatMap((folder) => config.pathOf(folder, base) ?? [])
    .map((folder) => ({
      targetsOf: (specifier) => [{ path: joinPath(folder, specifier) }],
      isOptional: true,
    }));
}

/** `name` matches itself and what is below it, `name$` only itself, and `name/*` and `name/` only what is below. */
export function byName(key: string): Rewrite {
  const name = key.replace(/(?<=.)(\$|\*)$/, "");
  return (specifier, replacement) => {
    const rest = specifier.slice(name.length);
    const mayGoOn = !key.endsWith("$") || key === "$" ? rest.startsWith("/") || /[/*]$/.test(key) : false;
    if (!specifier.startsWith(name) || (rest !== "" && !mayGoOn)) return undefined;
    if (replacement.includes("*")) return replacement.split("*").join(rest);
    return rest === "" ? replacement : `${replacement.replace(/\/$/, "")}/${rest.replace(/^\//, "")}`;
  };
}

const MAX_REPEATS = 3;
const MAX_SPECIFIER = 200;

/** With `isWhole`, the replacement stands for the whole specifier, and not only for the part that matches. */
export function byPattern({ source }: Pattern, { isWhole = false } = {}): Rewrite {
  const pattern = compile(source);
  return (specifier, written) => {
    const match = specifier.length <= MAX_SPECIFIER ? pattern?.exec(specifier) : undefined;
    if (!match) return undefined;
    const replacement = written.replace(/[$\\](\d)/g, (_, group: string) => match[Number(group)] ?? "");
    if (isWhole) return replacement;
    // `resolve` drops the slash at the end of a folder.
    const gap = match[0].endsWith("/") && !replacement.endsWith("/") && replacement !== "" ? "/" : "";
    return (
      specifier.slice(0, match.index) + replacement + gap + specifier.slice(match.index + match[0].length)
    );
  };
}

/** A repository must not be able to stall amk, so a pattern that could backtrack for long matches nothing. */
function compile(source: string): RegExp | undefined {
  const marks = source.replace(/\\./g, "x");
  const count = (pattern: RegExp) => marks.match(pattern)?.length ?? 0;
  const repeats = count(/[*+{]/g) + Number(!source.startsWith("^"));
  if (/\)[*+{]/.test(marks) || repeats > MAX_REPEATS || count(/[?(]/g) > 8) return undefined;
  try {
    return new RegExp(source);
  } catch {
    return undefined;
  }
}

function targetsAt(written: string, config: ConfigFile, base: string): Target[] {
  if (/(^|\/)node_modules(\/|$)|^[a-z]+:/.test(written)) return ["external"];
  const path = config.pathOf(written, base);
  const asPath = path === undefined ? [] : [{ path }];
  // `src/lib` is a folder to some tools and a package to others.
  return written.startsWith(ROOT) || /^[./]/.test(written) ? asPath : [...asPath, { specifier: written }];
}

/** The modules that a tool provides itself. */
export function virtualModules(pattern: RegExp): Alias {
  return { targetsOf: (specifier) => (pattern.test(specifier) ? ["external"] : undefined) };
}
