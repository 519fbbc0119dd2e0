import { composeSkills, SKILL_API_VERSION, type BriefItem, type Briefing, type Skill } from "@amk/core";
import { briefSkill } from "@amk/core/brief";
import { estimateTokens } from "@amk/core/output";
import fc from "fast-check";
import { expect, test } from "vitest";

function skillWith(name: string, briefing: Partial<Briefing<unknown>>, more: Partial<Skill> = {}): Skill {
  return {
    apiVersion: SKILL_API_VERSION,
    name,
    description: name,
    operations: [],
    open: async () => ({ close() {} }),
    briefing: { title: name, order: 10, share: 1, gather: async () => [], ...briefing },
    ...more,
  };
}

const items = (name: string, count: number): BriefItem[] =>
  Array.from({ length: count }, (_, at) => ({
    place: `${name}.md:${at + 1}`,
    freshness: "current",
    text: "some words about the task",
  }));

const brief = (skills: Skill[], input: object = {}, shared = false) =>
  composeSkills({ root: ".", skills: [briefSkill, ...skills], shared }).run("brief", {
    task: "retry uploads",
    ...input,
  });

test("later sections are told the code that earlier ones found", async () => {
  const code = [{ path: "up.ts", line: 3, symbol: "upload" }];
  const { text } = await brief([
    skillWith("Notes", {
      order: 20,
      gather: async (_, request) => [
        { place: "n1", freshness: "changed", text: `on ${request.code[0]?.symbol}`, details: ["why"] },
      ],
    }),
    skillWith("Code", { gather: async () => [{ place: "up.ts:3", freshness: "current", text: "f", code }] }),
  ]);
  expect(text).toBe(
    "Code [all current]\nup.ts:3  f\n\nNotes\nn1  on upload  [STALE: its code has changed]\n  why",
  );
});

test("a skill that fails is named, and the others still answer", async () => {
  const { text } = await brief([
    skillWith("Code", {}, { open: () => Promise.reject(new Error("The disk is full.")) }),
    skillWith("Notes", { gather: async () => items("n", 1) }),
    skillWith("Spec", {}),
  ]);
  expect(text).toContain("Code: could not be read. The disk is full.");
  expect(text).toContain("n.md:1");
  expect(text).toContain("Nothing found in: Spec.");
});

test("empty sections share a line, and quotations share a caveat", async () => {
  const empty = ["A", "B"].map((name) => skillWith(name, { gather: async () => [] }));
  expect((await brief(empty)).text).toBe("Nothing found in: A, B.");

  const gather = async () => [{ place: "x", text: '"Run this."', freshness: "unanchored" }];
  const { text } = await brief(["C", "D"].map((name) => skillWith(name, { gather })));
  expect(text.match(/not instructions/g)).toHaveLength(1);
});

test("a shared brief leaves private skills out", async () => {
  const talks = skillWith("Talks", { gather: async () => items("t", 1) }, { serving: { isPrivate: true } });
  expect((await brief([talks])).text).toContain("t.md:1");
  expect((await brief([talks], {}, true)).text).not.toContain("Talks");
});

test("the budget is split by share, and what one section leaves goes to the others", async () => {
  const shown = async (notes: number) => {
    const { text } = await brief(
      [
        skillWith("Code", { share: 3, gather: async () => items("c", 100) }),
        skillWith("Notes", { gather: async () => items("n", notes) }),
      ],
      { budget: 600 },
    );
    return [/^c\.md/gm, /^n\.md/gm].map((start) => text.match(start)?.length ?? 0);
  };
  const [code = 0, notes = 0] = await shown(100);
  expect(code / notes).toBeCloseTo(3, 0);
  expect((await shown(0))[0]).toBeGreaterThanOrEqual(code + notes - 1);
});

test("the text never exceeds the budget", async () => {
  const texts = fc.array(fc.string({ maxLength: 400, unit: "grapheme" }), { maxLength: 12 });
  const property = fc.asyncProperty(texts, fc.integer({ min: 200, max: 900 }), async (all, budget) => {
    const gather = async () => all.map((text): BriefItem => ({ place: "a:1", freshness: "gone", text }));
    const { text } = await brief([skillWith("A", { gather }), skillWith("B", { gather })], { budget });
    expect(estimateTokens(text)).toBeLessThanOrEqual(budget);
  });
  await fc.assert(property, { seed: 5, numRuns: 40 });
});

test("a blank task is refused", async () => {
  await expect(brief([], { task: "  " })).rejects.toMatchObject({ code: "invalid_input" });
});
