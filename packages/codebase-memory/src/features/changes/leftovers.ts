// The graph no longer knows what led to a symbol that is gone, so its uses are found by name, as `uses` finds them.
import { counted } from "@amk/core/output";
import { CALL_ROLES, type Occurrence, type OccurrenceRole } from "../../facts/occurrences.js";
import { fileIdOf, topLevelOf } from "../../facts/symbol-ids.js";
import { isType } from "../../facts/symbol-kinds.js";
import { isOutlined } from "../../languages/catalog.js";
import { byPathAndLine, cached, uniqueBy } from "../../model/lists.js";
import type { Model } from "../../model/model.js";
import { prototypesOf } from "../../model/prototypes.js";
import { columnSorter } from "../../model/schema/other-columns.js";
import { symbolAround, symbolsIn } from "../../model/symbols.js";
import { contextOf } from "../../model/text/context.js";
import { partsOf, searchText, type Match } from "../../model/text/search.js";
import { isField, plainName, searchFor } from "../../model/text/spellings.js";
import { textFile } from "../../model/text/text-file.js";
import { sortedInto } from "../../model/usage/account.js";
import { asMention, positionOf } from "../../model/usage/positions.js";
import { judgeFor } from "../../model/usage/sort-matches.js";
import { byWeight, positionKey, type Position } from "../../model/usage/tiers.js";
import { untracedUses } from "../../model/usage/traced.js";
import { nameLink, type Link } from "../impact/reverse-graph.js";
import type { BrokenImport } from "./broken-imports.js";
import type { Edit, OldFile } from "./edits.js";
import { Evidence, STRONG, type Surroundings } from "./evidence.js";
import { goneNames, type Gone } from "./gone.js";
import { goneTexts } from "./gone-texts.js";
import { Importers } from "./importers.js";

/** A place that probably still uses a name that is gone. */
export interface Leftover extends Position {
  role: OccurrenceRole | "mention";
  /** The name as it is written there. */
  spelling: string;
  /** `tag` is set if the symbol has kept its name, and a tag no longer gives it this one. */
  was: { qualifiedName: string; path: string; tag?: string };
  /** Absent if it was removed. */
  now?: { qualifiedName: string; path: string };
}

interface Weighed {
  leftover: Leftover;
  weight: number;
  /** Absent for a name that was no symbol. */
  edit?: Edit;
}

/** Beyond this many names, only code is looked at, because each search of the text opens files. */
const MAX_SEARCHES = 300;

/** The places that may still use a symbol or a file that was removed or renamed. */
export class Leftovers {
  readonly limits: string[] = [];
  readonly #model: Model;
  readonly #found: Weighed[] = [];
  readonly #links = new Map<Edit, Link[]>();

