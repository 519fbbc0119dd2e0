import { clip, oneLine } from "@amk/core/output";
import { redact } from "@amk/core/redact";
import { STEM_PREFIX, stemTerms, tokenize } from "@amk/core/search";
import type { Fingerprinter } from "../syntax/fingerprint.js";
import { SyntaxNode } from "../syntax/tree.js";
import type { SymbolKind } from "./symbol-kinds.js";
import type { SymbolDraft } from "./terms.js";

/** All that the index keeps of a symbol. None of it is the symbol's body. */
export interface SymbolFacts {
  slot: number;
  name: string;
  qualifiedName: string;
  kind: SymbolKind;
  /** Where its name is. */
  line: number;
  /** Where its decorators or first overload begin. */
  startLine: number;
  endLine: number;
  signature: string;
  isExported: boolean;
  isLocal: boolean;
  fingerprint: string;
  /** Search terms, each with a space on both sides. */
  nameTerms: string;
  documentationTerms: string;
}

/** What is needed of a symbol to compare two versions of its file. */
export type Outlined = Pick<
  SymbolFacts,
  "name" | "qualifiedName" | "kind" | "line" | "startLine" | "endLine" | "signature" | "fingerprint"
> & { isLocal: boolean | number };

const SIGNATURE_LENGTH = 200;
const DOCUMENTATION_LENGTH = 400;

export function describeSymbol(draft: SymbolDraft, fingerprinter: Fingerprinter): SymbolFacts {
  const { slot, name, qualifiedName, kind, extent, nameNodes, header, isExported, isLocal } = draft;
  const start = extent[0] ?? header.node;
  return {
    slot,
    name,
    qualifiedName,
    kind,
    line: (nameNodes.at(-1) ?? header.node).line,
    startLine: start.line,
    endLine: (extent.at(-1) ?? header.node).endLine,
    signature: signatureOf(header),
    isExported,
    isLocal,
    fingerprint: fingerprinter.of([...extent, ...(draft.borrows ?? [])], nameNodes, draft.context),
    nameTerms: spaced(tokenize(qualifiedName)),
    documentationTerms: documentationTerms(draft.documentation ?? commentAbove(start)),
  };
}

function signatureOf({ node, start, end, prefix = "" }: SymbolDraft["header"]): string {
  const { tree } = node;
  let text = prefix;
  let copiedTo = start;
  for (let at = node.index + 1; at < tree.after(node.index) && (tree.starts[at] ?? end) < end; at++) {
    if (!tree.isCommentAt(at)) continue;
    const comment = new SyntaxNode(tree, at);
    if (comment.start < copiedTo) continue;
    text += tree.source.slice(copiedTo, comment.start);
    copiedTo = comment.end;
  }
  text += tree.source.slice(copiedTo, Math.max(copiedTo, end));

  // Undo what wrapping a long parameter list adds, and drop the mark that opens the body.
  const line = text.includes("\n") ? oneLine(text).replace(/([(<[]) |,? ([)\]])/g, "$1$2") : oneLine(text);
  return clip(redact(line.replace(/ ?(=>|[=:;,{])$/, "")), SIGNATURE_LENGTH);
}

/** The unbroken run of comments that ends on the line before a node. */
export function commentAbove(node: SyntaxNode): string {
  const lines: string[] = [];
  let below = node;
  for (
    let above = node.previous;
    above?.isComment && above.endLine >= below.line - 1;
    above = above.previous
  ) {
    const before = above.previous;
    const trailsCode =
      before !== undefined && !before.isComment && before.type !== "\n" && before.endLine === above.line;
    if (trailsCode) break;
    lines.push(above.text);
    below = above;
  }
  return lines.reverse().join("\n");
}

/** Examples and tags follow the description. They are left out, because their words would outnumber its own. */
const AFTER_DESCRIPTION = /```|>>>|^[ \t*/]*@\w/m;

function documentationTerms(documentation: string): string {
  if (documentation === "") return "";
  // Cut between lines, so that redaction sees each secret whole.
  const lineEnd = documentation.indexOf("\n", DOCUMENTATION_LENGTH);
  const opening = lineEnd < 0 ? documentation : documentation.slice(0, lineEnd);
  const [description = ""] = opening.split(AFTER_DESCRIPTION, 1);
  // The words are sorted, so that the comment cannot be read back from the index.
  const text = redact(description).slice(0, DOCUMENTATION_LENGTH);
  const stems = new Set(stemTerms(text));
  // The prefix alone marks a comment that is not in English.
  return spaced([...tokenize(text), ...(stems.size > 0 ? [STEM_PREFIX, ...stems] : [])].sort());
}

function spaced(terms: readonly string[]): string {
  return terms.length === 0 ? "" : ` ${terms.join(" ")} `;
}
