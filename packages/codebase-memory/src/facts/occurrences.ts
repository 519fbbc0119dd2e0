/**
 * What the code does with a name, the most specific first. `import` also covers a name in an export list,
 * and `close` is the name in a component's closing tag.
 */
export const OCCURRENCE_ROLES = [
  "call",
  "render",
  "supertype",
  "import",
  "write",
  "type",
  "read",
  "close",
] as const;
export type OccurrenceRole = (typeof OCCURRENCE_ROLES)[number];

/** The roles that answers show. There, a closing tag is a part of the `render` that it closes. */
export const SHOWN_ROLES: readonly OccurrenceRole[] = OCCURRENCE_ROLES.filter((role) => role !== "close");

/** Rendering a component runs it, so it counts as a call. */
export const CALL_ROLES: readonly OccurrenceRole[] = ["call", "render"];
export const REFERENCE_ROLES: readonly OccurrenceRole[] = ["write", "type", "read"];
/** An import only brings a name into a file, so it does not show that anything uses the symbol. */
export const USE_ROLES: readonly OccurrenceRole[] = [...CALL_ROLES, "supertype", ...REFERENCE_ROLES];

export function isCall(role: OccurrenceRole): boolean {
  return role === "call" || role === "render";
}

/** How a name was traced to its declaration. */
export const VIAS = ["scope", "import", "package", "receiver", "inheritance", "super"] as const;
export type Via = (typeof VIAS)[number];

/**
 * Why a name leads to no symbol. `unknown`: it could not be traced, so it may be any symbol of that
 * name. `external`: a dependency or the language declares it. `indirect`: its value came out of a dependency, or
 * through an import that no manifest explains, so it may still be the project's. `unlisted`: the project declares it,
 * but not as a symbol, as with a module.
 */
export const UNTRACED_REASONS = ["unknown", "external", "indirect", "unlisted"] as const;
export type UntracedReason = (typeof UNTRACED_REASONS)[number];

/** Whether an occurrence may be one of any symbol that has its name. */
export function isUnsettled({ reason }: { reason: UntracedReason }): boolean {
  return reason === "unknown" || reason === "indirect";
}

interface Position {
  /** The id of the innermost symbol around it, or of the file's top level. */
  enclosing: number;
  line: number;
  /** From 1, in UTF-16 code units. */
  column: number;
  role: OccurrenceRole;
}

export interface TracedOccurrence extends Position {
  symbol: number;
  via: Via;
}

export interface UntracedOccurrence extends Position {
  /** For a name that an import renames, the name that it was imported by. */
  name: string;
  reason: UntracedReason;
  /** It is written as a member of something, as a method is. */
  hasReceiver: boolean;
}

/** One place where a name is used. A use of a local variable or a parameter is none. */
export type Occurrence = TracedOccurrence | UntracedOccurrence;

/** How many calls lead to a symbol, leave the project, or could not be traced. */
export interface CallCounts {
  traced: number;
  external: number;
  unknown: number;
}
