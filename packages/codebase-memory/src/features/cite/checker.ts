import { isInstructionFile } from "@amk/core/guidance";
import { counted } from "@amk/core/output";
import { readCellHeadings } from "../../indexer/source-files.js";
import { languageOf } from "../../languages/catalog.js";
import { isNotebook, scriptLine } from "../../languages/notebooks.js";
import { folderOf, isWithin } from "../../languages/paths.js";
import { lastPartOf } from "../../model/lookup.js";
import type { SymbolRow } from "../../model/model.js";
import { wordsIn, type ProjectText } from "../../model/project-text.js";
import type { Citation } from "./extract.js";
import { CitedPaths } from "./paths.js";
import { looksLikeCode, placesOf, type Symbols } from "./symbols.js";
import { RIGHT, unchecked, wrong, type Verdict } from "./verdict.js";

export const NO_SUCH_PATH = "there is no such path";
export const NO_SUCH_NAME = "no code in the project has this name";
export const ONLY_USED = "the code uses this name, but does not define it";

/** Each search for near matches reads every name in the project. */
const MAX_SEARCHES = 100;

export interface CitedProject {
  root: string;
  text: ProjectText;
  /** The paths that may be cited by their ends. By default, those of `text`. */
  paths?: ReadonlySet<string>;
  symbols: Symbols;
  /** Whether any code spells the last part of a name. */
  uses(name: string): boolean;
}

export const wordOf = (name: string): string => wordsIn(lastPartOf(name))[0] ?? "";

/** Answers `uses` for all of `names` with one reading of the project, when it is first asked. */
export function nameFinder(text: ProjectText, names: readonly string[], home?: string): CitedProject["uses"] {
  let found: Set<string> | undefined;
  return (name) => {
    if (!found) {
      const pending = new Set(names.map(wordOf));
      found = new Set();
      for (const { name: word, path } of text.mentionsOf(pending)) {
        if (path !== home && !isInstructionFile(path) && pending.delete(word)) found.add(word);
      }
    }
    return found.has(wordOf(name));
  };
}

/** Checks the places, paths and names that one document cites. */
export class Checker {
  readonly #text: ProjectText;
  readonly #paths: CitedPaths;
  readonly #symbols: Symbols;
  #searches = 0;

  constructor(
    private readonly project: CitedProject,
    private readonly home: string | undefined,
  ) {
    this.#text = project.text;
    this.#paths = new CitedPaths(project.root, project.paths ?? project.text.paths, folderOf(home ?? ""));
    this.#symbols = project.symbols;
  }

