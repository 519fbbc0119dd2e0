import { resolve } from "node:path";
import { AmkError } from "@amk/core";
import { clip, counted, listed, shellWord } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import { alterations, cautions, heading, quoted } from "../describe.js";
import { VERDICTS, type Entry, type Remembered } from "../entry.js";
import type { SessionMemory } from "../memory.js";
import { id, optionalText, scope } from "./fields.js";
import { withWholeSession } from "./sessions.js";

const MAX_QUOTED_LENGTH = 160;

const labels = {
  tag: field.list("A tag to add"),
  source: field.list("Where it came from: a link, a ticket, a person"),
};

const expires = optionalText("Its last date, or a span such as 30d");

export const remember = defineOperation({
  name: "remember",
  description:
    "Keep a fact for later conversations. Name its files and symbols, and recall will say if they change.",
  effect: "write",
  input: {
    text: field.text("The fact, in words that make sense alone"),
    ...labels,
    file: field.list("A file that it is about"),
    rule: field.flag("Keep it as a standing rule from the user"),
    expires,
    session: optionalText("The conversation that it belongs to"),
    ...scope,
  },
  positionals: ["text"],
  run: async (memory: SessionMemory, { text, tag, source, file, ...options }, { cwd }) =>
    memory.remember(text, {
      ...(await withWholeSession(memory, options)),
      tags: tag,
      sources: source,
      files: file?.map((path) => resolve(cwd, path)),
    }),
  render(entry, { text }) {
    if (!entry.created) return describeKnown(entry);
    const replaced = (entry.replaced ?? []).map(
      (earlier) =>
        `It replaces ${earlier.id} ${quoted(earlier.text)}. "amk forget ${entry.id}" brings that back.`,
    );
    return [
      `Remembered as ${entry.kind === "rule" ? "the rule " : ""}${entry.id}.`,
      ...replaced,
      ...cautions(entry, []).map((caution) => `[${caution}]`),
      ...describeSimilar(entry),
      ...changesTo(entry, text),
    ].join("\n");
  },
});

function describeSimilar({ similar, text }: Remembered): string[] {
  if (!similar) return [];
  const wording =
    text.length > MAX_QUOTED_LENGTH || text.includes("\n") ? '"THE SAME TEXT"' : shellWord(text);
  return [
    `It ${similar.differs ? "differs from" : "is close to"} ${heading(similar)} ${quoted(clip(similar.text, MAX_QUOTED_LENGTH))}, which stays.`,
    `To replace that: amk session revise ${similar.id} ${wording}`,
  ];
}

function describeKnown(fact: Remembered): string {
  const lists = (["tags", "sources", "files"] as const).filter((list) => fact[list].length > 0);
  const isStale = fact.code.some(({ state }) => state !== "current");
  return [
    `Already remembered as ${fact.id} on ${fact.at.slice(0, 10)}.`,
    ...lists.map((list) => `Its ${list}: ${listed(fact[list], 10)}`),
    ...cautions(fact, fact.code).map((caution) => `[${caution}]`),
    ...(isStale
      ? [`To confirm or correct it for the code as it is now: amk session revise ${fact.id} "TEXT"`]
      : []),
  ].join("\n");
}

export const revise = defineOperation({
  name: "session revise",
  description: "Replace an entry with a newer fact. Its old wording then recalls the new one.",
  effect: "write",
  input: { id, text: field.text("What is true now"), ...labels, expires, ...scope },
  positionals: ["id", "text"],
  run: (memory: SessionMemory, { id: earlier, text, tag, source, ...options }) =>
    memory.revise(earlier, text, { ...options, tags: tag, sources: source }),
  render: (entry, input) =>
    [`${entry.id} now replaces ${input.id}.`, ...changesTo(entry, input.text)].join("\n"),
});

function changesTo({ text, truncated }: Entry, given: string): string[] {
  const cut = truncated ? [`It was too long, and was cut to ${counted(text.length, "character")}.`] : [];
  return [...alterations(text, given), ...cut];
}

export const annotate = defineOperation({
  name: "session annotate",
  description: "Add tags and sources to an entry, leaving its text alone.",
  effect: "write",
  input: { id, ...labels, untag: field.list("A tag to remove"), ...scope },
  positionals: ["id"],
  run(memory: SessionMemory, { id: entry, tag, untag, source, namespace }) {
    if (!tag && !untag && !source) {
      throw new AmkError("invalid_input", "Nothing says what to add.", {
        kind: "usage",
        hint: "Give --tag, --untag or --source.",
      });
    }
    return memory.annotate(entry, { namespace, tags: tag, removeTags: untag, sources: source });
  },
  render: ({ id: entry, tags, sources }) =>
    `${entry} · tags: ${listed(tags, 20) || "none"} · sources: ${listed(sources, 10) || "none"}`,
});

export const feedback = defineOperation({
  name: "session feedback",
  description: "Say whether a recalled entry helped. This moves its rank a little.",
  effect: "write",
  input: { id, verdict: field.choice("How it served", VERDICTS), ...scope },
  positionals: ["id", "verdict"],
  run: (memory: SessionMemory, { id: entry, verdict, namespace }) =>
    memory.feedback(entry, verdict, { namespace }),
  render(entry, { verdict }) {
    const advice = verdict === "helpful" ? "" : ` To correct it: amk session revise ${entry.id} "TEXT"`;
    return `Marked ${entry.id} ${verdict}.${advice}`;
  },
});
