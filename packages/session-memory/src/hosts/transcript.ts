import type { Database } from "@amk/core/sqlite";
import * as v from "valibot";

/** A transcript in a form that is the same for every host. */
export interface Transcript {
  session: string | undefined;
  turns: TranscriptTurn[];
}

export interface TranscriptTurn {
  kind: "prompt" | "reply";
  text: string;
  at: string | undefined;
  branch?: string | undefined;
  /** The paths are absolute. */
  files: string[];
}

/** All that session memory knows about one agent host. */
export interface Host {
  title: string;
  /** The transcripts that may belong to a project with these worktrees. Only their content can settle it. */
  transcripts(roots: readonly string[]): string[];
  /** Starts a reader if `record` comes from one of this host's transcripts. */
  readerFor?(record: unknown, file: string): TranscriptReader | undefined;
  /** For a host that keeps the conversations of all projects in one SQLite file. Subagents' are left out. */
  database?: {
    name: RegExp;
    conversationsIn(database: Database, root: string | undefined): HostConversation[];
  };
}

export interface HostConversation {
  readonly host: string;
  /** The folder in which the conversation took place, once a record has named it. */
  readonly place: string | undefined;
  /** How `place` spells a project's root, for a host that does not record the path itself. */
  placeOf?: (root: string) => string;
  finish(): Transcript;
}

/** Reads one transcript, a record at a time. */
export interface TranscriptReader extends HostConversation {
  /** Ignores any record that it does not know: these formats are internal, and change. */
  add(record: unknown): void;
}

/** One thing that happened in a conversation. */
export type Step = Omit<TranscriptTurn, "kind"> & { kind: "prompt" | "reply" | "tool" };

/** Prompts, each with the last thing that the agent said in answer, and the files it edited on the way. */
export function turnsOf(steps: Iterable<Step>): TranscriptTurn[] {
  const turns: TranscriptTurn[] = [];
  let reply: TranscriptTurn | undefined;
  let edited: string[] = [];
  let isReplyOpen = false;

  const endTurn = () => {
    if (reply) turns.push({ ...reply, files: edited });
    reply = undefined;
    edited = [];
  };
  for (const step of steps) {
    if (step.kind === "prompt") {
      endTurn();
      turns.push({ ...step, kind: "prompt" });
    } else if (step.kind === "reply") {
      const text = reply && isReplyOpen ? `${reply.text}\n\n${step.text}` : step.text;
      reply = { ...step, kind: "reply", text };
    }
    edited.push(...step.files);
    isReplyOpen = step.kind === "reply";
  }
  endTurn();
  return turns;
}

/** A field that may be missing, or of a type that a later version of the host has changed. */
export const lenient = <Schema extends v.GenericSchema>(schema: Schema) =>
  v.fallback(v.optional(schema), undefined);
export const someText = lenient(v.string());

export function parsed<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
): v.InferOutput<Schema> | undefined {
  const result = v.safeParse(schema, value, { abortEarly: true });
  return result.success ? result.output : undefined;
}

/** The text of a message, which hosts give either as a string or as parts. */
export function textOf(
  content: string | readonly ({ text?: string | undefined } | undefined)[] | undefined,
): string {
  if (typeof content === "string") return content;
  return (content ?? []).flatMap((part) => part?.text || []).join("\n\n");
}
