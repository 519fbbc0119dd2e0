// The three kinds of evidence for a use, which are always kept apart.
import type { OccurrenceRole, Via } from "../../facts/occurrences.js";
import { extensionOf } from "../../languages/catalog.js";
import { folderOf } from "../../languages/paths.js";
import { compareText, groupBy } from "../lists.js";
import { canRun, type Context } from "../text/context.js";
import { localeFileAt, localeRank } from "../text/locales.js";
import type { Place, Target } from "../uses.js";

export interface Position extends Place {
  /** From 1, in UTF-16 code units. */
  column: number;
  /** Whether it is in a test. */
  test: boolean;
}

/** It was traced through scopes, imports and types. */
export interface CertainUse extends Position {
  role: OccurrenceRole;
  /** Absent for a dependency's symbol. */
  to?: Target;
  via?: Via;
  /** The constant that gives the symbol another name here. */
  through?: string;
}

/** Code that may mean the symbol. */
export interface PossibleUse extends Position {
  role: OccurrenceRole;
  /**
   * `name`: it has the name, and could not be traced to anything else. `supertype`, `override` and `platform`: it
   * means a member that this one overrides, one that overrides this one, or another platform's definition.
   * `construction`: it constructs a class that has several constructors, or a subclass that has none.
   * `import`: an import that may bring the symbol in under another name.
   */
  reason: "name" | "supertype" | "override" | "platform" | "construction" | "import";
  /** The symbol that it does lead to, if any. */
  through?: string;
}

/** The name, or a spelling that is tied to it, outside the code that could be traced to the symbol. */
export interface Mention extends Position {
  role: "mention";
  /** `code` is another language's code, or a member with another spelling. */
  context: Context;
  /** The text that was found. */
  spelling: string;
  /** Present if a member's name is written as an access: `owner` if the receiver is named like the member's owner. */
  access?: "owner" | "other";
}

export interface Tiers {
  certain: CertainUse[];
  possible: PossibleUse[];
  mentions: Mention[];
  /** The mentions in minified bundles and in amk's own files, which `mentions` leaves out. */
  machineWritten?: Mention[];
  /** How many other lines have the name, and provably mean something else by it. */
  namesakes: number;
  /** How many other lines have the name of a column only as an ordinary word. */
  plainWords?: number;
  /** The files that could not be searched. */
  unread: string[];
  /** The files that have the name and a syntax error, near which the index may be wrong. */
  broken?: string[];
}

export const positionKey = ({ path, line, column }: Pick<Position, "path" | "line" | "column">) =>
  `${path}:${line}:${column}`;

/** Tests come last. */
export function byPosition(a: Position, b: Position): number {
  return (
    Number(a.test) - Number(b.test) || compareText(a.path, b.path) || a.line - b.line || a.column - b.column
  );
}

const MIN_ALIKE = 4;

/** Translations belong together even if each language has a folder of its own. */
export const homeOf = (path: string) => folderOf(localeFileAt(path)?.set ?? path);

/** The paths that have several others of their type beside them, as translations do. */
export function alikePaths(places: readonly { path: string }[]): Set<string> {
  const paths = new Set(places.map(({ path }) => path));
  const groups = groupBy(paths, (path) => `${homeOf(path)} ${extensionOf(path)}`);
  return new Set([...groups.values()].filter(({ length }) => length >= MIN_ALIKE).flat());
}

const VENDORED = /(^|\/)(vendor|third[_-]party)\//;
const API_SPEC = /(swagger|openapi)[^]*\.(json|ya?ml)$/i;

/**
 * Accesses of a member come first, led by those whose receiver or path is named like one of its `owners`.
 * Comments and prose come after what can be a use, and many files of data that are alike come after the others.
 * Among translations, the main language is first.
 */
export function byWeight(mentions: readonly Mention[], owners: readonly string[] = []): Mention[] {
  const alike = alikePaths(mentions.filter(({ context }) => context === "file"));
  const isAboutOwner = (path: string) =>
    owners.some((owner) =>
      path.replace(/[_-]/g, "").toLowerCase().includes(owner.replaceAll("_", "").toLowerCase()),
    );
  const weight = ({ context, path, access }: Mention) => {
    const isForeign = VENDORED.test(path) || API_SPEC.test(path);
    if (access && !isForeign) return access === "owner" ? 0 : isAboutOwner(path) ? 1 : 2;
    if (canRun(context)) return alike.has(path) || isForeign ? 4 : 3;
    return context === "comment" && /\.pot?$/.test(path) ? 7 : 5 + Number(alike.has(path));
  };
  const ranks = new Map(mentions.map((each) => [each, 8 * Number(each.test) + weight(each)]));
  const rank = (mention: Mention) => ranks.get(mention) ?? 0;
  const locales = new Map(
    [...new Set(mentions.map(({ path }) => path))].map((path) => [path, localeRank(path)]),
  );
  const locale = ({ path }: Mention) => locales.get(path) ?? 0;
  return mentions.toSorted((a, b) => rank(a) - rank(b) || locale(a) - locale(b) || byPosition(a, b));
}
