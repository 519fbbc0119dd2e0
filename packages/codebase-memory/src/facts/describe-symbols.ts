import { clip, oneLine } from "@amk/core/output";
import { redact } from "@amk/core/redact";
import type { Fingerprinter } from "../syntax/fingerprint.js";
import { SyntaxNode } from "../syntax/tree.js";
import { storedTerms } from "./documentation-terms.js";
import { commentAbove, locateDocumentation } from "./documentation.js";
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
  /** Where its documentation stands, or else the search terms of that. `documentationTerms` reads either. */
  documentation: string;
}

/** What is needed of a symbol to compare two versions of its file. */
export type Outlined = Pick<
  SymbolFacts,
  "name" | "qualifiedName" | "kind" | "line" | "startLine" | "endLine" | "signature" | "fingerprint"
> & { isLocal: boolean | number };

const SIGNATURE_LENGTH = 200;

/** `text` is that of the whole file. */
export function describeSymbol(draft: SymbolDraft, fingerprinter: Fingerprinter, text?: string): SymbolFacts {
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
    documentation: documentationOf(start, draft.documentation, text),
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

function documentationOf(symbol: SyntaxNode, given: string | undefined, text: string | undefined): string {
  // The tree of a template or an embedded query has a text of its own.
  const place = symbol.tree.source === text ? locateDocumentation(symbol, given) : undefined;
  return place ?? storedTerms(given ?? commentAbove(symbol));
}
