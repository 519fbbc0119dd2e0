import { AmkError, type CodeCitation } from "@amk/core";
import { counted, page, type Page, type PageRequest } from "@amk/core/output";
import { readCellHeadings } from "../../indexer/source-files.js";
import { languageOf } from "../../languages/catalog.js";
import { isNotebook, scriptLine } from "../../languages/notebooks.js";
import { folderOf, isWithin } from "../../languages/paths.js";
import { lastPartOf } from "../../model/lookup.js";
import type { Model, SymbolRow } from "../../model/model.js";
import { projectText, wordsIn, type ProjectText } from "../../model/project-text.js";
import { extractCitations, type Citation } from "./extract.js";
import { CitedPaths } from "./paths.js";
import { CitedSymbols, looksLikeCode, placesOf } from "./symbols.js";

export interface CheckedCitation {
  /** As it is written. */
  citation: string;
  /** The line of the document. */
  line: number;
  /** An `unchecked` citation is not known to be right or wrong. It lies outside the project or its index, or is a name that the code only uses. */
  status: "right" | "wrong" | "unchecked";
  /** What is wrong, or why it could not be checked. */
  detail?: string;
  suggestions: string[];
}

/** `items` are the wrong citations, then the unchecked, then the right. */
export interface Citations extends Page<CheckedCitation> {
  right: number;
  wrong: number;
  unchecked: number;
}

type Verdict = Pick<CheckedCitation, "status" | "detail" | "suggestions">;

const RIGHT: Verdict = { status: "right", suggestions: [] };
const unchecked = (detail: string): Verdict => ({ status: "unchecked", detail, suggestions: [] });
const wrong = (detail: string, suggestions: string[] = []): Verdict => ({
  status: "wrong",
  detail,
  suggestions,
});

/** Each search for near matches reads every name in the project. */
const MAX_SEARCHES = 100;

/** Its text, its path in the project, or both. */
interface Document {
  text?: string;
  path?: string;
}

export function cite(model: Model, document: Document, request: PageRequest): Citations {
  const text =
    document.text ??
    projectText(model)
      .linesOf(document.path ?? "")
      ?.join("\n");
  if (text === undefined) {
    throw new AmkError("file_unreadable", `${document.path} is not among the text files that amk reads.`, {
      hint: `"amk coverage ${document.path}" says why. Give its text instead.`,
    });
  }

  const citations = extractCitations(text);
  const checker = new Checker(model, document.path, citations);
  const checked = citations.flatMap((citation): CheckedCitation[] => {
    const verdict = checker.check(citation);
    return verdict ? [{ citation: citation.text, line: citation.at, ...verdict }] : [];
  });

  const having = (status: Verdict["status"]) => checked.filter((each) => each.status === status);
  return {
    ...page([...having("wrong"), ...having("unchecked"), ...having("right")], request),
    right: having("right").length,
    wrong: having("wrong").length,
    unchecked: having("unchecked").length,
  };
}

/** `cite`, for other skills: in the text's order, and with what each citation means. */
export function citationsIn(model: Model, text: string, home: string): CodeCitation[] {
  const citations = extractCitations(text);
  const checker = new Checker(model, home, citations);
  return citations.flatMap((citation) => {
    const verdict = checker.check(citation);
    if (!verdict) return [];
    const { path, line, isBeside } = citation;
    const isPath = path !== undefined && (path.includes("/") || languageOf(path) !== undefined);
    return {
      citation: citation.text,
      line: citation.at,
      ...verdict,
      exact: isPath && line === undefined && !isBeside,
      target: verdict.status === "right" ? checker.targetOf(citation) : undefined,
    };
  });
}

class Checker {
  readonly #text: ProjectText;
  readonly #paths: CitedPaths;
  readonly #symbols: CitedSymbols;
  #wordsInCode: Set<string> | undefined;
  #searches = 0;

  constructor(
    private readonly model: Model,
    private readonly home: string | undefined,
    private readonly citations: readonly Citation[],
  ) {
    this.#text = projectText(model);
    this.#paths = new CitedPaths(model.root, this.#text.paths, folderOf(home ?? ""));
    this.#symbols = new CitedSymbols(model);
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
    return wrong(
      "there is no such path",
      defined.length > 0 ? defined : this.#search(() => this.#paths.nearTo(path)),
    );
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
    const headings = readCellHeadings(this.model.root, path);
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
    if (this.#isUsed(lastPartOf(name))) return unchecked("the code uses this name, but does not define it");
    return wrong("no code in the project has this name", near());
  }

  #isUsed(name: string): boolean {
    const wordOf = (text: string) => wordsIn(lastPartOf(text))[0] ?? "";
    if (!this.#wordsInCode) {
      // One reading of the project serves every citation.
      const pending = new Set(this.citations.map(({ symbol, text }) => wordOf(symbol ?? text)));
      this.#wordsInCode = new Set();
      for (const { name: word, path } of this.#text.mentionsOf(pending)) {
        if (path !== this.home && pending.delete(word)) this.#wordsInCode.add(word);
      }
    }
    return this.#wordsInCode.has(wordOf(name));
  }

  #occursInCode(spelling: string): boolean {
    if (this.#searches++ >= MAX_SEARCHES) return false;
    for (const { path, text } of this.#text.mentionsOf(new Set(wordsIn(spelling).slice(0, 1)))) {
      if (path !== this.home && text.includes(spelling)) return true;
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
