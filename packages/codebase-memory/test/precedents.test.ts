import { expect, test } from "vitest";
import { history } from "./support/history.js";
import { open } from "./support/project.js";

test("a brief names a past commit that is like the task, under today's paths, and no other", async () => {
  const feed = (fields: string) => `export interface Feed {\n  title: string;\n${fields}}\n`;
  const { root } = history([
    ["Start", { "feed.ts": feed(""), "old.sql": "-- 1\n", "login.ts": "export const login = 1;\n" }],
    [
      `Add a description field to feeds ghp_${"a1B2".repeat(9)}`,
      { "feed.ts": feed("  description: string;\n"), "old.sql": "-- 2\n", ".env": "A=1\n" },
    ],
    ["Fix the login page", { "login.ts": "export const login = 2;\n" }],
    ["Rename the schema", { "old.sql": null, "schema.sql": "-- 2\n" }],
  ]);
  const memory = await open(root);
  const precedents = async (task: string) =>
    (await memory.brief(task)).filter(({ heading }) => heading === "Similar commits");

  expect(await precedents("Add a language field to feeds")).toMatchObject([
    { text: '"Add a description field to feeds [REDACTED]"', details: ["touched: feed.ts, schema.sql"] },
  ]);
  expect(await precedents("Fix the slow export of feeds")).toEqual([]);
});
