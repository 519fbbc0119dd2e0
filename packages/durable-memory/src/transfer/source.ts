import type { Context } from "../context.js";
import type { Scope } from "../note/model.js";
import type { Draft } from "../note/write.js";

/** The surest to recognise come first. */
export const SOURCES = [
  "agentlore",
  "engmem",
  "amk",
  "agent-memory-bridge",
  "agent-memory-kit",
  "host",
  "adr",
] as const;
export type SourceName = (typeof SOURCES)[number];

export interface SourceFile {
  /** As the user would name it. */
  path: string;
  name: string;
  text: string;
}

export interface Incoming {
  draft: Draft;
  line: number;
  /** Whether the source shows that the note's code is as it was when someone last vouched for it. */
  isVouchedFor?(context: Context): Promise<boolean>;
}

/** Reads one other program's files. */
export interface Source {
  /** Where its notes go unless the user says otherwise. */
  scope: Scope;
  /** Its notes hold for this project only, even when they are personal. */
  isAboutProject?: boolean;
  recognises(file: SourceFile, all: readonly SourceFile[]): boolean;
  /** Throws if the file cannot be read. `all` holds the file's neighbours, for links between them. */
  read(file: SourceFile, all: readonly SourceFile[], root: string): Incoming[];
}
