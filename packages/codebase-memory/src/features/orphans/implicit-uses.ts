// The ways in which a symbol is used without a traced call or reference.
import { USE_ROLES } from "../../facts/occurrences.js";
import { fileIdOf } from "../../facts/symbol-ids.js";
import { isType } from "../../facts/symbol-kinds.js";
import { conventionsOf } from "../../languages/catalog.js";
import {
  directSubtypes,
  namesForeignSupertype,
  namesakesIn,
  symbolsWithin,
  typesAbove,
  typesBelow,
  typesOwning,
} from "../../model/hierarchy.js";
import { supertypesOf } from "../../model/inheritance.js";
import { cached } from "../../model/lists.js";
import type { Model, Route, SymbolRow } from "../../model/model.js";
import { COMMENT_LINE, projectText, wordsIn } from "../../model/project-text.js";
import { classConstructedBy, isCalledImplicitly, membersNamed } from "../../model/relatives.js";
import { ownerNameOf } from "../../model/symbols.js";
import { importsOfDefault, isDefaultExport } from "../../model/usage/default-exports.js";
import { frameworkLoading } from "../../model/usage/entry-points.js";
import { isDecorated, isEntryPoint } from "../../model/usage/limits.js";
import { isCalledByDependency } from "../../model/usage/passed-on.js";
import { positionOf } from "../../model/usage/positions.js";
import { untracedUses } from "../../model/usage/traced.js";
import { isAugmentation } from "./augmentations.js";

export type ImplicitUse =
  | "exported"
  | "entry point"
  | "augmentation"
  | "route"
  | "decorated"
  | "override"
  | "implicit"
  | "named in text";

interface RelatedTypes {
  /** The types whose methods one of its own may override, or be overridden by, except its supertypes. */
  relatives: SymbolRow[];
  hasForeign: boolean;
}

export class ImplicitUses {
  readonly #related = new Map<number, RelatedTypes>();
  readonly #foreign = new Map<number, boolean>();
  #routes: Route[] | undefined;

  constructor(
    private readonly model: Model,
    private readonly judgesExports: boolean,
  ) {}

  for(symbol: SymbolRow): ImplicitUse | undefined {
    const { isPublicByDefault } = conventionsOf(symbol);
    if (symbol.isExported && !this.judgesExports && !isPublicByDefault) return "exported";
    if (isEntryPoint(symbol)) return "entry point";
    if (isAugmentation(this.model, symbol)) return "augmentation";
    if (this.#handlesRoute(symbol)) return "route";
    if (frameworkLoading(this.model, symbol) || this.#holdsEntryPoint(symbol)) return "entry point";
    if (isDecorated(this.model, symbol)) return "decorated";
    if (isCalledImplicitly(symbol) || classConstructedBy(this.model, symbol)) return "implicit";
    if (this.#isRegistered(symbol)) return "implicit";
    if (isDefaultExport(this.model, symbol) && importsOfDefault(this.model, symbol).length > 0)
      return "named in text";
    // A method without an owner is a callback in an object that is passed on.
    if (ownerNameOf(symbol) === "") return symbol.kind === "method" ? "implicit" : undefined;

    const owners = typesOwning(this.model, symbol);
    // An object's method can be called wherever the object is passed, and a nested class is often settings for a framework.
    if (owners.length === 0) return symbol.kind === "method" ? "implicit" : undefined;
    if (symbol.kind !== "method" && symbol.kind !== "function") return "implicit";
    if (this.#mayOverride(symbol, owners)) return "override";
    return isCalledByDependency(this.model, symbol) ? "implicit" : undefined;
  }

  #holdsEntryPoint(type: SymbolRow): boolean {
    const members = isType(type) ? symbolsWithin(this.model, type) : [];
    return members.some(
      (each) => each.kind === "method" && (isEntryPoint(each) || frameworkLoading(this.model, each)),
    );
  }

  /** In some languages a framework finds a class through its superclass, or by its name. */
  #isRegistered(type: SymbolRow): boolean {
    const hook = conventionsOf(type).subclassHook;
    if (hook === undefined || type.kind !== "class") return false;
    const { model } = this;
    const hasHook = (each: SymbolRow) => membersNamed(model, each, hook).length > 0;
    const above = supertypesOf(model, type);
    return [type, ...above].some((each) => this.#namesForeignSupertype(each)) || above.some(hasHook);
  }

  /** A class counts as a handler if one of its methods is. */
  #handlesRoute({ path, startLine, endLine }: SymbolRow): boolean {
    this.#routes ??= this.model.routes({ handledBySymbols: true });
    return this.#routes.some(
      ({ handler: { path: home, line = 0 } }) => home === path && startLine <= line && line <= endLine,
    );
  }

  #mayOverride(method: SymbolRow, owners: readonly SymbolRow[]): boolean {
    return owners.some((owner) => {
      const { relatives, hasForeign } = this.#relatedTo(owner);
      if (hasForeign) return true;
      const above = typesAbove(this.model, owner, method.name);
      return namesakesIn(this.model, method, [...above, ...relatives]).length > 0;
    });
  }

