import { expect, test } from "vitest";
import { runAmk } from "../../test/support/run-amk.js";
import { SHOP } from "../../test/support/shop.js";
import { PACKAGES, consumer } from "./support/consumer.js";

/** The first word of each row in the overview. */
const commandsIn = (help: string) =>
  new Set(Array.from(help.matchAll(/^ {2}([a-z]+)\b/gm), ([, word]) => word));

test("the CLI with one skill offers just that skill, and says what the others need", () => {
  const project = consumer(SHOP);
  project.npm("install", "--ignore-scripts", "@amk/cli", "@amk/session-memory");

  const offered = [...commandsIn(project.amk("help", "--all"))];
  expect(offered).toEqual(expect.arrayContaining(["recall", "remember", "init"]));
  expect(
    offered.filter((word) => ["callers", "notes", "tools", "spec", "recap", "view"].includes(word)),
  ).toEqual([]);

  project.amk("remember", "Staging is rebuilt every Monday.");
  expect(project.amk("recall", "staging")).toContain("every Monday");
  const { status, stderr } = project.tryAmk("callers", "parseConfig");
  expect(status).not.toBe(0);
  expect(stderr).toContain("npm install @amk/codebase-memory");
});

test("the CLI with every package offers all that the kit does", async () => {
  const project = consumer(SHOP);
  project.npm("install", "--ignore-scripts", ...PACKAGES.map(({ name }) => name));

  const help = project.amk("help", "--all");
  const ofKit = commandsIn((await runAmk(project.root, ["help", "--all"])).stdout);
  expect(ofKit.size).toBeGreaterThan(25);
  expect([...commandsIn(help)]).toEqual(expect.arrayContaining([...ofKit]));
  expect(help).not.toContain("npm install");
  expect(project.amk("callers", "parseConfig")).toContain("src/cli.ts:5");
});

test("the CLI refuses a skill that was written for another version of the contract", () => {
  const project = consumer(SHOP);
  project.npm("install", "--ignore-scripts", "@amk/cli", "@amk/session-memory");
  project.write({
    "node_modules/@amk/session-memory/dist/skill.js":
      'export const skill = { name: "session-memory", apiVersion: 2, operations: [] };',
  });

  const { status, stderr } = project.tryAmk("recall", "staging");
  expect(status).toBe(1);
  expect(stderr).toMatch(/session-memory.*version 2 .*runs version 1/);
});
