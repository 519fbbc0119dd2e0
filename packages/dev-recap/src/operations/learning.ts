import { counted, listed, renderPage } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import { LEVELS, RESULTS } from "../choices.js";
import type { DevRecap } from "../engine.js";
import type { Topic } from "../learning/due.js";
import { quoted } from "../wording.js";

const dayOf = (time: string) => time.slice(0, 10);

export const quiz = defineOperation({
  name: "recap quiz",
  description: "Log how the developer did on a question. It is theirs alone, and gates nothing.",
  effect: "write",
  input: {
    topic: field.text("What the question was about; use the same words again to continue a topic"),
    result: field.choice("How it went", RESULTS),
    anchor: field.list(
      "The code that it is about, as a file or path#symbol; the topic comes due when that changes",
    ),
  },
  run: (engine: DevRecap, { anchor, ...input }, { cwd }) => engine.quiz({ ...input, anchors: anchor, cwd }),
  render({ topic, result, anchors, dueAt }) {
    const sooner =
      anchors.length > 0 ? `, or when ${listed(anchors, 3)} changes.` : ". Give --anchor to tie it to code.";
    return `Logged ${quoted(topic)} as ${result}. It comes due on ${dayOf(dueAt)}${sooner}`;
  },
});

export const due = defineOperation({
  name: "recap due",
  description: "The topics worth revisiting: those whose code changed, then those most likely forgotten.",
  effect: "read",
  input: { all: field.flag("Also the topics that are not yet due"), ...field.paging(10) },
  run: (engine: DevRecap, input) => engine.due(input),
  render: (found, { all, offset }) =>
    renderPage(found, topicRow, { offset }).join("\n") ||
    (all ? "No quiz has been logged." : "Nothing is due. --all lists every topic."),
});

function topicRow({
  topic,
  due: reason,
  dueAt,
  recall,
  lastResult,
  lastAt,
  anchors,
  changes,
}: Topic): string {
  const scheduled = `${reason ? "due since" : "due on"} ${dayOf(dueAt)}, recall ${Math.round(recall * 100)}%`;
  const state = reason === "code-changed" ? "its code changed" : scheduled;
  const code = listed(changes.length > 0 ? changes : anchors, 3);
  return `${quoted(topic, 200)}  ${state}; ${lastResult} on ${dayOf(lastAt)}${code && `\n  ${code}`}`;
}

export const forget = defineOperation({
  name: "recap forget",
  description: "Delete a topic's quiz results. Counts them first.",
  effect: "needs-approval",
  input: { topic: field.text("The topic, as it was logged"), yes: field.flag("Delete them without asking") },
  positionals: ["topic"],
  async run(engine: DevRecap, { topic, yes }) {
    return { topic, ...(await engine.forget(topic, { dryRun: !yes })), forgotten: yes };
  },
  render({ topic, total, forgotten }) {
    const results = `${counted(total, "result")} on ${quoted(topic)}`;
    return forgotten ? `Deleted ${results}.` : `This would delete ${results}. Add --yes to go ahead.`;
  },
  awaitsApproval: ({ forgotten }) => !forgotten,
});

export const familiarity = defineOperation({
  name: "recap familiarity",
  description: "Set or show how well the developer knows this repository, which sets the depth of recaps.",
  effect: "write",
  input: { level: v.optional(field.choice("Leave it out to see the level", LEVELS)) },
  positionals: ["level"],
  async run(engine: DevRecap, { level }) {
    if (level) await engine.setFamiliarity(level);
    return { level: await engine.familiarity() };
  },
  render: ({ level }) =>
    level
      ? `Familiarity: ${level}.`
      : `Familiarity is not set, so recaps take "some". Choose from: ${LEVELS.join(", ")}.`,
});
