import { counted } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import type { Saved } from "../edit/saved.js";
import { invalid } from "../errors.js";
import type { DurableMemory } from "../memory.js";
import { KINDS, OUTCOMES, PROVENANCES, type Reuse } from "../note/model.js";
import { describeFreshness } from "../wording.js";
import { describeFinding, idField, optionalText, scopeField } from "./shared.js";

const provenance = v.optional(field.choice("How it is known", PROVENANCES));

export const add = defineOperation({
  name: "notes add",
  description: "Save a decision, dead end, convention, hazard, story or guide as a note to commit.",
  effect: "write",
  input: {
    kind: field.choice("What it is", KINDS),
    title: field.text("The point, in one line"),
    body: v.optional(v.pipe(v.string(), v.description("Why, in Markdown"))),
    anchor: field.list("Code it rests on: path#symbol, file or glob"),
    appliesTo: field.list("Globs it applies to; never stale"),
    evidence: field.list("A commit, test or error"),
    rejected: field.list("An alternative, and why it lost"),
    provenance,
    tag: field.list("A tag"),
    scope: scopeField("Default: team"),
    repo: field.list("Another repository"),
    key: optionalText("What it sets"),
    value: optionalText("The key's value"),
    owner: optionalText("A hazard's owner"),
    enforcement: optionalText("A hazard's control"),
    resolvedBy: optionalText("What settled a dead end"),
    validFrom: optionalText("A date"),
    validUntil: optionalText("A date"),
    reviewBy: optionalText("A date"),
    supersedes: field.list("An id it replaces"),
    reused: field.list("ID@VERSION helped|departed|misled QUOTE"),
  },
  run: (memory: DurableMemory, { anchor, tag, repo, reused, ...note }, { cwd }) =>
    memory.add({ ...note, anchors: anchor, tags: tag, repos: repo, reused: reused?.map(readReuse), cwd }),
  render: (saved) => describeSaved("Saved", saved),
});

function readReuse(text: string): Reuse {
  const [, note, word, quote] = /^\s*([^\s|]+)[\s|]+(\w+)[\s|:]+(.+)$/s.exec(text) ?? [];
  const outcome = OUTCOMES.find((each) => each === word);
  if (note && outcome && quote)
    return { note, outcome, quote: quote.trim().replace(/^["“](.*)["”]$/s, "$1") };
  throw invalid(`${JSON.stringify(text)} is not a reuse.`, `Write: ID@VERSION ${OUTCOMES.join("|")} QUOTE`);
}

function describeSaved(verb: string, saved: Saved): string {
  const state = saved.status === "live" ? describeFreshness(saved) : saved.status;
  const anchors =
    saved.freshness === "current" &&
    saved.status === "live" &&
    `anchored to ${saved.code.map(({ anchor }) => anchor).join(", ")}`;
  return [
    `${verb} ${saved.cite} in ${saved.path}: ${anchors || state}`,
    ...saved.findings.map(describeFinding),
    ...describeSimilar(saved),
  ].join("\n");
}

function describeSimilar({ id, similar }: Saved): string[] {
  if (!similar) return [];
  return [
    `It ${similar.differs ? "differs from" : "is close to"} ${similar.id} ${JSON.stringify(similar.title)}, which stays.`,
    `To replace that: amk notes supersede ${similar.id} ${id}`,
  ];
}

export const confirm = defineOperation({
  name: "notes confirm",
  description: "Say that a note holds for the code as it is now, and stamp its anchors again.",
  effect: "write",
  input: {
    id: field.list("The notes' ids"),
    all: field.flag("Every live team note that is not current"),
    follow: field.flag("Move anchors whose code was moved or renamed intact"),
    anchor: field.list("Replace its anchors"),
    appliesTo: field.list("Replace where it applies"),
    evidence: field.list("Add evidence"),
    provenance,
    reviewBy: optionalText("The date of its next review"),
    owner: optionalText("A hazard's owner"),
    enforcement: optionalText("A hazard's control"),
    resolvedBy: optionalText("Settle a dead end: the commit or pull request that did"),
    stillHolds: field.flag("A dead end holds although its code changed with it; needs --because"),
    coexistsWith: optionalText("A note that gives its key another value on purpose; needs --because"),
    because: optionalText("The reason"),
  },
  positionals: ["id"],
  run(memory: DurableMemory, { id = [], all, anchor, ...confirmation }, { cwd }) {
    if (all === id.length > 0) throw invalid("Name the notes to confirm, or give --all, but not both.");
    if (all && (anchor ?? confirmation.appliesTo)) throw invalid("New anchors are for notes that you name.");
    return memory.confirm(all ? "all" : id, { ...confirmation, anchors: anchor, cwd });
  },
  render({ items }) {
    const verbOf = ({ status, code }: Saved) =>
      status === "live" && code.some(({ state }) => state === "gone" || state === "moved")
        ? "Left"
        : "Confirmed";
    return items.map((saved) => describeSaved(verbOf(saved), saved)).join("\n") || "Every note is current.";
  },
});

export const supersede = defineOperation({
  name: "notes supersede",
  description: "Retire a note in favour of another. Searches that match the old one then lead to the new.",
  effect: "write",
  input: { id: field.text("The old note's id"), by: field.text("The new note's id") },
  positionals: ["id", "by"],
  run: (memory: DurableMemory, { id, by }) => memory.supersede(id, by),
  render: (old) =>
    [
      `${old.id} is superseded${old.supersededBy ? ` by ${old.supersededBy}` : " once its successor is valid"}.`,
      ...old.findings.map(describeFinding),
    ].join("\n"),
});

export const retract = defineOperation({
  name: "notes retract",
  description: "Mark a note as never having been true. Its text stays, with the reason.",
  effect: "write",
  input: { id: idField, because: field.text("Why it was wrong") },
  positionals: ["id", "because"],
  run: (memory: DurableMemory, { id, because }) => memory.retract(id, because),
  render: (saved) => [`Retracted ${saved.id}.`, ...saved.findings.map(describeFinding)].join("\n"),
});

export const remove = defineOperation({
  name: "notes remove",
  description: "Delete a note, and amk's copies of it. Git's history keeps what was committed.",
  effect: "needs-approval",
  input: { id: idField, yes: field.flag("Delete it without asking") },
  positionals: ["id"],
  run: (memory: DurableMemory, { id, yes }) => memory.remove(id, { dryRun: !yes }),
  render({ path, removed, relinked }) {
    const links =
      relinked.length > 0
        ? `, with its links in ${counted(relinked.length, "note")}: ${relinked.join(", ")}`
        : "";
    return removed ? `Deleted ${path}${links}.` : `This would delete ${path}${links}. Add --yes to do it.`;
  },
  awaitsApproval: ({ removed }) => !removed,
});

export const promote = defineOperation({
  name: "notes promote",
  description: "Move a personal note to the team, or make a note of a session entry.",
  effect: "write",
  input: {
    id: field.text("The id of a personal note or of a session entry"),
    kind: v.optional(
      field.choice("For an entry: what it is (default: decision; for a rule, convention)", KINDS),
    ),
    title: optionalText("For an entry: its title (default: its first sentence)"),
    anchor: field.list("For an entry: the code it rests on (default: the code that it names)"),
    evidence: field.list("For an entry: a commit, test or error"),
    scope: scopeField("For an entry: where it goes (default: team)"),
  },
  positionals: ["id"],
  run: (memory: DurableMemory, { id, anchor, ...rest }, { cwd }) =>
    memory.promote(id, { ...rest, anchors: anchor, cwd }),
  render: (saved) => describeSaved("Promoted to", saved),
});
