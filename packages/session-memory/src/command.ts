export const OUTCOMES = ["passed", "failed", "unknown"] as const;
/** `unknown` when a pipe or a later command hid the exit code, and the output does not tell. */
export type Outcome = (typeof OUTCOMES)[number];

export const PURPOSES = ["test", "build", "check"] as const;
export type Purpose = (typeof PURPOSES)[number];

/** A shell command that an agent ran, and how it ended. */
export interface CommandRecord {
  id: string;
  /** An ISO time, in UTC. */
  at: string;
  /** A subagent's is its conversation's name, a slash and its own. */
  session: string;
  host: string | null;
  branch: string | null;
  /** Where it ran, relative to the root. It is absolute for a folder outside the project. */
  folder: string;
  command: string;
  status: number;
  outcome: Outcome;
  purposes: Purpose[];
  /** The files that the agent edited since its previous command. */
  files: string[];
  /** The one line of its output that says most about a failure. */
  error: string | null;
  /** A digest that is the same whenever this error comes. */
  signature: string | null;
  /** Null until the command that failed has passed. */
  fix: Fix | null;
}

/** What changed between a failure and the success that followed it. */
export interface Fix {
  files: string[];
  commands: string[];
  /** The command that passed, if it was not quite the one that failed. */
  instead: string | null;
}
