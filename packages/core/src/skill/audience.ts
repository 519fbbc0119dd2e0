import { AmkError } from "../errors.js";
import type { Operation, Skill } from "./contract.js";

/** Whom a kit answers, which decides what it may show. */
export interface Audience {
  /**
   * Others will read the answers: private skills are left out, and the rest hide what is one user's own. With a
   * `namespace`, this is the default for the skills that have no namespaces.
   */
  shared?: boolean;
  /** Binds every call to one user's or agent's memory. */
  namespace?: string;
  /** Lets each call name a namespace, and see the names of the others. `namespace` is then only the default. */
  anyNamespace?: boolean;
}

const DEFAULT_NAMESPACE = "default";

/** A skill without namespaces has one set of private data, which belongs to the default namespace's user. */
export function isSharedFor(skill: Skill, { shared, namespace = DEFAULT_NAMESPACE }: Audience): boolean {
  return shared ?? (namespace !== DEFAULT_NAMESPACE && !skill.serving?.hasNamespaces);
}

export function isBound(skill: Skill, { anyNamespace }: Audience): boolean {
  return !anyNamespace && skill.serving?.hasNamespaces === true;
}

export function checkAudience({ shared, namespace, anyNamespace }: Audience): void {
  if (namespace !== undefined && (typeof namespace !== "string" || namespace.trim() === "")) {
    throw invalid('"namespace" must be text that is not empty.', "Give the name of the user or agent.");
  }
  // The text "false" would count as true.
  for (const [name, value] of Object.entries({ shared, anyNamespace })) {
    if (value !== undefined && typeof value !== "boolean")
      throw invalid(`"${name}" must be true or false.`, "Give a boolean.");
  }
}

/** Refuses rather than ignores the field, so that a caller never takes one namespace's answer for another's. */
export function refuseNamespace({ name }: Operation, input: unknown): void {
  if (typeof input !== "object" || input === null) return;
  if (!("namespace" in input) || input.namespace === undefined) return;
  throw invalid(
    `"namespace" is not known to "${name}" here, because the program has chosen whose memory it uses.`,
    "Leave it out.",
  );
}

function invalid(message: string, hint: string): AmkError {
  return new AmkError("invalid_input", message, { kind: "usage", hint });
}
