import { wordPattern } from "@amk/core/anchors";
import { languageOf } from "../../../languages/catalog.js";
import { fileNameOf } from "../../../languages/paths.js";
import { groupBy } from "../../../model/lists.js";
import { wordsIn } from "../../../model/project-text.js";
import { ownerNameOf } from "../../../model/symbols.js";
import type { FileEdit } from "../commits.js";
import { excerptOf, indentOf } from "./excerpt.js";
import { best, hasSameGrammar, likeness, linesOf, type Sighting, type Subject } from "./subject.js";
import { Verbatim } from "./verbatim.js";
import type { Part, Version, Versions } from "./versions.js";

/** Branches that are read in turn each have their own text of the symbol. */
const REMEMBERED_TEXTS = 8;
const MAX_FILES_READ = 500;
const MAX_FILES_PARSED = 4;
/** With fewer words, the same code is common among symbols that have nothing to do with each other. */
const TELLING_WORDS = 12;
const LIKENESS_WITH_NAME = 0.4;
const LIKENESS_WITHOUT_NAME = 0.7;

export class SymbolSubject implements Subject {
  /** Set once a version was passed over because it does not parse. */
  hasSkippedVersions = false;
  #texts: Verbatim[] = [];
  /** By path: whether an excerpt gave the symbol exactly as the whole file did. */
  readonly #excerptsServe = new Map<string, boolean>();

  constructor(private readonly versions: Versions) {}

  async findIn(known: Sighting, other: Version, isThorough: boolean): Promise<Sighting | undefined> {
    if (other.text === known.version.text && hasSameGrammar(other, known.version))
      return { version: other, part: known.part };
    if (this.#texts.length === 0) this.#remember(known);
    for (const text of this.#texts) {
      const found = text.findIn(other);
      if (found) return found;
    }
    if (!isThorough && !other.text.includes(known.part.name)) return undefined;

    const namesakes = await this.#namesakes(known, other);
    const [only] = namesakes;
    // An overload's namesake may be another overload.
    const isPlain =
      only?.kind === known.part.kind && namesakes.length === 1 && !(await this.#isOverload(known, only));
    const found = isPlain ? { version: other, part: only } : await this.#match(known, known.version, other);
    if (found) return this.#remember(found);

    const parsed = await this.versions.parse(other);
    const isBroken = parsed ? parsed.brokenAt !== undefined : other.text.trim() !== "";
    const header = headerOf(known);
    if (!isBroken || !header || !other.text.includes(header)) return undefined;
    this.hasSkippedVersions = true;
    return known;
  }

  async findAmong(known: Sighting, edits: readonly FileEdit[]): Promise<Sighting | undefined> {
    const { path } = known.version;
    const family = languageOf(path)?.family;
    const promise = (edit: FileEdit) =>
      Number(!edit.after) + 2 * Number(fileNameOf(edit.was ?? edit.path) === fileNameOf(path));
    const related = edits
      .filter((edit) => edit.before !== edit.after && languageOf(edit.was ?? edit.path)?.family === family)
      .sort((a, b) => promise(b) - promise(a));

    const name = wordPattern(known.part.name);
    const lines = linesOf(known)
      .map((line) => line.trim())
      .filter((line) => wordsIn(line).length > 1);
    const candidates: { before: Version; after: Version | undefined; lost: number }[] = [];
    for (const edit of related.slice(0, MAX_FILES_READ)) {
      const before = await this.versions.read(edit.was ?? edit.path, edit.before ?? "");
      const held = lines.filter((line) => before?.text.includes(line));
      const mentions = before?.text.match(name)?.length ?? 0;
      if (!before || (held.length === 0 && mentions === 0)) continue;
      const after = edit.after ? await this.versions.read(edit.path, edit.after) : undefined;
      const lostLines = held.filter((line) => !after?.text.includes(line)).length / (lines.length || 1);
      const lostName = mentions > (after?.text.match(name)?.length ?? 0);
      if (lostName || lostLines > 0.3)
        candidates.push({ before, after, lost: lostLines + Number(lostName) / 2 });
    }

    for (const { before, after } of candidates.sort((a, b) => b.lost - a.lost).slice(0, MAX_FILES_PARSED)) {
      const found = await this.#match(known, after, before);
      if (found) return this.#remember(found);
    }
    return undefined;
  }

  #remember(sighting: Sighting): Sighting {
    this.#texts = [new Verbatim(sighting), ...this.#texts].slice(0, REMEMBERED_TEXTS);
    return sighting;
  }

  /** The symbols of a version that have the known one's qualified name. */
  #namesakes(known: Sighting, version: Version): Promise<Part[]> {
    const { qualifiedName } = known.part;
    return this.versions.remembering(version, qualifiedName, async () => {
      const only = (await this.#mayUseExcerpt(known, version)) && (await this.#inExcerpt(known, version));
      if (only) return [only];
      return (await this.versions.symbolsOf(version)).filter((each) => each.qualifiedName === qualifiedName);
    });
  }

  async #mayUseExcerpt(known: Sighting, other: Version): Promise<boolean> {
    const { version, part } = known;
    // What a value or a type means can depend on the lines around it.
    if (version.path !== other.path || !["function", "method", "class"].includes(part.kind)) return false;
    let serves = this.#excerptsServe.get(version.path);
    if (serves === undefined) {
      const found = await this.#inExcerpt(known, version);
      serves =
        found?.fingerprint === part.fingerprint &&
        found.startLine === part.startLine &&
        found.endLine === part.endLine;
      this.#excerptsServe.set(version.path, serves);
    }
    return serves;
  }

