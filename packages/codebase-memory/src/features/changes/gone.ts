// The names that a change took away.
import { isType } from "../../facts/symbol-kinds.js";
import { conventionsOf, languageOf } from "../../languages/catalog.js";
import type { Model } from "../../model/model.js";
import { ownerNameOf } from "../../model/symbols.js";
import { declarationText, isField, otherNamesOf, type Named } from "../../model/text/spellings.js";
import type { Edit, OldFile } from "./edits.js";

/** A symbol that was removed or renamed, or a name that a tag no longer gives to one. */
export interface Gone extends Named {
  edit: Edit;
  qualifiedName: string;
  /** The names that its tags gave it, and no longer do. */
  otherNames: string[];
  /** The spellings that still mean the symbol. */
  keptNames: string[];
  /** The symbol has kept its name, and `name` is what a tag used to call it. */
  isTag: boolean;
  isLocal: number;
  /** What it was a member of, and whether that is a type or a table. */
  owner?: { name: string; isType: boolean; isGone: boolean; otherNames: string[] };
  /** A symbol of the same qualified name was added or is left, so the name in a text may mean that one. */
  survives: boolean;
  /** It called the member that it overrode, or was marked as an override. */
  wasOverride: boolean;
}

export function goneNames(model: Model, files: readonly OldFile[], edits: readonly Edit[]): Gone[] {
  const versions = new Map(files.map(({ path, was, old }) => [was ?? path, old]));
  const goneTypes = new Set(
    edits.flatMap(({ before, now }) =>
      before && isType(before) && before.name !== now?.name ? before.qualifiedName : [],
    ),
  );

  return edits.flatMap((edit): Gone[] => {
    const { before, now } = edit;
    const family = before?.family ?? languageOf(before?.path ?? "")?.family;
    if (!before || !family) return [];
    const { name, qualifiedName, kind, path } = before;
    const { lines = [], symbols = [] } = versions.get(path) ?? {};
    const textOf = ({ startLine, endLine }: { startLine: number; endLine: number }) =>
      lines.slice(startLine - 1, endLine).join("\n");

    const keptNames = now ? [now.name, ...otherNamesOf(now, declarationText(model, now))] : [];
    const otherNames = otherNamesOf({ name, kind, path, family }, textOf(before)).filter(
      (each) => !keptNames.includes(each),
    );
    if (name === now?.name && otherNames.length === 0) return [];
    // An unnamed default export has a keyword as its name. Its importers show as broken imports.
    if (name === conventionsOf({ path, family }).defaultExport) return [];

    const ownerName = ownerNameOf(before);
    const outer = symbols.find((each) => each.qualifiedName === ownerName);
    const isNested = Boolean(before.isLocal) && kind === "function";
    const isMember = ownerName !== "" && outer?.kind !== "namespace" && !isType(before);
    const owner = {
      name: ownerName.replace(/.*\./, ""),
      // A method or a column can be declared far from its type.
      isType: outer ? isType(outer) : !before.isLocal,
      isGone: goneTypes.has(ownerName),
      otherNames: outer ? otherNamesOf({ ...outer, path, family }, textOf(outer)) : [],
    };
    const gone = {
      edit,
      name,
      qualifiedName,
      kind,
      path,
      family,
      otherNames,
      keptNames,
      isTag: false,
      isLocal: Number(isNested),
      owner: isMember && !isNested ? owner : undefined,
      survives:
        !isField(before) && !before.family && model.symbols.count({ name, qualifiedName, family }) > 0,
      wasOverride: /\b(super|override)\b|\bparent::|\bbase\./i.test(textOf(before)),
    };
    if (name !== now?.name) return [gone];
    return otherNames.map((tag) => ({ ...gone, name: tag, otherNames: [tag], isTag: true, survives: false }));
  });
}
