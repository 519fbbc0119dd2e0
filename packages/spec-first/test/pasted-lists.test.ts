import { expect, test } from "vitest";
import { CODE, PRD, PRD_PATH, project, SPEC } from "./project.js";

async function read(list: string) {
  const prd = PRD.replace(/- \[ \] AC1.*\n.*\n/, `${list}\n`);
  const { specs, findings, verify } = await project({ ...CODE, ...SPEC, [PRD_PATH]: prd });
  const { criteria } = await specs.status("retry");
  return { criteria: criteria.map(({ id, text, state }) => `${id} ${text} ${state}`), findings, verify };
}

const OPEN = [
  ...Array.from("☐⬜□▢◻❏❑🔲❌✗•◦‣⁃∙■▶►➢➤→⇒★👉①\uf0b7\uf0a7\uf0a8"),
  "◻️",
  "[ ]",
  "[]",
  "[-]",
  "( )",
  "［　］",
  "➡️ ☐",
];
const TICKED = [...Array.from("☑☒✅✔✓🗹\uf0fe"), "☑️", "[x]", "【✓】"];
const ABOVE = ["- [ ] AC1: One", "1. AC1: One", "- [ ] AC1:\n  One", "☐ AC1: One", "AC1: One", "• AC1: One"];

test.each([...OPEN.map((mark) => [mark, "open"]), ...TICKED.map((mark) => [mark, "ticked"])])(
  "a line that starts with %s is a criterion of its own, and is %s",
  async (mark, state) => {
    const lines = [`${mark} AC2: Two`, `${mark}\tAC2: Two`, `  ${mark}AC2: Two`];
    for (const [at, above] of ABOVE.entries()) {
      const { criteria } = await read(`${above}\n${lines[(at + OPEN.indexOf(mark) + 1) % lines.length]}`);
      expect([above, ...criteria]).toEqual([above, "AC1 One open", `AC2 Two ${state}`]);
    }
  },
);

test.each(["AC2: Two", "**AC2:** Two", "o\tAC2: Two"])("so is %j below an item", async (line) => {
  expect((await read(`- [ ] AC1: One\n${line}`)).criteria).toEqual(["AC1 One open", "AC2 Two open"]);
});

test("one without an id is reported, and one with an id can be verified", async () => {
  const { criteria, findings, verify } = await read("- [ ] AC1: One\n☐ AC2: Two\n☐ Three");
  expect(criteria).toEqual(["AC1 One open", "AC2 Two open"]);
  expect((await findings()).join()).toContain("PRD.md:11 ");
  expect((await verify("AC2")).spec.criteria[1].state).toBe("verified");
});

test("a wrapped line and fenced text stay in their criterion", async () => {
  const { criteria } = await read("- [ ] AC1: One\n  → more\n  ```\n  ☐ AC2: shown\n  ```");
  expect(criteria).toEqual(["AC1 One → more open"]);
});
