import { isType } from "../../facts/symbol-kinds.js";
import { LANGUAGES, conventionsOf, isOutlined } from "../../languages/catalog.js";
import { hasForeignSupertype, symbolsWithin } from "../../model/hierarchy.js";
import { supertypesOf } from "../../model/inheritance.js";
import { lastPartOf, lookUpSymbol } from "../../model/lookup.js";
import type { Model, SymbolRow } from "../../model/model.js";
import { closest, closestNames } from "../../model/near-matches.js";
import { projectText, wordsIn } from "../../model/project-text.js";

const MAX_SUGGESTIONS = 3;

export type Symbols = Pick<CitedSymbols, "definitionsOf" | "isAbsentMember" | "nearTo">;

/** For a check that must not build the index. Names are then looked for only in the code's text. */
export const NO_SYMBOLS: Symbols = { definitionsOf: () => [], isAbsentMember: () => false, nearTo: () => [] };

/** Finds the symbols that a text names. */
export class CitedSymbols {
  readonly #definitions = new Map<string, SymbolRow[]>();

  constructor(private readonly model: Model) {}

  /** Its definitions. `Class.method` may be one that the class inherits. */
  definitionsOf(name: string): SymbolRow[] {
    let found = this.#definitions.get(name);
    if (!found) {
      const own = this.#lookUp(name);
      found =
        own.length > 0 ? own : this.#membersBeside(name).filter((each) => each.name === lastPartOf(name));
      this.#definitions.set(name, found);
    }
    return found;
  }

  /** Whether it names a member of one of the project's types, which is known not to have one. */
  isAbsentMember(name: string): boolean {
    const lineage = this.#lineageOfOwner(name);
    if (lineage.some((type) => isGivenTo(type, lastPartOf(name)))) return false;
    // A field or an enum's case need not be a symbol, but its name would still occur in the text of its type.
    const spells = ({ path, startLine, endLine }: SymbolRow) =>
      wordsIn(
        projectText(this.model)
          .linesOf(path)
          ?.slice(startLine - 1, endLine)
          .join("\n") ?? "",
      ).includes(lastPartOf(name));
    return (
      lineage.length > 0 && !lineage.some((type) => spells(type) || hasForeignSupertype(this.model, type))
    );
  }

  /** Where a symbol of this name is, or else those with names like it. */
  nearTo(name: string): string[] {
    const own = lastPartOf(name);
    const members = this.#membersBeside(name);
    const alike = closest(own, [...new Set(members.map((each) => each.name))]);
    const near = [
      ...alike.flatMap((each) => members.filter((member) => member.name === each)),
      ...[own, ...closestNames(this.model, own)].flatMap((each) => this.#lookUp(each)),
    ];
    return placesOf(near);
  }

  /** Asks the index only when a symbol has that name, since a miss costs a search for near matches. */
  #lookUp(name: string): SymbolRow[] {
    const isKnown = this.model.symbols.count({ name: lastPartOf(name) }) > 0;
    return isKnown ? lookUpSymbol(this.model, name).matches : [];
  }

  #lineageOfOwner(name: string): SymbolRow[] {
    const owner = name.slice(0, Math.max(0, name.lastIndexOf(".")));
    return this.#lookUp(owner)
      .filter(isType)
      .flatMap((type) => [type, ...supertypesOf(this.model, type)]);
  }

  #membersBeside(name: string): SymbolRow[] {
    return this.#lineageOfOwner(name).flatMap((type) => symbolsWithin(this.model, type));
  }
}

export function placesOf(symbols: readonly SymbolRow[]): string[] {
  const places = symbols.map(({ qualifiedName, path, line }) => `${qualifiedName} at ${path}:${line}`);
  return [...new Set(places)].slice(0, MAX_SUGGESTIONS);
}

/** Whether a word in backticks can only be a name in code, unlike `true`, `npm`, `GET` or `Promise`. */
export function looksLikeCode(written: string): boolean {
  return /\(.*\)$|::|\\|\p{Ll}\p{Lu}|[\p{L}\d]_[\p{L}\d]|^_\p{L}/u.test(written);
}

/** Whether a type has a member without declaring it. For an outlined language, any language's such members may count. */
function isGivenTo(type: SymbolRow, member: string): boolean {
  const candidates = isOutlined(type.family)
    ? LANGUAGES.map((each) => each.conventions)
    : [conventionsOf(type)];
  return candidates.some(({ givenMembers }) => givenMembers?.has(member));
}