  #relatedTo(type: SymbolRow): RelatedTypes {
    const { model } = this;
    return cached(this.#related, type.id, () => {
      const subtypes = directSubtypes(model, type);
      // A mixin overrides the types that its subtypes combine it with.
      const combined = subtypes.flatMap((subtype) => supertypesOf(model, subtype));
      const lineage = [type, ...supertypesOf(model, type), ...subtypes, ...combined];
      return {
        relatives: [...typesBelow(model, type), ...combined],
        hasForeign: lineage.some((each) => this.#namesForeignSupertype(each)),
      };
    });
  }

  #namesForeignSupertype(type: SymbolRow): boolean {
    return cached(this.#foreign, type.id, () => namesForeignSupertype(this.model, type));
  }
}

/**
 * The symbols whose names occur where the graph cannot account for them: in a string, a template, a manifest, an
 * export list, or on an object of unknown type.
 */
export function namedInText(model: Model, symbols: readonly SymbolRow[]): SymbolRow[] {
  const byWord = new Map<string, Set<SymbolRow>>();
  for (const symbol of symbols) {
    const word = wordsIn(symbol.name)[0] ?? "";
    byWord.set(word, (byWord.get(word) ?? new Set()).add(symbol));
  }

  // An untraced use can share its line with a namesake, or be renamed by an import.
  const isUsedOutside = (symbol: SymbolRow) =>
    untracedUses(model, symbol).some((each) => !isInside(positionOf(model, each), symbol));
  const named = symbols.filter(isUsedOutside);
  const pending = new Set(byWord.keys());
  const explained = new Map<string, Set<string>>();
  for (const mention of projectText(model).mentionsOf(pending)) {
    const waiting = byWord.get(mention.name) ?? new Set();
    const places = cached(explained, mention.name, () => placesExplained(model, [...waiting]));
    if (COMMENT_LINE.test(mention.text) || places.has(`${mention.path}:${mention.line}`)) continue;

    for (const symbol of waiting)
      if (!isInside(mention, symbol) && waiting.delete(symbol)) named.push(symbol);
    if (waiting.size === 0) pending.delete(mention.name);
  }
  return named;
}

/** The lines that define a namesake, or that were traced to one. */
function placesExplained(model: Model, symbols: readonly SymbolRow[]): Set<string> {
  const namesakes = model.symbols.where({ names: symbols.map(({ name }) => name) });
  const uses = model.occurrences
    .ofEach(
      namesakes.map(({ id }) => id),
      USE_ROLES,
    )
    .map(({ enclosing, line }) => ({ path: model.files.withId(fileIdOf(enclosing))?.path, line }));
  const places = [...namesakes, ...uses];
  return new Set(places.map(({ path, line }) => `${path}:${line}`));
}

function isInside({ path, line }: { path: string; line: number }, symbol: SymbolRow): boolean {
  return path === symbol.path && line >= symbol.startLine && line <= symbol.endLine;
}
