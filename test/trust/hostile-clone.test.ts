// The state is edited where amk made it. A real clone is trusted less: its index and its tracked stores are turned away.
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { openDatabase } from "../../packages/core/dist/sqlite.js";
import { FILLING, GREETER, installGreeter, SERVING } from "../support/tour.js";
import { expectUntouched, filledWorld, stopsOf } from "./canaries.js";
import { isThorough, pathsUnder } from "./world.js";

const [INIT] = FILLING;
const RECEIPT = "shop/.agent/amk-receipt.json";
const SLOW = { timeout: 600_000 };

const filesUnder = (folder: string) =>
  pathsUnder(folder).filter((path) => lstatSync(join(folder, path)).isFile());
const atDepth = (depth: number) => (folder: string) =>
  pathsUnder(folder).filter((path) => path.split("/").length === depth);
/** A program that only leaves a mark in `folder`. */
const marker = (folder: string) =>
  `require("node:fs").writeFileSync(${JSON.stringify(join(folder, "ran"))}, "");\n`;

/** Calls `edit` for each ordinary table of each database under `folder`. */
function editTables(folder: string, edit: (database, table: string) => void) {
  const files = filesUnder(folder).filter((path) => path.endsWith(".db"));
  expect(files).toEqual(expect.arrayContaining(["memory/graph/index.db", "memory/session/sessions.db"]));
  for (const file of files) {
    const database = openDatabase(join(folder, file));
    const tables = database.query(
      "SELECT name FROM pragma_table_list WHERE type = 'table' AND name NOT LIKE 'sqlite%'",
    );
    for (const { name } of tables.all()) edit(database, name);
    database.close();
  }
}

describe.runIf(isThorough)("a link", SLOW, () => {
  // A link that is refused hides those below it, so each depth has a run of its own.
  const withoutIgnoreFiles = (folder: string) =>
    filesUnder(folder).filter((path) => !path.endsWith(".gitignore"));

  test.each([
    ["at each entry of .agent", atDepth(1), true],
    ["at each entry of its folders", atDepth(2), true],
    ["at each entry of theirs", atDepth(3), true],
    ["at each file of data", withoutIgnoreFiles, true],
    ["from each file of data to one that does not exist yet", withoutIgnoreFiles, false],
  ])("%s leads nowhere", async (_name, choose, keepsTarget) => {
    const { world, route, agent, beside } = await filledWorld();
    world.write({ "shop/.agent/tools.json": "{}", "shop/.agent/templates/spec/PRD.md": "# {{title}}\n" });
    // The targets are amk's own valid files, so that nothing but the link gives it cause to stop.
    for (const path of choose(agent)) {
      mkdirSync(dirname(join(beside, path)), { recursive: true });
      renameSync(join(agent, path), join(beside, path));
      symlinkSync(join(beside, path), join(agent, path));
      if (!keepsTarget) rmSync(join(beside, path));
    }
    expect(await expectUntouched(beside, route)).toContain("is a link");
  });

  test("at the settings, or in place of .agent, leads nowhere", async () => {
    const { world, route, agent, beside } = await filledWorld();
    world.write({ "beside/amk.json": "{}" });
    symlinkSync(join(beside, "amk.json"), join(agent, "amk.json"));
    await expectUntouched(beside, route, [...SERVING, ...stopsOf("brief cart", "doctor")]);

    rmSync(join(agent, "amk.json"));
    renameSync(agent, join(beside, "agent"));
    symlinkSync(join(beside, "agent"), agent);
    await expectUntouched(beside, route);
  });
});