  /** `undefined` unless the excerpt parses without a fault, and has one such symbol. */
  async #inExcerpt(known: Sighting, version: Version): Promise<Part | undefined> {
    const { name, qualifiedName, kind } = known.part;
    const excerpt = excerptOf(version, name, indentOf(headerOf(known) ?? ""));
    const parsed = excerpt && (await this.versions.parse(excerpt));
    if (!parsed || parsed.brokenAt !== undefined) return undefined;
    const [only, other] = parsed.symbols.filter((each) => each.qualifiedName === qualifiedName);
    return only?.kind === kind && !other ? only : undefined;
  }

  async #isOverload(known: Sighting, namesake: Part): Promise<boolean> {
    const { version, part } = known;
    if (namesake.fingerprint === part.fingerprint) return false;
    // A second declaration would have the name at the same depth, and without one there is no need to parse.
    const indent = indentOf(headerOf(known) ?? "");
    const headers = version.text
      .split("\n")
      .filter((line) => line.includes(part.name) && indentOf(line) === indent);
    return headers.length > 1 && (await this.#namesakes(known, version)).length > 1;
  }

  /** The symbol of `source` that is most like the known one, among those that `remainder` does not account for. */
  async #match(
    known: Sighting,
    remainder: Version | undefined,
    source: Version,
  ): Promise<Sighting | undefined> {
    const isInPlace = remainder === known.version;
    const [sourceSymbols, remaining] = [
      await this.versions.symbolsOf(source),
      await this.versions.symbolsOf(remainder),
    ];
    // Its text may have been found again under an owner of another name, so its line says which symbol it is.
    const isKnown = ({ name, startLine }: Part) =>
      name === known.part.name && startLine === known.part.startLine;
    const part = (isInPlace ? remaining.find(isKnown) : undefined) ?? known.part;
    const text = linesOf(known).join("\n");
    const isTelling = wordsIn(text).length >= TELLING_WORDS;
    const overload =
      isInPlace && closestOverload({ version: known.version, part }, remaining, source, sourceSymbols);
    if (overload) return { version: source, part: overload };
    const gone = unclaimed(
      sourceSymbols,
      remaining.filter((each) => each !== part),
    );

    const scoreOf = (candidate: Part) => {
      const hasName = candidate.name === part.name;
      if (sortOf(candidate) !== sortOf(part) && !hasName) return 0;
      const isSame = candidate.fingerprint === part.fingerprint;
      const written = linesOf({ version: source, part: candidate }).join("\n");
      const alike = isSame
        ? 1
        : likeness(
            text,
            written.replace(wordPattern(candidate.name), () => part.name),
          );

      const hasOwner = ownerNameOf(candidate) === ownerNameOf(part);
      if (hasName) {
        // A short member that leaves a type which remains is more likely another one.
        const ownerRemains = remaining.some(({ qualifiedName }) => qualifiedName === ownerNameOf(candidate));
        const isUnrelated = !isTelling && !hasOwner && ownerRemains;
        return alike >= LIKENESS_WITH_NAME && !isUnrelated ? 1 + alike + Number(hasOwner) / 2 : 0;
      }
      if (isTelling) return alike >= LIKENESS_WITHOUT_NAME ? alike + Number(isSame) : 0;
      const hasPlace = () =>
        previousName(sourceSymbols, candidate, gone) ===
        previousName(remaining, part, unclaimed(remaining, sourceSymbols));
      return isSame &&
        isInPlace &&
        hasOwner &&
        candidate.kind === part.kind &&
        (part.endLine > part.startLine || hasPlace())
        ? 1
        : 0;
    };
    const found = best(gone, scoreOf);
    return found && { version: source, part: found };
  }
}

/** A function can become a method or a constant that holds one, and a class an interface, and still be the same code. */
function sortOf({ kind }: Part): string {
  return ["class", "interface", "type", "enum", "struct", "namespace"].includes(kind) ? "type" : "value";
}

function headerOf(sighting: Sighting): string | undefined {
  return linesOf(sighting).find((line) => line.includes(sighting.part.name));
}

/** The namesake in `source` that is most like the known symbol, unless it is more like another of that name. */
function closestOverload(
  known: Sighting,
  siblings: readonly Part[],
  source: Version,
  candidates: readonly Part[],
) {
  const isNamesake = ({ qualifiedName }: Part) => qualifiedName === known.part.qualifiedName;
  const alike = (part: Part, candidate: Part) =>
    part.fingerprint === candidate.fingerprint
      ? 3
      : 1 +
        likeness(
          linesOf({ ...known, part }).join("\n"),
          linesOf({ version: source, part: candidate }).join("\n"),
        );
  return best(candidates.filter(isNamesake), (candidate) => {
    const own = alike(known.part, candidate);
    return siblings.some((each) => isNamesake(each) && alike(each, candidate) > own) ? 0 : own;
  });
}

/** The symbols that have no counterpart among `others`. Those with the same code are paired off first. */
function unclaimed(symbols: readonly Part[], others: readonly Part[]): Part[] {
  let [left, unpaired] = [[...symbols], [...others]];
  for (const keyOf of [
    (each: Part) => `${each.qualifiedName} ${each.fingerprint}`,
    (each: Part) => each.qualifiedName,
  ]) {
    const waiting = groupBy(unpaired, keyOf);
    left = left.filter((each) => !waiting.get(keyOf(each))?.shift());
    unpaired = [...waiting.values()].flat();
  }
  return left;
}

/** The last symbol before this one that both versions have. */
function previousName(symbols: readonly Part[], part: Part, differing: readonly Part[]): string | undefined {
  return symbols.slice(0, symbols.indexOf(part)).findLast((each) => !differing.includes(each))?.qualifiedName;
}
