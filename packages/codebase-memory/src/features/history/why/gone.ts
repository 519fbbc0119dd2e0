// Finds the change that removed a symbol, a file or a word.
import { wordPattern } from "@amk/core/anchors";

import { lastPartOf, splitSymbolArgument } from "../../../model/lookup.js";
import { readEdits, type FileEdit } from "../commits.js";
import { visibleAmong } from "../visible.js";
import { literalPath } from "./log-stream.js";
import type { Reading } from "./reading.js";
import { follow, type Sighting, type Subject } from "./subject.js";
import { SymbolSubject } from "./symbol-subject.js";
import { FileSubject, lineSighting, lineSubject } from "./text-subjects.js";
import { uncommittedEdits } from "./uncommitted.js";
import type { Version, Versions } from "./versions.js";

export interface Removal {
  subject: Subject;
  /** The subject just before it went. */
  last: Sighting;
  /** What it became, if it was renamed or moved. */
  successor: Sighting | undefined;
  /** `undefined` if the removal is not committed. */
  commit: { id: string; time: number } | undefined;
  parent: string;
}

/** One file, in a change that may be the removal. */
interface Candidate extends Pick<Removal, "commit" | "parent"> {
  edit: FileEdit;
  edits(): Promise<FileEdit[]>;
}

/** A word that was no symbol is given up on as one after this many more files have lost it. */
const MAX_FILES_AFTER_WORD = 40;

export async function removalOfFile(root: string, reading: Reading, projectPath: string) {
  const { versions } = reading;
  const path = versions.pathFromTop(projectPath);
  // It may be given from another folder, and so be the end of a path.
  const isNamed = (each: string) => each === path || each.endsWith(`/${projectPath}`);
  const anywhere = [`:(glob)**/${projectPath.replace(/[*?[\\]/g, "\\$&")}`];
  for await (const candidate of candidates(root, reading, [
    "--diff-filter=D",
    "--",
    literalPath(path),
    ...anywhere,
  ])) {
    const { path: now, was = now, before = "", after } = candidate.edit;
    const version = isNamed(was) && (!after || was !== now) && (await versions.read(was, before));
    if (!version) continue;
    const subject = new FileSubject(versions);
    return removal(versions, candidate, subject, await subject.sightingOf(version));
  }
  return undefined;
}

/** With `orWord`, a name that no symbol had is followed as the line that it stood on. */
export async function removalOfName(root: string, reading: Reading, argument: string, orWord: boolean) {
  const { versions } = reading;
  const { path: place, name: qualified } = splitSymbolArgument(argument);
  const name = lastPartOf(qualified);
  const count = (version: Version | undefined, word: string) =>
    version?.text.match(wordPattern(word))?.length ?? 0;
  const isInPlace = (path: string) => place === undefined || `/${path}/`.includes(`/${place}/`);
  const named = async (version: Version | undefined) => {
    // A module's name may stand before the symbol's.
    const module = version?.path.replace(/\.\w+$/, "").replaceAll("/", ".") ?? "";
    const homes = [module, module.replace(/\.[^.]*$/, "")];
    return (await versions.symbolsOf(version)).filter(({ qualifiedName }) =>
      homes.some((home) => `.${home}.${qualifiedName}`.endsWith(`.${qualified}`)),
    );
  };

  let asWord: Removal | undefined;
  let filesLeft = MAX_FILES_AFTER_WORD;
  const scope = place?.includes("/") ? literalPath(versions.pathFromTop(place)) : ".";
  // A member that was moved to another owner leaves the count of its own name the same.
  const search = qualified === name ? `-S${name}` : `-G${name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}`;
  for await (const candidate of candidates(root, reading, [search, "--", scope])) {
    const { path, was = path, before = "", after } = candidate.edit;
    const version = isInPlace(was) ? await versions.read(was, before) : undefined;
    if (!version || count(version, name) === 0) continue;
    const later = after ? await versions.read(path, after) : undefined;
    if (after && !later) continue;
    if (qualified === name && was === path && count(later, name) >= count(version, name)) continue;

    const [part] = await named(version);
    const remains = part && isInPlace(path) && (await named(later)).length > 0;
    if (part && !remains) return removal(versions, candidate, new SymbolSubject(versions), { version, part });
    if (asWord && --filesLeft === 0) break;
    if (orWord && !asWord && count(version, qualified) > count(later, qualified)) {
      const line = version.text.split("\n").findIndex((each) => wordPattern(qualified).test(each)) + 1;
      asWord = {
        ...candidate,
        subject: lineSubject,
        last: lineSighting(version, line),
        successor: undefined,
      };
    }
  }
  return asWord;
}

async function removal(
  versions: Versions,
  candidate: Candidate,
  subject: Subject,
  last: Sighting,
): Promise<Removal> {
  const { edit, commit, parent } = candidate;
  // Following it through the change turned round finds what it became.
  const reversed = async () =>
    (await candidate.edits()).map(({ path, was, before, after }) => ({
      path: was ?? path,
      was: was && path,
      before: after,
      after: before,
    }));
  const found = await follow(subject, versions, last, edit.was ? undefined : edit.after, reversed);
  const successor = typeof found === "object" && found !== last ? found : undefined;
  return { subject, last, successor, commit, parent };
}

/** The uncommitted changes, and then the commits that `selection` picks. Files that rules hide are left out. */
async function* candidates(root: string, reading: Reading, selection: string[]): AsyncGenerator<Candidate> {
  const { repository, versions } = reading;
  const isVisible = async ({ path, was = path, before }: FileEdit) => {
    return before && (await visibleAmong(root, [versions.projectPath(was)])).size > 0;
  };

  const onDisk = await uncommittedEdits(repository);
  for (const edit of onDisk) {
    if (reading.isOutOfTime) return;
    if (await isVisible(edit))
      yield { edit, edits: async () => onDisk, commit: undefined, parent: repository.head };
  }

  for await (const { id, time, parents, path, before, after } of reading.search(selection)) {
    if (reading.isOutOfTime) return;
    const [parent = "", edit] = [parents[0], { path, before: before[0], after }];
    if (await isVisible(edit))
      yield { edit, edits: () => readEdits(repository, id, parent), commit: { id, time }, parent };
  }
}
