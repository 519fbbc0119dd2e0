// Which symbols differ between two versions of a file.
import type { Outlined } from "../../facts/describe-symbols.js";
import { groupBy } from "../../model/lists.js";
import { COMMENT_LINE } from "../../model/project-text.js";
import { ownerNameOf } from "../../model/symbols.js";

/** A file's text, and its symbols outside functions, in source order. */
export interface Version<Item extends Outlined = Outlined> {
  lines: readonly string[];
  symbols: readonly Item[];
  /** Its functions inside functions. */
  nested: readonly Item[];
}

export interface Difference<Current extends Outlined> {
  added: Current[];
  modified: { now: Current; before: Outlined }[];
  removed: Outlined[];
  /** Whether the code outside every symbol differs: imports, and whatever runs when the file is loaded. */
  topLevel: boolean;
}

/** Goes by fingerprints, so layout and comments change no symbol. */
export function compare<Current extends Outlined>(
  old: Version,
  current: Version<Current>,
): Difference<Current> {
  const unmatched = new Set(old.symbols);
  const namesakes = groupBy(old.symbols, ({ qualifiedName }) => qualifiedName);
  const claim = (now: Current, fits: (before: Outlined) => boolean) => {
    const before = namesakes.get(now.qualifiedName)?.find((each) => unmatched.has(each) && fits(each));
    if (before) unmatched.delete(before);
    return before;
  };

  // Overloads share a name, so the ones that stayed the same are paired off first.
  const differing = current.symbols.filter(
    (now) => !claim(now, ({ fingerprint }) => fingerprint === now.fingerprint),
  );
  const added: Current[] = [];
  const modified: Difference<Current>["modified"] = [];
  for (const now of differing) {
    const before = claim(now, () => true);
    if (!before) added.push(now);
    else if (hasOwnChange(old, before, current, now)) modified.push({ now, before });
  }

  const outside = ({ lines, symbols }: Version) => codeIn(lines, 1, lines.length, symbols);
  return { added, modified, removed: [...unmatched], topLevel: outside(old) !== outside(current) };
}

/** A class's fingerprint changes with any of its methods, which are reported themselves. */
function hasOwnChange(old: Version, before: Outlined, current: Version, now: Outlined): boolean {
  const own = ({ lines, symbols }: Version, owner: Outlined) => {
    const members = symbols.filter(({ qualifiedName }) =>
      qualifiedName.startsWith(`${owner.qualifiedName}.`),
    );
    return {
      code: codeIn(lines, owner.startLine, owner.endLine, members),
      members: members.map(({ qualifiedName, fingerprint }) => `${qualifiedName} ${fingerprint}`).join("\n"),
    };
  };
  const [was, is] = [own(old, before), own(current, now)];
  return was.code !== is.code || was.members === is.members || headOf(before) !== headOf(now);
}

/** The signature of a type literal or an object goes on into its members. */
function headOf({ kind, signature }: Outlined): string {
  return kind === "function" || kind === "method" ? signature : signature.replace(/\{.*/, "");
}

/** The nested functions that only `version` has, in functions that the other version has too. */
export function nestedOnlyIn<Item extends Outlined>(version: Version<Item>, other: Version): Item[] {
  if (version.nested.length === 0) return [];
  const names = new Set([...other.symbols, ...other.nested].map(({ qualifiedName }) => qualifiedName));
  return version.nested.filter((each) => !names.has(each.qualifiedName) && names.has(ownerNameOf(each)));
}

/** The lines of a range that lie outside `holes`, without comments and spaces. */
function codeIn(lines: readonly string[], first: number, last: number, holes: readonly Outlined[]): string {
  const kept = lines.slice(first - 1, last);
  for (const { startLine, endLine } of holes) {
    if (endLine >= first) kept.fill("", Math.max(0, startLine - first), endLine - first + 1);
  }
  return kept
    .filter((line) => !COMMENT_LINE.test(line))
    .join("")
    .replace(/\s+/g, "");
}
