export interface Verdict {
  /** An `unchecked` citation is not known to be right or wrong. It lies outside the project or its index, or is a name that the code only uses. */
  status: "right" | "wrong" | "unchecked";
  /** What is wrong, or why it could not be checked. */
  detail?: string;
  suggestions: string[];
}

export const RIGHT: Verdict = { status: "right", suggestions: [] };
export const unchecked = (detail: string): Verdict => ({ status: "unchecked", detail, suggestions: [] });
export const wrong = (detail: string, suggestions: string[] = []): Verdict => ({
  status: "wrong",
  detail,
  suggestions,
});