  /** Without `countsWeak`, the files in which no place can be listed are passed over. */
  constructor(
    model: Model,
    files: readonly OldFile[],
    edits: readonly Edit[],
    readonly imports: readonly BrokenImport[],
    private readonly options: { countsWeak: boolean },
  ) {
    this.#model = model;
    const importers = new Importers(model, files, imports);
    const around = { model, importers, brokenImports: imports, wasRemoved: removedLineTest(model, files) };
    let searches = 0;
    for (const gone of goneNames(model, files, edits)) {
      // The uses of a type that is gone lead the reader to those of its members.
      const isSearched =
        !gone.owner?.isGone &&
        !gone.isLocal &&
        !model.files.at(gone.path)?.isTest &&
        ++searches <= MAX_SEARCHES;
      for (const each of this.#find(around, gone, isSearched)) this.#add(each);
    }
    for (const { name, path, now, matches } of goneTexts(model, files, () => ++searches <= MAX_SEARCHES)) {
      const change = {
        was: { qualifiedName: name, path },
        now: now ? { qualifiedName: now, path } : undefined,
      };
      const mentions = byWeight(matches.map((match) => asMention(model, match, contextOf(match))));
      for (const { context: _context, ...place } of mentions)
        this.#add({ leftover: { ...place, ...change }, weight: STRONG });
    }
    if (searches > MAX_SEARCHES)
      this.limits.push(
        `strings and other files were not searched for ${counted(searches - MAX_SEARCHES, "name")} that are gone`,
      );
  }

  /** One for each line and name. They are grouped by the symbol that is gone, with the best evidence first. */
  get listed(): Leftover[] {
    return uniqueBy(
      this.#found.filter(({ weight }) => weight > 0),
      keyOf,
    ).map(({ leftover }) => leftover);
  }

  /** How many other lines have such a name, with too little to tie them to it. */
  get weak(): number {
    return new Set(this.#found.map(keyOf)).size - this.listed.length;
  }

  linksOf(edit: Edit): Link[] {
    return this.#links.get(edit) ?? [];
  }

  #add(found: Weighed): void {
    const { leftover, weight, edit } = found;
    this.#found.push(found);
    const file = this.#model.files.at(leftover.path);
    if (weight === 0 || !file || !edit || leftover.role === "import") return;
    const source = symbolAround(symbolsIn(this.#model, file.id), leftover.line)?.id ?? topLevelOf(file.id);
    cached(this.#links, edit, () => []).push(nameLink(source, leftover));
  }

  #find(around: Surroundings, gone: Gone, isSearched: boolean): Weighed[] {
    const model = this.#model;
    const { edit, qualifiedName, path, otherNames } = gone;
    const inText = isSearched
      ? searchText(model, searchFor([gone], otherNames)).matches.filter((each) => isTelling(each, gone))
      : [];
    // In a language with headers, the calls now end at the prototype that was left behind.
    const calls = prototypesOf(model, gone).flatMap(({ id }) => model.occurrences.of(id, CALL_ROLES));
    const stranded = new Set(calls.map((each) => positionKey(positionOf(model, each))));
    // The index also knows the uses under another name, which an import gave.
    const inIndex = [...calls, ...(gone.isTag ? [] : untracedUses(model, gone))].map((each) =>
      matchAt(model, each, gone),
    );
    const matches = uniqueBy([...inText, ...inIndex], ({ file, offset }) => `${offset} ${file.path}`);
    if (matches.length === 0) return [];

    const evidence = new Evidence(around, gone);
    // A field of a parameter's type or of one object is out of reach in other files, so they are not even counted.
    const countsWeak = this.options.countsWeak && gone.owner?.isType !== false;
    const whoseColumn = columnSorter(model, [gone]);
    const was = { qualifiedName, path, ...(gone.isTag && { tag: gone.name }) };
    const now = edit.now && { qualifiedName: edit.now.qualifiedName, path: edit.now.path };
    return matches
      .filter((match) => (countsWeak || evidence.mayMatterIn(match.file)) && whoseColumn(match) !== "other")
      .flatMap((match): Weighed[] => {
        const judged = judgeFor(model, [gone], otherNames)(match);
        const weight = stranded.has(positionKey({ ...match, path: match.file.path }))
          ? STRONG
          : evidence.weigh(judged);
        if (weight === undefined) return [];
        const { possible, mentions } = sortedInto(model, [
          judged.verdict === "namesake" ? { ...judged, verdict: "possible" } : judged,
        ]);
        return [...possible, ...mentions].map(({ path: at, line, column, from, test, role }) => ({
          leftover: { path: at, line, column, from, test, role, spelling: match.spelling, was, now },
          weight,
          edit,
        }));
      })
      .sort(
        (a, b) =>
          Number(a.leftover.test) - Number(b.leftover.test) ||
          b.weight - a.weight ||
          byPathAndLine(a.leftover, b.leftover),
      );
  }
}

/** A model's field and its column can go together, and a line that names both is one leftover. */
const keyOf = ({ leftover: { path, line, spelling } }: Weighed) =>
  `${path}:${line} ${partsOf(spelling).join("").toLowerCase()}`;

/** A function's name of one word is an ordinary word in text, unless it follows its module or its object. */
function isTelling({ file, offset, spelling }: Match, gone: Gone): boolean {
  const isWord =
    !isField(gone) && !isType(gone) && !isOutlined(gone.family) && partsOf(spelling).length === 1;
  const isInCode = () => file.source?.family === gone.family && !file.literalAt(offset);
  return !isWord || isInCode() || /[.:#\\]/.test(file.text.charAt(offset - 1));
}

function matchAt(model: Model, { enclosing, line, column }: Occurrence, gone: Gone): Match {
  const file = textFile(model, model.files.withId(fileIdOf(enclosing))?.path ?? "");
  const start = file.startOfLine(line) + column - 1;
  const marks = /^[$@#:"'`]*/.exec(file.text.slice(start, start + 2))?.[0].length ?? 0;
  return { file, line, column: column + marks, offset: start + marks, spelling: plainName(gone.name) };
}

/** What was deleted in one place is likely to be forgotten in another. The files are compared at the first question. */
function removedLineTest(model: Model, files: readonly OldFile[]): (line: string) => boolean {
  const plain = (line: string) => line.replace(/\s+|[,;]\s*$/g, "");
  let removed: Set<string> | undefined;
  return (line) => {
    removed ??= new Set(
      files.flatMap(({ path, status, before = "" }) => {
        const kept = new Set(status === "removed" ? [] : textFile(model, path).text.split("\n").map(plain));
        return before
          .split("\n")
          .map(plain)
          .filter((each) => !kept.has(each));
      }),
    );
    // A name that stands alone on its line resembles too much.
    return /\W/.test(plain(line)) && removed.has(plain(line));
  };
}
