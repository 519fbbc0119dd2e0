// Where a file is one component, its members have names that many others share, such as `data` and `onSubmit`.
import { USE_ROLES } from "../../facts/occurrences.js";
import { fileIdOf } from "../../facts/symbol-ids.js";
import { conventionsOf } from "../../languages/catalog.js";
import { memoize } from "../../model/memoize.js";
import type { Model, SymbolRow } from "../../model/model.js";
import { ownerOf } from "../../model/relatives.js";
import { textFile } from "../../model/text/text-file.js";
import type { Link } from "./reverse-graph.js";

export function componentOf(model: Model, member: SymbolRow): SymbolRow | undefined {
  if (member.name === member.qualifiedName || !conventionsOf(member).componentHandle) return undefined;
  const owner = ownerOf(model, member);
  return owner?.kind === "class" && owner.line === 1 ? owner : undefined;
}

/** Of the untraced uses of a member's name, those in code that can get hold of its component. */
export function withinReachOf(model: Model, component: SymbolRow, links: readonly Link[]): Link[] {
  const handle = conventionsOf(component).componentHandle;
  return links.filter(({ source, line, isCall }) => {
    const file = model.files.withId(fileIdOf(source));
    if (!file || file.path === component.path) return true;
    const text = textFile(model, file.path).lineText(line);
    // In a component, `this` is that one. Elsewhere it may be a mixin's.
    const isInComponent = conventionsOf(file).componentHandle !== undefined;
    if (isCall === false) return usersOf(model, component.id).has(file.id) && handle?.test(text);
    if (handle?.test(text)) return true;
    return /\bthis\.\w+\(/.test(text) ? !isInComponent : usersOf(model, component.id).has(file.id);
  });
}

const usersOf = memoize(
  (model, component: number) =>
    new Set(model.occurrences.of(component, USE_ROLES).map(({ enclosing }) => fileIdOf(enclosing))),
);
