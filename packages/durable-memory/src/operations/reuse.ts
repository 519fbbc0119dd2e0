import { counted } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import type { DurableMemory } from "../memory.js";

const MAX_ROWS = 10;

export const stats = defineOperation({
  name: "notes stats",
  description: "How many notes there are, how fresh, and how they served the stories that reused them.",
  effect: "read",
  input: {},
  run: (memory: DurableMemory) => memory.stats(),
  render({ notes, unreadable, byKind, byScope, byStatus, byFreshness, reuse, research }) {
    const share = (group: typeof research) =>
      `${group.storiesThatReused} of ${counted(group.stories, "story", "stories")}`;
    const rows = [
      `${counted(notes, "note")}${unreadable > 0 ? `, and ${counted(unreadable, "unreadable file")}` : ""}`,
      row("Kinds", byKind),
      row("Scopes", byScope),
      row("Statuses", byStatus),
      row("Code of live notes", byFreshness),
      reuse.stories > 0 &&
        `Reuse: ${share(reuse)} cite a note; ${counted(reuse.distant, "citation")} from afar`,
      row("Outcomes", reuse.outcomes),
      row("Quotes", reuse.quotes),
      research.stories > 0 && `With a plan before searching: ${share(research)} cite a note`,
      ...reuse.notes.slice(0, MAX_ROWS).map(({ id, ...outcomes }) => row(`  ${id}`, outcomes)),
    ];
    return rows.filter(Boolean).join("\n");
  },
});

function row(label: string, counts: Record<string, number>): string {
  const parts = Object.entries(counts).flatMap(([name, count]) => (count > 0 ? [`${count} ${name}`] : []));
  return parts.length > 0 ? `${label}: ${parts.join(", ")}` : "";
}

export const plan = defineOperation({
  name: "notes plan",
  description: "Record what you would do before you search. The next story takes it in, for comparison.",
  effect: "write",
  input: { text: field.text("The plan, in a few sentences") },
  positionals: ["text"],
  async run(memory: DurableMemory, { text }) {
    await memory.plan(text);
    return { recorded: true };
  },
  render: () => "Recorded. The next story that you save will hold this plan and the searches that follow it.",
});
