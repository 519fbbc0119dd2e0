/** A moment in a conversation, in words that no host owns. */
export type HookEvent = Conversation & Moment;

interface Conversation {
  /** The host's id for the conversation. */
  session: string;
  /** Such as `claude-code`. */
  host?: string;
}

type Moment =
  /** A conversation begins or resumes. */
  | { type: "start" }
  /** The host has replaced the conversation's earlier turns with a summary. */
  | { type: "compacted" }
  /** `isDelegated` when an agent wrote it for a subagent, so that it is not the user's own words. */
  | { type: "prompt"; text: string; isDelegated?: boolean }
  /**
   * The agent is about to run a shell command. Each of `calls` is a program that it would start, and that program's
   * arguments. With `objectionsOnly`, no other offer can reach the agent.
   */
  | { type: "before-command"; calls: readonly (readonly string[])[]; objectionsOnly?: boolean }
  /** The agent is reading or editing `files`, which are absolute or relative to the root. */
  | { type: "touch"; files: readonly string[]; action: "read" | "edit" }
  /** The agent has searched the project's text for `name`, which is spelled like an identifier or `Class.member`. */
  | { type: "search"; name: string }
  /**
   * A shell command has ended with the exit code `status`. `folder` is where it ran, and `files` are those that the
   * agent edited since its last command. Both are absolute or relative to the root.
   */
  | {
      type: "after-command";
      command: string;
      status: number;
      output?: string;
      folder?: string;
      files?: readonly string[];
    }
  /** `text` is the agent's final reply, and `files` are those it edited, absolute or relative to the root. */
  | { type: "turn-end"; text: string; files?: readonly string[] };

/** Text that a skill would like the agent to read. The caller decides whether there is room for it. */
export interface Offer {
  /** Marked as quoted data, and complete in itself. */
  text: string;
  /** From 0 to 1. When offers do not all fit, the higher go first. */
  priority: number;
  /** It speaks against the command that is about to run. The same objection is made once in a conversation. */
  isObjection?: boolean;
}

export interface Hooks<E> {
  /** The engine is opened for these alone. */
  readonly events: readonly HookEvent["type"][];
  /** Must be quick: it never indexes the code, nor waits long for a lock. Usually offers nothing. */
  handle(engine: E, event: HookEvent): Promise<Offer[]>;
}
