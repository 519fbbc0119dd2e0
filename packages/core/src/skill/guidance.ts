/** What a skill teaches an agent. */
export interface Guidance {
  /** Rules for the agent contract, one a line and with no bullet. Every conversation pays for them. */
  contract: readonly string[];
  /** The detail, which an agent reads only when it needs it. */
  document: SkillDocument;
}

/** A SKILL.md. */
export interface SkillDocument {
  /** Lower-case words joined by hyphens; also its folder's name. */
  name: string;
  /** What it is for and when to use it. Hosts choose a skill by this alone. */
  description: string;
  /** Markdown, without front matter. */
  body: string;
}

/** One finding of `amk doctor`. A check that could not run is a `SKIP`, never a `PASS`. */
export interface Check {
  name: string;
  status: "PASS" | "WARN" | "FAIL" | "SKIP";
  detail: string;
  /** What to do about a `WARN` or a `FAIL`. */
  fix?: string;
}
