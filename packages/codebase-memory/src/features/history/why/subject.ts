// What `why` follows through history, and how it is found across one commit.
import { extensionOf } from "../../../languages/catalog.js";
import { wordsIn } from "../../../model/project-text.js";
import type { FileEdit } from "../commits.js";
import type { Part, Version, Versions } from "./versions.js";

/** The subject, in one version of a file. */
export interface Sighting {
  version: Version;
  part: Part;
}

export interface Subject {
  /** Finds it in another version of its file. With `isThorough`, it may have another name there. */
  findIn(known: Sighting, other: Version, isThorough: boolean): Promise<Sighting | undefined>;
  /** Finds it among what these edits took out of other files. */
  findAmong(known: Sighting, edits: readonly FileEdit[]): Promise<Sighting | undefined>;
}

/** Finds the subject on the other side of a commit, where its own file has the contents `blob`, if it exists. */
export async function follow(
  subject: Subject,
  versions: Versions,
  known: Sighting,
  blob: string | undefined,
  readEdits: () => Promise<FileEdit[]>,
): Promise<Sighting | "unreadable" | undefined> {
  const findIn = async (path: string, id: string) => {
    const version = await versions.read(path, id);
    return version ? subject.findIn(known, version, true) : "unreadable";
  };
  const { path } = known.version;
  const inPlace = blob && (await findIn(path, blob));
  if (inPlace) return inPlace;

  const edits = await readEdits();
  const own = edits.find((edit) => edit.path === path);
  const renamed = own?.was && own.before && (await findIn(own.was, own.before));
  if (renamed) return renamed;
  return subject.findAmong(
    known,
    edits.filter((edit) => edit !== own && edit.before),
  );
}

export function linesOf({ version, part }: Sighting): string[] {
  return version.text.split("\n", part.endLine).slice(part.startLine - 1);
}

/** The same text has another fingerprint under another grammar, as after a file's extension changed. */
export function hasSameGrammar(one: Version, other: Version): boolean {
  return extensionOf(one.path) === extensionOf(other.path);
}

export function hasSameCode(one: Sighting, other: Sighting): boolean {
  if (one.part.fingerprint === other.part.fingerprint) return true;
  return !hasSameGrammar(one.version, other.version) && linesOf(one).join("\n") === linesOf(other).join("\n");
}

/** From 0 to 1: the share of their words that two texts have in common, repeats included. */
export function likeness(one: string, other: string): number {
  const [words, otherWords] = [wordsIn(one), wordsIn(other)];
  const left = new Map<string, number>();
  for (const word of words) left.set(word, (left.get(word) ?? 0) + 1);
  let shared = 0;
  for (const word of otherWords) {
    const count = left.get(word) ?? 0;
    if (count > 0) shared++;
    left.set(word, count - 1);
  }
  return (2 * shared) / (words.length + otherWords.length || 1);
}

/** The first of the items that score highest, if that is above zero. */
export function best<Item>(items: readonly Item[], scoreOf: (item: Item) => number): Item | undefined {
  const scored = items.map((item) => ({ item, score: scoreOf(item) })).filter(({ score }) => score > 0);
  return scored.sort((a, b) => b.score - a.score)[0]?.item;
}
