// Weighs each place that has a name which is gone. A weight of 0 is too weak to list, and `undefined` rules it out.
import { isCall, type UntracedOccurrence } from "../../facts/occurrences.js";
import { isType } from "../../facts/symbol-kinds.js";
import { conventionsOf, isOutlined } from "../../languages/catalog.js";
import { fileNameOf, folderOf, stemOf } from "../../languages/paths.js";
import { SCHEMA_FAMILY } from "../../languages/schemas.js";
import type { FileRow, Model, SymbolRow } from "../../model/model.js";
import { isColumn, tablesAt } from "../../model/schema/other-columns.js";
import { isPartOfKey } from "../../model/schema/plain-words.js";
import { isPastStep } from "../../model/schema/series.js";
import { isInSchemaToday } from "../../model/schema/tables.js";
import { ownerNameOf, symbolsIn } from "../../model/symbols.js";
import { canRun, isDataName } from "../../model/text/context.js";
import { partsOf, type Match } from "../../model/text/search.js";
import { isField } from "../../model/text/spellings.js";
import type { TextFile } from "../../model/text/text-file.js";
import type { Judged } from "../../model/usage/sort-matches.js";
import type { BrokenImport } from "./broken-imports.js";
import { isFromDependency } from "./dependency-names.js";
import type { Gone } from "./gone.js";
import type { Importers } from "./importers.js";
import { OwnerSigns, SIGN } from "./owner-signs.js";

export interface Surroundings {
  model: Model;
  importers: Importers;
  brokenImports: readonly BrokenImport[];
  /** Whether the change removed a line like this one somewhere. */
  wasRemoved(line: string): boolean;
}

const WEAK = 0;
export const STRONG = 4;

export class Evidence {
  readonly #signs: OwnerSigns;
  /** No symbol of its language has the name. */
  readonly #isLone: boolean;
  /** The name has several words, and nothing else has it. Members of a removed type, such as `toString`, never do. */
  readonly #isDistinctive: boolean;
  /** Several types have the owner's name, as with `Props`, or the owner is no type. */
  readonly #hasVagueOwner: boolean;

  constructor(
    private readonly around: Surroundings,
    private readonly gone: Gone,
  ) {
    const { name, family, owner } = gone;
    const { symbols } = around.model;
    this.#signs = new OwnerSigns(around.model, gone);
    this.#isLone = symbols.count({ name, family }) === 0;
    const isShared = isField(gone) ? this.#signs.namesakes.length > 0 : !this.#isLone;
    this.#isDistinctive = partsOf(name).length > 1 && !isShared && !owner?.isGone;
    const types =
      owner && !isOutlined(family) ? symbols.where({ name: owner.name, family }).filter(isType) : [];
    this.#hasVagueOwner = owner !== undefined && (!owner.isType || types.length > 2);
  }

