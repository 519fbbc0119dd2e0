// The subjects that are no symbol: a whole file, and a line that lies outside every symbol.
import { Hasher } from "../../../syntax/hasher.js";
import type { FileEdit } from "../commits.js";
import { best, hasSameGrammar, likeness, type Sighting, type Subject } from "./subject.js";
import { ON_DISK, type Part, type Version, type Versions } from "./versions.js";

const MAX_FILES_READ = 200;
const FILE_LIKENESS = 0.7;
const LINE_LIKENESS = 0.5;

const NAMELESS = { name: "", qualifiedName: "" };

export class FileSubject implements Subject {
  constructor(private readonly versions: Versions) {}

  async sightingOf(version: Version): Promise<Sighting> {
    const lines = version.text.split("\n");
    const whole = { ...NAMELESS, kind: "file", startLine: 1, endLine: lines.length };
    const [parsed] = await this.versions.remembering(version, "", async () => {
      const fingerprint = (await this.versions.parse(version, { asWhole: true }))?.fingerprint;
      return fingerprint === undefined ? [] : [{ ...whole, fingerprint }];
    });
    // Indentation may have a meaning in a file that amk does not parse.
    const plain = () => lines.flatMap((line) => line.trimEnd() || []).join("\n");
    const fingerprint = parsed?.fingerprint ?? (version.text ? new Hasher().text(plain()).hex : version.blob);
    return { version, part: { ...whole, fingerprint } };
  }

  async findIn(known: Sighting, other: Version): Promise<Sighting> {
    const isSame = other.text === known.version.text && (other.text !== "" || known.version.blob === ON_DISK);
    return isSame && hasSameGrammar(other, known.version)
      ? { version: other, part: known.part }
      : this.sightingOf(other);
  }

  /** git finds no rename of a file that is not yet staged, or that was also reformatted. */
  async findAmong(known: Sighting, edits: readonly FileEdit[]): Promise<Sighting | undefined> {
    const removed: Version[] = [];
    for (const { path, before = "" } of edits.filter(({ after }) => !after).slice(0, MAX_FILES_READ)) {
      const version = await this.versions.read(path, before);
      if (version) removed.push(version);
    }
    const found = best(removed, ({ text }) => likeness(text, known.version.text) - FILE_LIKENESS);
    return found && this.findIn(known, found);
  }
}

const squeezed = (line: string) => line.replace(/\s+/g, "").replaceAll("'", '"').replace(/[,;]$/, "");

export function lineSighting(version: Version, line: number): Sighting {
  const fingerprint = squeezed(version.text.split("\n")[line - 1] ?? "");
  const part: Part = { ...NAMELESS, kind: "line", startLine: line, endLine: line, fingerprint };
  return { version, part };
}

export const lineSubject: Subject = {
  async findIn({ version, part }, other) {
    const [written, otherWritten] = [version.text.split("\n"), other.text.split("\n")];
    const [lines, otherLines] = [written.map(squeezed), otherWritten.map(squeezed)];
    const at = part.startLine - 1;
    const copiesIn = (all: string[]) =>
      all.flatMap((line, index) => (line === part.fingerprint ? index : []));
    const [copies, otherCopies] = [copiesIn(lines), copiesIn(otherLines)];
    const sharedNeighbours = (index: number) =>
      [-2, -1, 1, 2].filter((step) => lines[at + step] === otherLines[index + step]).length;

    const kept = new Set(lines);
    const lost = otherLines.flatMap((line, index) => (kept.has(line) ? [] : index));
    const found =
      copies.length === otherCopies.length
        ? otherCopies[copies.indexOf(at)]
        : (best(
            otherCopies,
            (index) => sharedNeighbours(index) - (copies.length > otherCopies.length ? 2 : -1),
          ) ??
          best(lost, (index) => {
            const alike = likeness(written[at] ?? "", otherWritten[index] ?? "");
            return alike >= LINE_LIKENESS ? alike + sharedNeighbours(index) / 4 : 0;
          }));
    return found === undefined ? undefined : lineSighting(other, found + 1);
  },
  findAmong: async () => undefined,
};
