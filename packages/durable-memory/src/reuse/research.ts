import { AmkError } from "@amk/core";
import { clip, markdownLine, oneLine } from "@amk/core/output";
import { redact } from "@amk/core/redact";
import * as v from "valibot";
import type { Context } from "../context.js";
import { citation, type Note } from "../note/model.js";

// Research mode: what the agent meant to do before it saw any note, to compare with what it then did.

export const PLAN_HEADING = "Plan before searching";

export const PLAN_FILE = "plan.json";
/** A plan older than this was for another task. */
const LIFETIME_MS = 24 * 3_600_000;
const MAX_SEARCHES = 20;

const schema = v.object({
  version: v.literal(1),
  at: v.number(),
  text: v.string(),
  searches: v.array(v.string()),
});
type Plan = v.InferOutput<typeof schema>;

export function recordPlan({ state, now }: Context, text: string): void {
  const plan: Plan = { version: 1, at: now(), text: redact(text), searches: [] };
  state.team.write(PLAN_FILE, JSON.stringify(plan));
}

function openPlan({ state, now }: Context): Plan | undefined {
  const plan = state.team.readJson(PLAN_FILE, schema);
  return plan && now() - plan.at < LIFETIME_MS ? plan : undefined;
}

function awaitsPlan(context: Context): boolean {
  return context.settings.research && !openPlan(context);
}

export function requirePlan(context: Context): void {
  if (!awaitsPlan(context)) return;
  throw new AmkError("plan_required", 'Research mode is on: run amk notes plan "YOUR PLAN" first.', {
    kind: "refusal",
    hint: "Say what you would do if there were no notes, then ask again.",
  });
}

/** Adds a search, and the notes that it showed, to the open plan. The story may be the team's, so personal notes go unnamed. */
export function recordSearch(context: Context, query: string, shown: readonly Note[]): void {
  const plan = openPlan(context);
  if (!plan || plan.searches.length >= MAX_SEARCHES) return;
  const cited = shown.map((note) => (note.scope === "team" ? citation(note) : "(private note)"));
  const line = `${JSON.stringify(clip(oneLine(redact(query)), 120))}: ${cited.join(", ") || "nothing"}`;
  context.state.team.tryWrite(PLAN_FILE, JSON.stringify({ ...plan, searches: [...plan.searches, line] }));
}

/** The open plan, as sections for the story that closes it. */
export function planSections(context: Context): string | undefined {
  const plan = openPlan(context);
  if (!plan) return undefined;
  const searches = plan.searches.map((line) => `- ${markdownLine(line)}`).join("\n") || "None.";
  return `## ${PLAN_HEADING}\n\n${plan.text}\n\n## Searches\n\n${searches}`;
}

export function closePlan({ state }: Context): void {
  state.team.remove(PLAN_FILE);
}
