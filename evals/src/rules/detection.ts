import { openSessionMemory } from "@amk/session-memory";

/** The rules that the prompt hook makes of each text. Each has a namespace of its own, so none is taken for a repeat. */
export async function rulesMadeOf(texts: readonly string[]): Promise<string[][]> {
  const memory = await openSessionMemory({ path: ":memory:", settings: { inject: false } });
  try {
    const made: string[][] = [];
    for (const [index, text] of texts.entries()) {
      const scope = { namespace: `${index}` };
      await memory.handle({ type: "prompt", session: "only", text }, scope);
      made.push((await memory.list({ ...scope, kind: "rule" })).items.map((rule) => rule.text));
    }
    return made;
  } finally {
    await memory.close();
  }
}
