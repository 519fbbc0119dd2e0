// An outline finds a file's symbols, and gives them their names and fingerprints. Readers then attach meaning to them.
import type { FactsBuilder, Readers } from "../../facts/builder.js";
import { PROTOCOL, type Role } from "../../facts/model.js";
import type { Draft, SymbolDraft, Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import type { Syntax } from "../description.js";
import type { Outline } from "../outline/description.js";
import { outlineSyntax } from "../outline/syntax.js";

/** For each file being read, its symbols by the position of their names. */
const outlined = new WeakMap<FactsBuilder, Map<number | undefined, SymbolDraft>>();

export function tracedSyntax(outline: Outline, readers: Readers): Syntax {
  const syntax = outlineSyntax(outline);
  return {
    ...syntax,
    readers,
    begin(root, build) {
      syntax.begin?.(root, build);
      outlined.set(build, new Map(build.symbols.map((symbol) => [symbol.nameNodes[0]?.start, symbol])));
    },
  };
}

/** Creates a declaration, with the symbol that the outline found at its name. Any other name is a local one. */
export function declareAt(name: SyntaxNode | undefined, key: string, role: Role, build: FactsBuilder): Draft {
  const draft = build.declare(key, role);
  draft.symbol = name && outlined.get(build)?.get(name.start);
  if (!draft.symbol) build.local(name);
  return draft;
}

/** Makes a declaration a member of the file or the type being read, or else a name in the current block. */
export function place(draft: Draft, isMember: boolean, build: FactsBuilder): Draft {
  if (isMember) build.container.add(draft);
  else build.scope.bind(draft.name, draft);
  return draft;
}

/** What a name means at the top of the file. */
export function inFile(name: string, build: FactsBuilder): Term {
  return { op: "name", name, space: "both", scope: build.moduleScope, position: 0 };
}

/** The children of a node with its keywords and punctuation, but without comments. */
export function partsOf(node: SyntaxNode | undefined): SyntaxNode[] {
  const parts: SyntaxNode[] = [];
  let part = node?.first;
  while (part?.previous) part = part.previous;
  for (; part; part = part.next) if (!part.isComment) parts.push(part);
  return parts;
}

/** Types are named with a capital by convention, which is all that tells a construction from a call. */
export function isCapitalized(name: string): boolean {
  return /^[_$]*\p{Lu}/u.test(name);
}

/** The declaration whose bases the file passes on to its importers. */
export function reexports(build: FactsBuilder): Draft {
  const { module } = build;
  return module.member(PROTOCOL.reexports) ?? module.add(build.declare(PROTOCOL.reexports, "object"));
}
