import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import type { Step } from "../model/server.js";
import type { World } from "../world.js";
import { init, PROJECT, SOURCES, storedEntries, type Scenario } from "./scenario.js";

const RULE = "From now on, always write in British English.";
const TASK = "Survey the coupon code. From now on, always indent with tabs.";
const FIRST_REPLY = "Refunds stay open for a quarter, because card disputes end then.";
const SECOND_REPLY = "Deductions follow the fiscal calendar of the seller.";
const SUMMARY = "The agent has read the tax code.";
const NOTES = {
  refunds: "Refunds close with the ledger",
  invoices: "Invoices are never renumbered",
  coupons: "Coupons do not stack",
  taxes: "Taxes round half to even",
};
const EDITED = "// An edit that is not committed.\n";

const named = (name: string, step: Step): Step => ({ ...step, name });

/** Two conversations, of which the second should profit from the first. Then their transcripts are imported. */
export const work: Scenario = async (world) => {
  const { driver, root } = world;
  const file = (name: string) => join(root, SOURCES, `${name}.ts`);
  const mention = (name: string) => `@${world.place === "root" ? SOURCES : "src"}/${name}.ts`;
  const check = driver.shell(`cd ${root}/packages/shop && sh check.sh`);
  await init(world);
  for (const [name, title] of Object.entries(NOTES)) {
    const anchor = `${SOURCES}/${name}.ts`;
    await world.amk([
      "notes",
      "add",
      "--kind",
      "decision",
      "--title",
      title,
      "--body",
      "So.",
      "--anchor",
      anchor,
    ]);
  }
  world.write({ "README.md": EDITED });

  const firstPrompt = `Explain the refund window in ${mention("refunds")} please. ${RULE}`;
  const first = await world.converse(
    firstPrompt,
    {
      steps: [
        named("cat", { ...driver.shell(`cat ${file("invoices")}`), text: "First I will read the invoices." }),
        named("reset", driver.shell("git reset --hard")),
        named("install", driver.shell("npm install --offline left-pad")),
        check,
        driver.shell(`touch ${root}/packages/shop/ready`),
        check,
        ...driver.delegate(TASK),
        named("read", driver.read(file("coupons"))),
        named("read again", driver.shell(`head ${file("coupons")}`)),
        named("tool", driver.mcp("codebase_uses", { target: "canDeduct" })),
        { text: FIRST_REPLY },
      ],
    },
    {
      when: "Survey the coupon code",
      steps: [
        named("subagent reads", driver.read(file("coupons"))),
        driver.report?.("Coupons expire.") ?? {
          text: "Coupons expire after ninety days, says the subagent.",
        },
      ],
    },
  );

  rmSync(join(root, "packages/shop/ready"), { force: true });
  const secondPrompt = "Which calendar do deductions follow?";
  const { used, summary, resumeArgs } = driver.compaction;
  const filling = [
    named("fails again", check),
    named("read", driver.read(file("taxes"))),
    driver.shell("seq 1 2000"),
    { ...driver.shell("seq 2001 4000"), used },
  ];
  const afterwards = [
    // A host may compact one request late, and amk may learn of it only with the next tool call.
    driver.shell("echo one"),
    driver.shell("echo two"),
    named("read again", driver.shell(`cat ${file("taxes")}`)),
    named("reply", { text: SECOND_REPLY }),
  ];
  const steps = [...filling, ...(resumeArgs ? [{ text: "Done." }] : afterwards)];
  const second = await world.converse(secondPrompt, { steps }, summary(SUMMARY));
  const compacted = resumeArgs
    ? await world.host([...driver.args("Go on."), ...resumeArgs], [{ steps: afterwards }, summary(SUMMARY)])
    : second;

  const stored = await storedEntries(world);
  const again = await importTranscripts(world);
  rmSync(join(root, ".git/amk"), { recursive: true, force: true });
  await importTranscripts(world);
  const imported = await storedEntries(world);
  const turns = { prompt: [firstPrompt, secondPrompt], reply: [FIRST_REPLY, SECOND_REPLY] };

  return {
    tool: () => expect(first.added("tool", "taxes.ts")).toBeGreaterThan(0),
    capture: () => expect(stored).toMatchObject(turns),
    memory: () => expect(second.first.count(FIRST_REPLY)).toBe(1),
    rule() {
      expect(stored.rule).toContain(RULE);
      expect(second.first.text).toMatch(/amk-rules(?:>|&gt;)[^<]*British English/);
    },
    quotation: () => expect(second.first.text).not.toContain(PROJECT[`${SOURCES}/refunds.ts`].slice(0, 30)),
    note() {
      expect(second.added("read", NOTES.taxes)).toBe(1);
      expect(first.added("read again", NOTES.coupons)).toBe(0);
    },
    noteOnCat: () => expect(first.added("cat", NOTES.invoices)).toBe(1),
    noteOnMention: () => expect(first.first.count(NOTES.refunds)).toBe(1),
    cache() {
      expect(first.added("cat", NOTES.invoices)).toBe(1);
      const [before, after] = [first.before("cat"), first.after("cat")];
      expect(after.text.slice(0, before.text.length)).toBe(before.text);
    },
    guard() {
      expect(world.read("README.md")).toBe(EDITED);
      expect(first.added("reset", "uncommitted")).toBeGreaterThan(0);
    },
    ask() {
      expect(first.status).toBe(0);
      expect(first.added("install", "ENOTCACHED")).toBe(0);
    },
    fix: () => expect(second.added("fails again", "This error has come before")).toBe(1),
    compaction() {
      expect(compacted.before("read again").text).toContain(SUMMARY);
      expect(compacted.before("reply").text).toContain("before it was compacted");
      expect(compacted.added("read again", NOTES.taxes)).toBe(1);
    },
    subagentNote() {
      expect(first.added("subagent reads", NOTES.coupons)).toBe(1);
      expect(first.added("read", NOTES.coupons)).toBe(1);
    },
    subagentWords() {
      expect(first.before("subagent reads").userText).toContain(TASK);
      expect(stored.prompt).toContain(firstPrompt);
      expect(JSON.stringify(stored)).not.toMatch(/with tabs|Coupons expire/);
    },
    import() {
      expect(imported).toEqual({ ...turns, rule: [RULE] });
      if (stored.prompt) expect(again).toMatchObject({ added: 0, problems: [] });
    },
  };
};

async function importTranscripts(world: World) {
  return JSON.parse(await world.amk(["session", "import", "--json"]));
}