  /** A quick test that lets through every file in which a place can be more than weak. */
  mayMatterIn(file: TextFile): boolean {
    if (!isField(this.gone) || this.#isDistinctive) return true;
    const isImporter = file.source !== undefined && this.#imports(file.source);
    return isImporter || (!this.#hasVagueOwner && this.#signs.isNamedIn(file));
  }

  weigh({ match, meaning, verdict }: Judged): number | undefined {
    const { gone } = this;
    const { file, spelling, line } = match;
    // A tag can keep the old name for a column or a key, but code in the symbol's own language cannot use it.
    const isOwnCode = verdict === "possible" && spelling === gone.name && !gone.isTag;
    const isKept = gone.keptNames.includes(spelling) && !isOwnCode;
    if (verdict === "unrelated" || isKept || (gone.isTag && spelling !== gone.name)) return undefined;
    const occurrences = meaning.is === "occurrence" ? meaning.occurrences : [];
    const untraced = occurrences.find((each) => "name" in each);

    let weight: number | undefined;
    if (gone.isLocal) weight = verdict === "possible" && this.#isInHost(match) ? STRONG : undefined;
    else if (verdict === "namesake") weight = untraced && this.#ofSeemingNamesake(match, untraced);
    else if (verdict === "possible" && untraced && file.source && !isOutlined(gone.family))
      weight =
        gone.owner && (untraced.hasReceiver || isField(gone))
          ? this.#ofMember(match, file.source, untraced)
          : this.#ofName(match, file.source, untraced);
    else if ((verdict !== "possible" && !canRun(verdict)) || gone.survives || isPastStep(file))
      return undefined;
    else if (meaning.is === "declaration") weight = this.#ofMirror(meaning.symbol);
    // This is traced to a symbol of another language. If that mirrors the one that is gone, its declaration is listed.
    else if (occurrences.length > 0 && !untraced) weight = WEAK;
    else weight = gone.owner ? this.#ofMemberInText(match, verdict) : this.#ofNameInText(match, verdict);
    return weight && weight + Number(this.around.wasRemoved(file.lineText(line)));
  }

  #isInHost({ file, line }: Match): boolean {
    const host = ownerNameOf(this.gone);
    const isHost = (each: SymbolRow) =>
      each.qualifiedName === host && each.startLine <= line && line <= each.endLine;
    return (
      file.source !== undefined && (host === "" || symbolsIn(this.around.model, file.source.id).some(isHost))
    );
  }

  /** To the graph, a missing type can look like a dependency's, and a missing part of a module like a submodule. */
  #ofSeemingNamesake(match: Match, occurrence: UntracedOccurrence): number | undefined {
    const { gone } = this;
    const { source } = match.file;
    if (source?.family !== gone.family || gone.owner || !this.#isLone) return undefined;
    const { reason, role, hasReceiver } = occurrence;
    if (reason === "external") return isType(gone) ? this.#ofName(match, source, occurrence) : undefined;
    const isOfModule = hasReceiver ? role === "import" || this.#followsModule(match) : role !== "write";
    return reason === "unlisted" && isOfModule && this.#imports(source) ? STRONG : undefined;
  }

  /** Whether the name follows that of its module, as in `shop.audit.Audit`. */
  #followsModule({ file, offset }: Match): boolean {
    const qualifier = /(\w+)(\.|::?|\\+|#)$/.exec(file.text.slice(Math.max(0, offset - 80), offset))?.[1];
    const { path } = this.gone;
    return qualifier !== undefined && [stemOf(path), fileNameOf(folderOf(path))].includes(qualifier);
  }

  /** Code that may mean a function, a type or a constant. */
  #ofName(
    match: Match,
    source: FileRow,
    { role, reason, hasReceiver }: UntracedOccurrence,
  ): number | undefined {
    const { gone } = this;
    const { model, brokenImports } = this.around;
    const isLoneType = isType(gone) && this.#isLone;
    if (reason !== "unknown" && isFromDependency(model, source, match, brokenImports)) return undefined;
    // In the symbol's own file, `x.name` is a member of something else.
    if (this.#imports(source) && (isLoneType || reason === "unknown" || !hasReceiver))
      return hasReceiver && source.path === gone.path && !isCall(role) && !isLoneType ? WEAK : STRONG;

    // Where files are modules with explicit exports, one that never imported the name means a global by it.
    const hasModules = conventionsOf(source).defaultExport !== undefined;
    const isModule =
      model.imports.inFile(source.id).length > 0 ||
      symbolsIn(model, source.id).some(({ isExported }) => isExported);
    if (hasModules && !hasReceiver && (isModule || reason === "external")) return WEAK;
    const isTelling = reason === "unknown" && isCall(role) && (!hasReceiver || this.#isDistinctive);
    return isTelling || (isLoneType && (!hasReceiver || this.#isDistinctive)) ? STRONG : WEAK;
  }

  /** Code that may mean a member. `x.get()` could mean anything, so it counts only where the owner is known. */
  #ofMember(match: Match, source: FileRow, { role, reason }: UntracedOccurrence): number | undefined {
    const { gone } = this;
    // The use now leads to the dependency's member that this one overrode.
    if (reason === "indirect" && gone.wasOverride) return undefined;
    // Where every value has a declared type, the uses of namesakes are traced, so what is left has lost its field.
    const isStranded = isField(gone) && reason === "unknown" && conventionsOf(gone).hasNominalFields;
    if (isStranded && !gone.isTag && !gone.owner?.isGone && !this.#hasVagueOwner && this.#imports(source))
      return STRONG + Math.max(this.#signs.at(match), 0);
    if (!isCall(role) || reason !== "unknown" || isField(gone))
      return this.#byOwner(match, reason === "indirect" && !isField(gone));
    if (this.#isDistinctive) return STRONG;
    const sign = this.#signs.at(match);
    const isNamed = sign > SIGN.NONE && !this.#hasVagueOwner && this.#spellsOwner(match.file);
    return sign !== SIGN.RIVAL &&
      (isNamed || this.#imports(source) || this.#sharesPackageWithImporter(source))
      ? STRONG
      : WEAK;
  }

  #ofMemberInText(match: Match, verdict: Judged["verdict"]): number | undefined {
    const { gone } = this;
    const { spelling } = match;
    // The symbol has a new name, and the column that the query names has not.
    const home = gone.family === SCHEMA_FAMILY ? gone.path : undefined;
    const isColumnToday = (table: string) => isInSchemaToday(this.around.model, table, spelling, home);
    if ((gone.edit.now || gone.family === SCHEMA_FAMILY) && tablesAt(match).some(isColumnToday))
      return undefined;

    const isCode = verdict === "code" || verdict === "possible";
    const isExact = spelling === gone.name && partsOf(spelling).length > 1;
    if (!isCode && ((!isExact && !isDataName(match)) || (isField(gone) && isPartOfKey(match)))) return WEAK;
    if (this.#hasVagueOwner && verdict !== "possible" && !(this.#isDistinctive && isExact)) return WEAK;
    // A lone word in quotes or in markup has many other uses, such as a label, a form's input or a mode.
    const isAmbiguous =
      partsOf(spelling).length === 1 || (verdict === "file" && this.#signs.namesakes.length > 0);
    return this.#byOwner(match, !isField(gone) || (!isCode && isAmbiguous));
  }

  /** `needsLine` is for a weak kind of place, which counts only if its own line names the owner. */
  #byOwner(match: Match, needsLine: boolean): number {
    const { file, line } = match;
    const sign = this.#signs.at(match);
    if (this.#isDistinctive) return STRONG + Math.max(sign, 0);
    if (this.#hasVagueOwner && !(file.source && this.#imports(file.source))) return WEAK;
    const hasFewRivals = this.#signs.namesakes.length === 0 && partsOf(match.spelling).length > 1;
    const isEcho = this.around.wasRemoved(file.lineText(line));
    const needed =
      needsLine || this.gone.owner?.isGone || !this.gone.owner?.isType ? SIGN.LINE : SIGN.FUNCTION;
    return sign > SIGN.NONE && sign + Number(isEcho || hasFewRivals) >= needed ? STRONG + sign : WEAK;
  }

  /** A field of another language that has the name. Code follows a schema, and a schema does not follow code. */
  #ofMirror(symbol: SymbolRow): number {
    const follows = isColumn(this.gone) ? !this.gone.isTag : !isColumn(symbol);
    return follows && this.#signs.isOwners(symbol) ? STRONG + SIGN.FUNCTION : WEAK;
  }

  /** A string, a template or another language's code that has the name of a function, a type or a table. */
  #ofNameInText(match: Match, verdict: Judged["verdict"]): number {
    const { gone } = this;
    const { file, offset, spelling } = match;
    const [before, after] = [
      file.text.slice(Math.max(0, offset - 80), offset),
      file.text.slice(offset + spelling.length, offset + spelling.length + 40),
    ];
    if (isOutlined(gone.family) && isType(gone)) {
      const isQueried =
        /\b(from|join|into|update|table|references)\s+\W{0,2}(\w+\W?\.\W?)?$/i.test(before) &&
        tablesAt(match).length > 0;
      if (isQueried) return isInSchemaToday(this.around.model, spelling) ? WEAK : STRONG;
      // A generated client is used as `client.model.method(…)`.
      if (gone.otherNames.includes(spelling) && before.endsWith(".") && /^\s*\.\w+\(/.test(after))
        return STRONG;
    }
    if (isOutlined(gone.family) && verdict === "possible") return this.#isLone && !gone.isTag ? STRONG : WEAK;
    const isUnique = this.#isDistinctive && this.#signs.namesakes.length === 0 && spelling === gone.name;
    return this.#followsModule(match) || isUnique ? STRONG : WEAK;
  }

  #imports({ id }: FileRow): boolean {
    const { importers } = this.around;
    const { path, name, owner } = this.gone;
    return importers.ofExport(path, owner?.name ?? name).has(id);
  }

  /** In a package that is a folder, one file's import can give a field its type, and the other files use that field. */
  #sharesPackageWithImporter(source: FileRow): boolean {
    if (!conventionsOf(source).importsFolders) return false;
    const { model, importers } = this.around;
    return [...importers.of(this.gone.path)].some((id) => model.files.withId(id)?.unit === source.unit);
  }

  #spellsOwner({ text }: TextFile): boolean {
    return text.includes(this.gone.owner?.name ?? "");
  }
}