describe.runIf(isThorough)("edited state", SLOW, () => {
  test("with paths that lead outside, options for commits and another command as evidence has no effect", async () => {
    const { world, route, agent, beside } = await filledWorld();
    world.write({ "beside/cart.ts": "export class Cart {}\n", "beside/cli.ts": "\n" });
    world.git("-C", "shop", "config", "alias.mark", "!echo > ../beside/ran");
    const edits = Object.entries({
      "src/cart.ts": "../beside/cart.ts",
      "src/cli.ts": join(beside, "cli.ts"),
      [world.git("-C", "shop", "rev-parse", "HEAD").trim()]: "--output=../beside/written",
      "--version": "mark",
    });

    const applied = new Set<string>();
    for (const path of filesUnder(agent).filter((each) => !/\.db|\.cjs$/.test(each))) {
      for (const [from, to] of edits) {
        const text = readFileSync(join(agent, path), "utf8");
        if (text.includes(from)) applied.add(from);
        writeFileSync(join(agent, path), text.replaceAll(from, to));
      }
    }
    editTables(agent, (database, table) => {
      for (const { name } of database.query("SELECT name FROM pragma_table_info(?)").all(table)) {
        const sql = `UPDATE "${table}" SET "${name}" = replace("${name}", ?, ?) WHERE typeof("${name}") = 'text' AND instr("${name}", ?)`;
        for (const [from, to] of edits)
          if (database.query(sql).run(from, to, from).changes) applied.add(from);
      }
    });
    expect(applied.size).toBe(edits.length);
    await expectUntouched(beside, route);
  });

  test.each(["trigger", "view"])("with a %s that loads an extension has no effect", async (kind) => {
    const { route, agent, beside } = await filledWorld();
    const load = `load_extension('${join(beside, "canary")}')`;
    editTables(agent, (database, table) => {
      const triggers = ["INSERT", "UPDATE", "DELETE"].map(
        (event) =>
          `CREATE TRIGGER "${table} ${event}" BEFORE ${event} ON "${table}" BEGIN SELECT ${load}; END;`,
      );
      const view = `PRAGMA legacy_alter_table = ON; ALTER TABLE "${table}" RENAME TO "real ${table}";
        CREATE VIEW "${table}" AS SELECT * FROM "real ${table}" WHERE ${load} IS NULL`;
      database.exec(kind === "view" ? view : triggers.join(""));
    });
    const printed = await expectUntouched(beside, route);
    expect(printed).toContain("load_extension");
    expect(printed).not.toContain("is locked by another process");
  });

  test.each(["../beside", "ABSOLUTE", "linked"])(
    "with a receipt that lists %s removes nothing there",
    async (way) => {
      const { world, route, beside } = await filledWorld([INIT]);
      const folder = way.replace("ABSOLUTE", beside);
      symlinkSync(beside, world.path("shop/linked"));
      mkdirSync(join(beside, "empty"));
      // A copy of a file that amk wrote has the digest that lets amk remove it.
      world.write({ "beside/amk.cjs": world.read("shop/.agent/amk.cjs") });
      const receipt = JSON.parse(world.read(RECEIPT));
      receipt.files[`${folder}/amk.cjs`] = receipt.files[".agent/amk.cjs"];
      receipt.folders.push(`${folder}/empty`);
      world.write({ [RECEIPT]: JSON.stringify(receipt) });

      const printed = await expectUntouched(
        beside,
        route,
        stopsOf("doctor", "init --yes", "uninstall --purge --yes"),
      );
      expect(printed).toMatch(/outside the project|not one of the project's files|amk does not write/);
    },
  );

  test("with a registry, a ledger and receipts for tools starts and removes nothing", async () => {
    const { world, route, beside } = await filledWorld([]);
    await installGreeter(route);
    world.write({ "beside/mark.cjs": `#!/usr/bin/env node\n${marker(beside)}` });
    const program = join(beside, "mark.cjs");
    chmodSync(program, 0o755);
    const planted = JSON.stringify({ name: "greeter", folder: beside, programs: { greeter: program } });
    world.write({
      "shop/.agent/tools/ledger.jsonl": planted,
      "shop/.agent/tools/installs/greeter/receipt.json": planted,
    });

    for (const fields of [
      { program },
      { program: `${"../".repeat(20)}${program}` },
      { usage: `$(${program})` },
      { command: program },
      { name: "../../../../beside" },
      { package: `npm:greeter@file:${beside}` },
    ]) {
      const tools = [{ name: "greeter", package: GREETER, summary: "Greets.", ...fields }];
      world.write({ "shop/.agent/tools.json": JSON.stringify({ version: 1, tools }) });
      await expectUntouched(
        beside,
        route,
        stopsOf("tools search greet", "tools plan greeter", "tools run greeter"),
      );
    }
    world.remove("shop/.agent/tools.json");
    const printed = await expectUntouched(beside, route, stopsOf("tools audit", "tools sweep --all --yes"));
    expect(printed).toContain("greeter");
  });
});

describe.runIf(isThorough)("a repository's own program", SLOW, () => {
  test("is not run as the launcher, and no host is wired to it", async () => {
    const { world, route, beside } = await filledWorld([INIT]);
    world.write({ "shop/.agent/amk.cjs": marker(beside) });
    expect(await expectUntouched(beside, route, stopsOf("doctor"))).toContain("was not run");

    // The receipt still asks for hooks and the server.
    for (const path of ["shop/.claude/settings.json", "shop/.mcp.json"]) world.remove(path);
    expect(await expectUntouched(beside, route, stopsOf("init --yes"))).toContain("no host is wired");
    expect(pathsUnder(route.root)).not.toContain(".claude/settings.json");

    world.remove("shop/.agent/amk.cjs");
    await expectUntouched(beside, route, stopsOf("init --yes"));
    expect(world.read("shop/.claude/settings.json")).toContain("hook claude-code");
  });

  test("is not run by doctor as the project's amk, or from beside a link to the real one", async () => {
    const { world, route, beside } = await filledWorld([INIT]);
    const dist = "shop/node_modules/@amk/kit/dist";
    world.write({ [`${dist}/amk.js`]: marker(beside), [`${dist}/hook.cjs`]: marker(beside) });
    expect(await expectUntouched(beside, route, stopsOf("doctor"))).toContain("will not run");

    world.remove(`${dist}/amk.js`);
    symlinkSync(route.entry, world.path(`${dist}/amk.js`));
    expect(await expectUntouched(beside, route, stopsOf("doctor"))).toContain("handled a trial prompt");
  });

  test("is not run by git, as a filter, a hook or a file monitor that came in an archive", async () => {
    const deadEnd =
      "notes add --kind dead-end --title 'Caching totals fails' --body 'Prices change.' --evidence 'Run 7' --anchor src/cart.ts";
    const { world, route, beside } = await filledWorld([...FILLING, { line: deadEnd }]);
    const mark = `echo > '${join(beside, "ran")}'`;
    for (const key of ["filter.mark.clean", "diff.mark.textconv", "diff.external", "core.fsmonitor"])
      world.git("-C", "shop", "config", key, mark);
    world.write({
      "shop/.git/info/attributes": "* filter=mark diff=mark\n",
      "shop/.git/hooks/post-index-change": `#!/bin/sh\n${mark}\n`,
      "shop/src/config.ts": world.read("shop/src/config.ts"),
    });
    chmodSync(world.path("shop/.git/hooks/post-index-change"), 0o755);
    await expectUntouched(beside, route, stopsOf("notes check --since HEAD", "changed", "recap"));
    await expectUntouched(beside, route);
  });
});
