import { AmkError, type CodeCitation } from "@amk/core";
import { page, type Page, type PageRequest } from "@amk/core/output";
import { languageOf } from "../../languages/catalog.js";
import type { Model } from "../../model/model.js";
import { projectText } from "../../model/project-text.js";
import { Checker, nameFinder } from "./checker.js";
import { extractCitations, type Citation } from "./extract.js";
import { CitedSymbols } from "./symbols.js";
import type { Verdict } from "./verdict.js";

export interface CheckedCitation extends Verdict {
  /** As it is written. */
  citation: string;
  /** The document, when a whole folder's instruction files were checked. */
  file?: string;
  /** The line of the document. */
  line: number;
}

/** `items` are the wrong citations, then the unchecked, then the right. */
export interface Citations extends Page<CheckedCitation> {
  right: number;
  wrong: number;
  unchecked: number;
}

/** Its text, its path in the project, or both. */
interface Document {
  text?: string;
  path?: string;
}

export function textOf(model: Model, { text, path = "" }: Document): string {
  const found = text ?? projectText(model).linesOf(path)?.join("\n");
  if (found !== undefined) return found;
  throw new AmkError("file_unreadable", `${path} is not among the text files that amk reads.`, {
    hint: `"amk coverage ${path}" says why. Give its text instead.`,
  });
}

export function cite(model: Model, document: Document): CheckedCitation[] {
  const citations = extractCitations(textOf(model, document));
  const checker = checkerOf(model, document.path, citations);
  return citations.flatMap((citation) => {
    const verdict = checker.check(citation);
    return verdict ? [{ citation: citation.text, line: citation.at, ...verdict }] : [];
  });
}

export function summarize(checked: readonly CheckedCitation[], request: PageRequest): Citations {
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
  const checker = checkerOf(model, home, citations);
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

function checkerOf(model: Model, home: string | undefined, citations: readonly Citation[]): Checker {
  const text = projectText(model);
  const names = citations.map(({ symbol, text: written }) => symbol ?? written);
  const uses = nameFinder(text, names, home);
  return new Checker({ root: model.root, text, symbols: new CitedSymbols(model), uses }, home);
}
