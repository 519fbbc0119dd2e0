// Each fixture has a `total` that is documented as adding up a basket. Where the language has calls, it calls `round`.
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { openCodebaseMemory } from "../../dist/index.js";
import { languageOf } from "../../src/languages/catalog.js";
import { OUTLINED } from "../../src/languages/outline/catalog.js";
import { project, source } from "../support/project.js";

const FOLDER = new URL("../fixtures/outlines/", import.meta.url);
const FIXTURES = readdirSync(FOLDER)
  .filter((name) => name !== "expected")
  .map((name) => ({ name, text: readFileSync(new URL(name, FOLDER), "utf8") }));
const WITHOUT_ROUND = /\.(graphql|mli|prisma|proto|tf)$/;
/** These languages take their symbols from an outline, and their calls are traced. */
const TRACED = ["Dart", "Scala", "Swift"];

/** The text with one small change of meaning: to each number, each operator, and the spaces in a string. */
function editsOf(text: string) {
  const replacements = { "+": "-", "*": "+", "  ": " " };
  return [...text.matchAll(/\b\d+\b|(?<= )[+*](?= )|(?<=["'\n](?:sum|eu|gone)) {2}/g)].map(
    ({ 0: old, index }) => ({
      line: text.slice(0, index).split("\n").length,
      text: text.slice(0, index) + (replacements[old] ?? Number(old) + 1) + text.slice(index + old.length),
    }),
  );
}

const relaid = (text: string) =>
  `\uFEFF${text.replace("Adds up", "Sums").replaceAll("\n\n", "\n\n\n").replaceAll("\n", "\r\n")}`;

describe("every fixture", () => {
  let root, memory, symbols;
  const symbolsIn = (path: string) => symbols.filter((symbol) => symbol.path === path);
  const fingerprintsIn = (path: string) => symbolsIn(path).map(({ fingerprint }) => fingerprint);

  beforeAll(async () => {
    root = mkdtempSync(join(tmpdir(), "amk-outlines-"));
    const files = FIXTURES.flatMap(({ name, text }) => [
      [`as-is/${name}`, text],
      [`relaid/${name}`, relaid(text)],
      [`cut/${name}`, text.slice(0, text.length / 2).replace("Adds up", "")],
      ...editsOf(text.replace("Adds up", "Sums")).map((edit, at) => [`edit${at}/${name}`, edit.text]),
    ]);
    for (const [path, text] of files) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
    memory = await openCodebaseMemory({ root });
    ({ symbols } = await memory.graph());
  }, 120_000);

  afterAll(async () => {
    await memory?.close();
    rmSync(root, { recursive: true, force: true });
  });

  test("there is one for each outlined language, and none defeats the parser", async () => {
    const covered = new Set(FIXTURES.map(({ name }) => languageOf(name)?.name));
    expect(covered).toEqual(new Set([...OUTLINED.map(({ languages }) => languages[0].name), ...TRACED]));
    const { items, skipped } = await memory.coverage({ limit: 200 });
    expect(skipped).toBe(0);
    expect(items.filter(({ path }) => /^(as-is|relaid)/.test(path))).toEqual([]);
  });

  test.each(FIXTURES)("$name has its outline", async ({ name }) => {
    const lines = symbolsIn(`as-is/${name}`).map(
      ({ line, endLine, exported, kind, qualifiedName, signature }) =>
        `${line}-${endLine} ${exported ? "" : "private "}${kind} ${qualifiedName} | ${signature}\n`,
    );
    await expect(lines.join("")).toMatchFileSnapshot(`../fixtures/outlines/expected/${name}.txt`);
  });

  test.each(FIXTURES)("$name: layout keeps a fingerprint, and meaning changes it", ({ name, text }) => {
    const original = fingerprintsIn(`as-is/${name}`);
    expect(fingerprintsIn(`relaid/${name}`)).toEqual(original);

    const isInSymbol = (at: number) =>
      symbolsIn(`as-is/${name}`).some(({ line, endLine }) => line <= at && at <= endLine);
    const unnoticed = editsOf(text).filter(
      ({ line }, at) => isInSymbol(line) && String(fingerprintsIn(`edit${at}/${name}`)) === String(original),
    );
    expect(unnoticed.map(({ line }) => line)).toEqual([]);
  });

  test("documentation is searched", async () => {
    const { items } = await memory.find("adds", { limit: 200 });
    const found = items.filter(({ name }) => name === "total").map(({ path }) => path);
    expect(found.toSorted()).toEqual(FIXTURES.map(({ name }) => `as-is/${name}`).toSorted());
  });

  test.each(
    FIXTURES.filter(({ name }) => !WITHOUT_ROUND.test(name) && !TRACED.includes(languageOf(name).name)),
  )("$name: callers are only possible, stay in the language, and say so", async ({ name }) => {
    const found = await memory.callers(`as-is/${name}#round`, { limit: 200 });
    expect(found).toMatchObject({ total: 0, lowerBound: true });
    expect(found.limits).toContain(`calls and imports are not traced in ${languageOf(name)?.name}`);
    const from = expect.stringMatching(/total$/);
    expect(found.possible.items).toContainEqual(expect.objectContaining({ path: `as-is/${name}`, from }));
    expect(found.possible.items.filter(({ path }) => !path.endsWith(name))).toEqual([]);
  });

  test("callees and importers say what is not traced", async () => {
    const limits = ["calls and imports are not traced in Lua"];
    expect(await memory.callees("as-is/cart.lua#total")).toMatchObject({
      limits,
      unresolved: { items: ["fee", "round"] },
    });
    expect(await memory.importers("as-is/cart.lua")).toMatchObject({
      total: 0,
      limits: [...limits, '1 source file could not be read in full (see "amk coverage")'],
    });
  });

  test.each([
    "print.cart",
    "cartWithItems:owner:",
    "cart::fee",
    "aws_instance.web",
    "Shop.Cart",
    "Select-Cheap",
  ])("%s can be looked up as it is written", async (name) =>
    expect((await memory.callers(name)).definitions.total).toBeGreaterThan(0),
  );
});

test("SQL is read in the dialects of MySQL, SQL Server and Oracle", async () => {
  const { memory } = await project({
    "my.sql": source(`
      # it's a comment
      CREATE TABLE \`users\` (\`id\` int, note text DEFAULT 'it\\'s; (', KEY by_id (id)) ENGINE=InnoDB;
      DELIMITER //
      CREATE PROCEDURE purge() BEGIN
        IF 1 THEN DELETE FROM users; END IF;
      END //
      DELIMITER ;
    `),
    "ms.sql": source(`
      CREATE PROCEDURE [dbo].[Audit] @id int AS
        SELECT 1;
        EXEC dbo.purge;
      GO
      create view Recent as select 1
    `),
    "oracle.sql": source(`
      CREATE OR REPLACE FUNCTION twice(n NUMBER) RETURN NUMBER IS
        x NUMBER;
      BEGIN
        x := CASE WHEN n > 0 THEN n END;
        RETURN x * 2;
      END twice;
      /
    `),
  });
  const { symbols } = await memory.graph();
  expect(symbols.map(({ qualifiedName, line, endLine }) => `${qualifiedName} ${line}-${endLine}`)).toEqual([
    "dbo.Audit 1-3",
    "Recent 5-5",
    "users 2-2",
    "users.id 2-2",
    "users.note 2-2",
    "purge 4-6",
    "twice 1-6",
  ]);
  expect((await memory.callers("purge")).possible.items).toMatchObject([
    { path: "ms.sql", from: "dbo.Audit" },
  ]);
});

test("a MATLAB file is not taken for Objective-C", async () => {
  const { memory } = await project({ "twice.m": "function y = twice(x)\n  % Doubles.\n  y = 2 * x;\nend\n" });
  expect((await memory.coverage()).items).toMatchObject([{ path: "twice.m", reason: "other-language" }]);
});

test("a file that defeats a grammar in its own process is named, and costs no other", async () => {
  const deep = `deep() { echo ${"$(a\n".repeat(4000)}${")".repeat(4000)}; }`;
  const { memory } = await project({ "deep.sh": deep, "fine.sh": "fine() { :; }\n" });
  expect((await memory.coverage()).items).toMatchObject([{ path: "deep.sh", status: "skipped" }]);
  expect((await memory.graph()).symbols).toMatchObject([{ name: "fine" }]);
});
