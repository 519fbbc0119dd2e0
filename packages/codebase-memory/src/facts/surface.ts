import { Hasher } from "../syntax/hasher.js";
import type { Declaration, ExpressionId, FileFacts } from "./model.js";

/** Every lookup in a module tracks this name. It is empty because a module's own name is empty. */
export const WHOLE_MODULE = "";

/** A result that depends on all of a file's imports tracks this name. */
export const ANY_IMPORT = "import";

/** A result that depends on what tools import for a file tracks this name. */
export const AUTO_IMPORTS = "auto imports";

/** A unit with no files. Changes to the set of files that share a name are tracked under it. */
export const EVERY_UNIT = "\0";

/** The name under which the resolver tracks a declaration. */
export function trackedName(declaration: Declaration): string {
  return declaration.group ?? declaration.name;
}

/** The name under which the resolver tracks where an import leads. */
export function trackedImport(specifier: string): string {
  return `import ${specifier}`;
}

/** The tracked names that mean something else to other files after an edit, from two surfaces. An absent side has no file. */
export function changedNames(before: FileFacts | undefined, after: FileFacts | undefined): string[] {
  const old = digestByName(before);
  const current = digestByName(after);
  const names = new Set([...old.keys(), ...current.keys()]);
  return [...names].filter((name) => old.get(name) !== current.get(name));
}

function digestByName(facts: FileFacts | undefined): Map<string, string> {
  if (!facts) return new Map();
  const surface = facts.declarations;

  // Positions shift with every edit, so declarations are told apart by name and by rank among namesakes.
  const ranks = new Map<string, number>();
  const identities = surface.map((declaration) => {
    const name = trackedName(declaration);
    const rank = ranks.get(name) ?? 0;
    ranks.set(name, rank + 1);
    return `${name}#${rank}`;
  });
  const owners = new Map<number, string | undefined>();
  for (const [position, { members = [] }] of surface.entries()) {
    for (const member of members) owners.set(member, identities[position]);
  }

  // An expression's operands always come before it.
  const digests: string[] = [];
  const digest = (id: ExpressionId | undefined) => (id === undefined ? undefined : digests[id]);
  for (const [op, label, ...operands] of facts.expressions) {
    const parts = [op, op === "declared" ? identities[Number(label)] : label, ...operands.map(digest)];
    digests.push(new Hasher().text(parts.join(" ")).hex);
  }

  const byName = new Map([[WHOLE_MODULE, `${facts.packageName} ${facts.platforms}`]]);
  for (const [position, declaration] of surface.entries()) {
    const meaning = {
      ...declaration,
      owner: owners.get(position),
      // Each member is tracked under its own name.
      members: undefined,
      value: digest(declaration.value),
      accesses: declaration.accesses && [digest(declaration.accesses.target), declaration.accesses.role],
      bases: declaration.bases?.map(digest),
      typeParameters: declaration.typeParameters?.map(digest),
      signatures: declaration.signatures?.map((signature) => ({
        ...signature,
        typeParameters: signature.typeParameters.map(digest),
        parameters: signature.parameters.map(digest),
        returns: digest(signature.returns),
        guards: digest(signature.guards),
      })),
    };
    const name = trackedName(declaration);
    byName.set(name, (byName.get(name) ?? "") + JSON.stringify(meaning));
  }
  return byName;
}
