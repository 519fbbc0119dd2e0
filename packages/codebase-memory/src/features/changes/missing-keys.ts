// The translation keys that a change uses or adds, and that the files of translations lack.
import type { MissingKey } from "@amk/core";
import type { FileDiff } from "@amk/core/changes";
import { groupBy } from "../../model/lists.js";
import { memoize } from "../../model/memoize.js";
import type { Model } from "../../model/model.js";
import { COMMENT_LINE, PROSE_FILE } from "../../model/project-text.js";
import { isTestAt } from "../../model/tests.js";
import { isMainLocale, localeFileAt, localeRank, type LocaleFile } from "../../model/text/locales.js";
import { partsOf, searchText } from "../../model/text/search.js";
import { textFile } from "../../model/text/text-file.js";
import type { LoggedCommit } from "../history/log.js";
import { habitsOf } from "./habits.js";
import { keysAskedIn, keysDefinedIn } from "./locale-keys.js";

/** A translation is kept in step if it had this share of the keys, and has mostly changed with the main language. */
const IN_STEP = { keys: 0.98, commits: 0.7 };
const VARIANT = /_(zero|one|two|few|many|other|plural|male|female|\d+)$/;

export function missingKeys(
  model: Model,
  files: readonly FileDiff[],
  commits: readonly LoggedCommit[],
): MissingKey[] {
  const changed = new Set(files.map(({ path }) => path));
  return files
    .filter(({ path, status }) => status !== "removed" && !PROSE_FILE.test(path) && !isTestAt(model, path))
    .filter(({ status, before }) => status === "added" || before !== undefined)
    .flatMap((file) =>
      localeFileAt(file.path) ? untranslated(model, file, commits) : undefinedKeys(model, file, changed),
    );
}

/** The files of each set, with the main language first. */
const localeSets = memoize((model) => {
  const files = model.listing.files.flatMap(({ path }) => localeFileAt(path) ?? []);
  const byRank = (a: LocaleFile, b: LocaleFile) => localeRank(a.path) - localeRank(b.path);
  return [...groupBy(files, ({ set }) => set).values()].map((set) =>
    set.sort(byRank).map(({ path }) => path),
  );
});

const keysOf = memoize((model, path: string) => keysDefinedIn(textFile(model, path).text));

/** Code may leave out a key's first parts, which a namespace or a scope gives, so each ending counts. */
const endingsOf = memoize((model, path: string) => {
  const names = (localeFileAt(path)?.set ?? "")
    .replace(/\.\w+$/, "")
    .split("/")
    .filter(Boolean)
    .slice(-1);
  const endings = new Set<string>();
  for (const key of keysOf(model, path).keys()) {
    const parts = [...names, ...key.split(".")];
    for (const at of parts.keys()) {
      const ending = parts.slice(at).join(".");
      endings.add(ending).add(ending.replace(VARIANT, ""));
    }
  }
  return endings;
});

function undefinedKeys(
  model: Model,
  { path, before = "" }: FileDiff,
  changed: ReadonlySet<string>,
): MissingKey[] {
  const file = textFile(model, path);
  const asked = model.files.at(path)?.isGenerated ? new Map<string, number[]>() : keysAskedIn(file.text);
  if (asked.size === 0) return [];
  const former = keysAskedIn(before);
  const fresh = [...asked].filter(([key]) => !former.has(key));
  const mains = fresh.length > 0 ? localeSets(model).flatMap(([main]) => main ?? []) : [];
  const plain = (key: string) => key.replace(/^\.|^[\w-]+::?/, "");
  // A set may lack the main language, which is then kept in another folder.
  const written = mains.some(isMainLocale) ? mains.filter(isMainLocale) : mains;
  const homesOf = (key: string) => written.filter((main) => endingsOf(model, main).has(plain(key)));

  // If the file's other keys are not found either, its translations are somewhere that is not read here.
  const homes = [...former.keys()].map(homesOf).filter(({ length }) => length > 0);
  if (mains.length === 0 || homes.length < former.size / 2) return [];
  const inUse = [...asked.keys()].flatMap(homesOf);

  return fresh.flatMap(([key, offsets]) => {
    const line = offsets
      .map((each) => file.lineAt(each))
      .find((each) => !COMMENT_LINE.test(file.lineText(each)));
    if (line === undefined || homesOf(key).length > 0) return [];
    const parts = plain(key).split(".");
    const parents = parts.slice(1).map((_, at) => parts.slice(0, -1 - at).join("."));
    const [home] = [...parents.flatMap(homesOf), ...inUse];
    // With nothing to show that this is a translation, it must look like a key. A library's keys are used elsewhere too.
    if (home === undefined && parts.length === 1 && partsOf(key).length === 1) return [];
    const sought = parents.some((each) => homesOf(each).length > 0)
      ? key
      : (parents.at(-1) ?? key).concat(parents.length > 0 ? "." : "");
    const isEstablished = searchText(model, { texts: [sought] }).matches.some(
      ({ file: other, offset }) =>
        !changed.has(other.path) &&
        !other.isTest &&
        /["'`]/.test(other.text.charAt(offset - 1)) &&
        other.source,
    );
    // A file on one line, or with keys side by side, is not read key by key.
    const isUnread = (main: string) =>
      new RegExp(`[{,][ \\t]*["']?${parts.at(-1)}["']?\\s*[:=]`).test(textFile(model, main).text);
    if (isEstablished || mains.some(isUnread)) return [];
    const nearest = written.toSorted((a, b) => sharedStart(b, path) - sharedStart(a, path));
    return { key, path, line, missingFrom: home === undefined ? nearest.slice(0, 1) : [home] };
  });
}

function sharedStart(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

function untranslated(
  model: Model,
  { path, before }: FileDiff,
  commits: readonly LoggedCommit[],
): MissingKey[] {
  const [, ...others] = localeSets(model).find(([main]) => main === path) ?? [];
  if (before === undefined || others.length === 0) return [];
  // Modules such as `messages/db.ts` and `messages/ws.ts` only seem to be named after languages.
  if (!isMainLocale(path) && model.files.at(path)) return [];
  const habits = habitsOf(path, commits);
  const usual = others.filter((other) => !habits || (habits.get(other) ?? 0) >= IN_STEP.commits);
  if (usual.length === 0) return [];

  // Rails puts the language above every key, Flutter describes a key under `@key`, and plural forms differ.
  const comparable = (file: string, keys: ReadonlyMap<string, number>) => {
    const root = `${localeFileAt(file)?.language}.`;
    const own = [...keys].filter(([key]) => !key.startsWith("@") && `${key}.` !== root);
    const bare = (key: string) => (key.startsWith(root) ? key.slice(root.length) : key).replace(VARIANT, "");
    return new Map(own.map(([key, line]) => [bare(key), line]));
  };
  const former = comparable(path, keysDefinedIn(before));
  const added = [...comparable(path, keysOf(model, path))].filter(([key]) => !former.has(key));
  const inStep = (added.length > 0 ? usual : [])
    .map((other) => ({ other, keys: comparable(other, keysOf(model, other)) }))
    .filter(
      ({ keys }) => [...former.keys()].filter((key) => keys.has(key)).length >= IN_STEP.keys * former.size,
    );
  return added
    .filter(([key], at) => !added[at + 1]?.[0].startsWith(`${key}.`))
    .flatMap(([key, line]) => {
      const missingFrom = inStep.filter(({ keys }) => !keys.has(key)).map(({ other }) => other);
      return missingFrom.length > 0 ? { key, path, line, missingFrom } : [];
    });
}
