// What the page is given. The page imports these types, and no code, from this side.
import type { Section } from "./sections.js";
import type { Change } from "./sources/change.js";
import type { Code } from "./sources/code.js";
import type { Conversations } from "./sources/conversations.js";
import type { Notes } from "./sources/notes.js";
import type { Specs } from "./sources/specs.js";
import type { Usage } from "./sources/usage.js";

export type { Change, Code, Conversations, Notes, Specs, Usage };

/** One is missing when its skill is not installed, or when it is private and the page is shared. */
export interface Sections {
  code?: Code;
  change?: Change;
  notes?: Notes;
  specs?: Specs;
  conversations?: Conversations;
  usage?: Usage;
}

export interface Snapshot extends Sections {
  project: string;
  branch?: string;
  commit?: string;
  createdAt: string;
  shared: boolean;
  /** The sections whose skill failed. */
  faults: { section: Section; reason?: string }[];
}