  /** `undefined` when it turns out to cite nothing. */
  check(citation: Citation): Verdict | undefined {
    const { path, symbol, text } = citation;
    if (path === undefined) return this.#checkName(symbol ?? "", text);

    const places = this.#paths.resolve(citation);
    if (places && places.length > 0) {
      // The end of a path may fit several files, and it is enough that one of them matches the citation.
      const verdicts = places.map((place) =>
        isNotebook(place) ? this.#checkCell(place, citation) : this.#checkPlace(place, citation),
      );
      return verdicts.find(({ status }) => status !== "wrong") ?? verdicts[0];
    }

    const isClaimed = this.#paths.isClaimed(citation);
    if (!places) return isClaimed ? unchecked("it lies outside the project") : undefined;
    // `Cart.total` reads as a path too.
    const isDotted = citation.mark === "code" && /^[\p{L}\d_$]+(\.[\p{L}\d_$]+)+$/u.test(text);
    if (isDotted && (!isClaimed || this.#symbols.definitionsOf(text).length > 0))
      return this.#checkName(text, text);
    if (!isClaimed) return citation.isBeside ? this.#checkName(symbol ?? "", symbol ?? "") : undefined;
    // Such as `response.json`, or a settings file that the program reads where it runs.
    const isBare = citation.mark !== "link" && text === path && (isDotted || !languageOf(path));
    if (isBare && this.#occursInCode(path)) return unchecked("there is no such path, but the code spells it");

    const defined = placesOf(symbol === undefined ? [] : this.#symbols.definitionsOf(symbol));
    return wrong(NO_SUCH_PATH, defined.length > 0 ? defined : this.#search(() => this.#paths.nearTo(path)));
  }

  /** `undefined` when it may mean several things. */
  targetOf(citation: Citation): string | undefined {
    const places = (citation.path !== undefined && this.#paths.resolve(citation)) || [];
    const name = citation.symbol ?? (places.length === 0 ? citation.text : undefined);
    const symbols = (name === undefined ? [] : this.#symbols.definitionsOf(name))
      .filter(({ path }) => places.length === 0 || places.includes(path))
      .map(({ path, qualifiedName }) => `${path}#${qualifiedName}`);
    const meanings = new Set(symbols.length > 0 ? symbols : places);
    return meanings.size === 1 ? [...meanings][0] : undefined;
  }

  #checkCell(path: string, citation: Citation): Verdict {
    const { cell, line, endLine = line } = citation;
    if (line === undefined || endLine === undefined) return this.#checkPlace(path, citation);
    if (cell === undefined) return unchecked(`a place in a notebook is written as ${path}:cell 3:2`);
    const headings = readCellHeadings(this.project.root, path);
    if (cell > headings.length) return wrong(`${path} has ${counted(headings.length, "cell")}`);
    const [first, last] = [line, endLine].map((each) => scriptLine(headings, cell, each));
    if (first === undefined || last === undefined || last > (this.#text.linesOf(path)?.length ?? last))
      return wrong(`cell ${cell} has no such line`);
    return this.#checkPlace(path, { ...citation, line: first, endLine: last });
  }

  #checkPlace(path: string, { line, endLine = line, symbol, isBeside }: Citation): Verdict {
    if (line === undefined && symbol === undefined) return RIGHT;
    const definitions = symbol === undefined ? [] : this.#symbols.definitionsOf(symbol);
    const here = definitions.filter((each) => isWithin(each.path, path));
    const elsewhere = placesOf([...here, ...definitions]);

    const lines = this.#text.linesOf(path);
    if (!lines)
      return line === undefined && here.length > 0
        ? RIGHT
        : unchecked("it exists, but is not a text file that amk reads");
    if (line !== undefined && endLine !== undefined) {
      if (line < 1 || endLine < line) return wrong("that is no range of lines", elsewhere);
      if (endLine > lines.length) return wrong(`${path} has ${counted(lines.length, "line")}`, elsewhere);
    }
    if (symbol === undefined || here.some((each) => line === undefined || overlaps(each, line, endLine)))
      return RIGHT;

    // "`parse` at a.ts:3" may be about a call or a local variable there. `a.ts#parse` means a definition.
    const cited = line === undefined ? lines : lines.slice(line - 1, endLine);
    const isSpelt = wordsIn(cited.join("\n")).includes(wordsIn(lastPartOf(symbol))[0] ?? "");
    if (isSpelt && isBeside && !this.#symbols.isAbsentMember(symbol)) return RIGHT;
    if (definitions.length > 0) return wrong(`${symbol} is not there`, elsewhere);
    if (!isBeside && /\.(md|mdx|rst|html)$/.test(path))
      return unchecked("the file exists; headings are not checked");
    if (isSpelt && !isBeside) return unchecked("the file has that word, but the index has no such symbol");

    const byName = this.#checkName(symbol, isBeside ? symbol : `${symbol}()`);
    if (byName?.status === "wrong") return byName;
    return byName ? wrong(`${symbol} is not there`) : RIGHT;
  }

  #checkName(name: string, written: string): Verdict | undefined {
    if (this.#symbols.definitionsOf(name).length > 0) return RIGHT;
    const near = () => this.#search(() => this.#symbols.nearTo(name));
    if (this.#symbols.isAbsentMember(name)) return wrong(`that type has no ${lastPartOf(name)}`, near());
    if (!looksLikeCode(written)) return undefined;
    if (this.project.uses(name)) return unchecked(ONLY_USED);
    return wrong(NO_SUCH_NAME, near());
  }

  #occursInCode(spelling: string): boolean {
    if (this.#searches++ >= MAX_SEARCHES) return false;
    for (const { path, text } of this.#text.mentionsOf(new Set(wordsIn(spelling).slice(0, 1)))) {
      if (path !== this.home && !isInstructionFile(path) && text.includes(spelling)) return true;
    }
    return false;
  }

  #search(find: () => string[]): string[] {
    return this.#searches++ < MAX_SEARCHES ? find() : [];
  }
}

function overlaps({ startLine, endLine }: SymbolRow, first: number, last = first): boolean {
  return startLine <= last && endLine >= first;
}
