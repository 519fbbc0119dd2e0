import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { vi } from "vitest";
import { postgresUrl, testStore } from "../../support/postgres.js";
import { checkout } from "../../support/run-amk.js";
import { CLI } from "../machine.js";
import { CODE, FOLDER, installGreeter, sample, type Workshop } from "./workshop.js";

const TOTAL = "--anchor src/cart.js#total";

async function addPersonalNote({ amk }: Workshop) {
  await amk(`notes add --scope personal --kind guide ${TOTAL} --title`, "合計 first", "--body", "Read it.");
}

sample(
  "notes/v1",
  /^(shop\/(src|\.agent\/notes|\.agent\/memory\/notes\/shown)|home\/notes)\//,
  async (workshop) => {
    const { amk, write } = workshop;
    const add = (flags: string, title: string, ...more: string[]) =>
      amk(`notes add ${flags} --title`, title, ...more);
    write({ ...CODE, "shop/src/rates.txt": "19\n" });

    const old = await add(
      "--kind decision --key money.unit --value euro",
      "Prices are euros",
      "--body",
      "Simple.",
    );
    const decision = await add(
      `--kind decision ${TOTAL} --anchor src/rates.txt --anchor src/*.js --key money.unit --value cent --tag money ` +
        `--provenance verified --valid-from 2020-03-01 --review-by 2999-01-01 --supersedes ${old.id}`,
      "Prices are cents",
      "--body",
      "Floats drift.",
      "--evidence",
      "0.1 + 0.2",
      "--rejected",
      "Decimals: slow",
    );
    await add(
      "--kind hazard --applies-to src/** --owner @shop/billing --enforcement review",
      "Totals are billed",
    );
    await add("--kind dead-end --evidence timeout --resolved-by #7", "Caching totals");
    const wrong = await add("--kind convention --valid-until 2999-01-01", "Round each price");
    await amk(`notes retract ${wrong.id}`, "It loses cents");

    // The story quotes a version of which only amk's private copy is left.
    await amk(`notes show ${decision.id}`);
    await add(
      "--kind story",
      "Moving to cents",
      "--body",
      "Done.",
      "--reused",
      `${decision.cite} helped Floats drift`,
    );
    const file = `shop/${decision.path}`;
    write({
      [file]: readFileSync(join(FOLDER, file), "utf8").replace("Floats drift.", "Sums must be exact."),
    });
    await addPersonalNote(workshop);
  },
);

sample("compiled-notes/v1", /^shop\/(src\/|\.agent\/notes\/|AGENTS\.md)/, async ({ amk, write }) => {
  write({ ...CODE, "shop/AGENTS.md": "# Shop\n\nOur own words.\n" });
  await amk(
    "notes add --kind hazard --applies-to src/** --owner @shop/billing --enforcement review --title",
    "Totals are billed",
  );
  await amk(
    `notes add --kind convention ${TOTAL} --key money.unit --value cent --provenance assumption --title`,
    "Add whole cents",
    "--body",
    "Floats drift.",
  );
  await amk("notes add --kind dead-end --evidence timeout --title", "Caching totals");
  await amk("notes compile");
});

sample(
  "research-plan/v1",
  /^shop\/\.agent\/(amk\.json|memory\/notes\/plan\.json)/,
  async ({ amk, write }) => {
    write({ "shop/.agent/amk.json": '{ "notes": { "research": true } }\n' });
    await amk("notes plan", "Round each price.");
    await amk("notes search rounding");
  },
);

const FUNCTIONS = {
  "a.c": "int total(int a) { return a * 2; }",
  "a.cpp": "int total(int a) { return a * 2; }",
  "a.cs": "class Cart { int total(int a) { return a * 2; } }",
  "a.go": "package shop\n\nfunc total(a int) int { return a * 2 }",
  "a.java": "class Cart { int total(int a) { return a * 2; } }",
  "a.kt": "fun total(a: Int): Int = a * 2",
  "a.php": "<?php function total($a) { return $a * 2 . 'x'; }",
  "a.py": "def total(a):\n    if a:\n        return [a * 2, 'x']",
  "a.rb": "def total(a)\n  [a * 2, 'x']\nend",
  "a.rs": "fn total(a: i32) -> i32 { a * 2 }",
  "a.ts": "export const total = (a: number) => [a * 2, 'x', `${a}`];",
  "b.tsx": "export const total = () => <b title='x'>2</b>;",
};

sample("fingerprints/v1", /^shop\/(src|\.agent\/notes)\//, async ({ amk, write }) => {
  for (const [name, text] of Object.entries(FUNCTIONS)) write({ [`shop/src/${name}`]: `${text}\n` });
  const anchors = Object.keys(FUNCTIONS).flatMap((name) => ["--anchor", `src/${name}#total`]);
  await amk("notes add --kind decision --title Totals", ...anchors);
});

async function fillSessionStore({ amk, write }: Workshop) {
  write(CODE);
  const turn = (type: string, second: number, content: unknown) =>
    JSON.stringify({
      type,
      uuid: `turn-${second}`,
      sessionId: "one",
      cwd: `${FOLDER}/shop`,
      gitBranch: "main",
      timestamp: `2020-03-13T09:00:0${second}.000Z`,
      message: { role: type, content },
    });
  const reply = [{ type: "text", text: "Each price was rounded: 0,50 € was lost." }];
  write({ "one.jsonl": `${turn("user", 1, "Why is the sum too low?")}\n${turn("assistant", 2, reply)}\n` });
  await amk("session import ../one.jsonl");

  const old = await amk("remember", "Prices are euros");
  const fact = await amk(
    `session revise ${old.id} --tag money --source PR-7`,
    "`total()` in src/cart.js adds cents",
  );
  await amk(`session feedback ${fact.id} helpful`);
}

/** A rule, a fact with a key, metadata and an end, and a command that failed and then passed. */
async function addLaterKinds(options = {}) {
  const { openSessionMemory } = await import("../../../packages/session-memory/dist/index.js");
  vi.useFakeTimers({ now: Date.parse("2020-03-14T11:00:00Z"), toFake: ["Date"], shouldAdvanceTime: true });
  const memory = await openSessionMemory({ root: `${FOLDER}/shop`, namespace: "service", ...options });
  await memory.remember("Always use pnpm.", { rule: true });
  await memory.remember("The plan is free", { key: "plan", metadata: { seats: [1] }, expires: "2999-01-01" });
  const ran = { type: "after-command", session: "two" } as const;
  await memory.handle({ ...ran, command: "make", status: 2, output: "Error: cents.h not found" });
  await memory.handle({ ...ran, command: "make headers", status: 0 });
  await memory.handle({ ...ran, command: "make", status: 0 });
  await memory.close();
  vi.useRealTimers();
}

async function storeEverything(workshop: Workshop, options = {}) {
  const { amk } = workshop;
  await fillSessionStore(workshop);
  await addLaterKinds(options);
  await amk("remember --namespace reviewer", "Reviews are on Fridays");

  const done = await amk("signal send --topic review --by planner", "Review the cart");
  const { lease } = await amk("signal claim --by reviewer");
  await amk(`signal ack ${done.id} --lease ${lease}`, "It is sound");
  await amk("signal send --key docs", "Write the docs");

  const run = await amk("run begin --by planner", "Move to cents");
  await amk(`run event ${run.id} --kind checkpoint --file src/cart.js`, "The cart is done");
  const closed = await amk("run begin", "Try decimals");
  await amk(`run complete ${closed.id} abandoned`, "Too slow");
}

sample("session-store/v3", /^shop\/src\/|\/sessions\.db$/, storeEverything);

sample("session-postgres/v1", /^shop\/src\/|^dump\.sql$/, async (workshop) => {
  const onServer = workshop.withVariables({
    AMK_SESSION_POSTGRES_URL: postgresUrl,
    AMK_SESSION_POSTGRES_PROJECT: "sample",
  });
  await storeEverything({ ...workshop, ...onServer }, { store: testStore("sample") });
  const programs = execFileSync(join(checkout, ".ci/postgres"), { cwd: checkout, encoding: "utf8" }).trim();
  const flags = ["--schema=amk_sample", "--inserts", "--no-owner"];
  const dump = execFileSync(join(programs, "pg_dump"), [...flags, postgresUrl], { encoding: "utf8" });
  // Without comments, psql's own commands and settings that an older server lacks, any client can run it.
  workshop.write({ "dump.sql": dump.replace(/^(?:--|\\|SET |SELECT pg_catalog\.set_config|$).*\n/gm, "") });
});

sample("session-export/v2", /^(shop\/src\/|(export|service)\.jsonl)/, async (workshop) => {
  await fillSessionStore(workshop);
  await addLaterKinds();
  await workshop.amk("session export ../export.jsonl");
  await workshop.amk("session export ../service.jsonl --namespace service");
});

async function verifySpec({ amk, attempt, write }: Workshop) {
  write({ ...CODE, "shop/test/cart.test.js": 'import { total } from "../src/cart.js";\ntotal([1]);\n' });
  await amk("spec scaffold cents --lite");
  const spec = `# Cents

## Problem

Sums drift.

## Acceptance criteria

- [ ] AC1: Totals are exact.
- [ ] AC2: Refunds are exact.

## Approach

Add whole cents in \`src/cart.js#total\`.

## Tests

- AC1, AC2: \`test/cart.test.js\`
`;
  write({ "shop/.agent/work/cents/SPEC.md": spec });
  await amk(`spec verify cents AC1 ${TOTAL} --test test/cart.test.js -- node -p`, "'passed'");
  await attempt(`spec verify cents AC2 ${TOTAL} --test test/cart.test.js -- node -e process.exit(1)`);
}

sample("specs/v1", /^shop\/(src|test|\.agent\/work)\//, async (workshop) => {
  await verifySpec(workshop);
  await workshop.amk("spec scaffold refunds --lite");
  workshop.write({ "shop/.agent/work/refunds/SPEC.md": "# Refunds\n" });
  await workshop.amk("spec archive refunds");
});

sample("spec-copies/v1", /^shop\/(src|test|\.git\/amk\/specs)\//, async (workshop) => {
  await verifySpec(workshop);
});

async function learn({ amk, write }: Workshop) {
  execFileSync("git", ["commit", "--quiet", "--allow-empty", "-m", "Start"], { cwd: `${FOLDER}/shop` });
  write(CODE);
  await amk(
    "recap record --title Cents --verified tests --assumption",
    "One currency",
    "Adds prices in cents.",
  );
  await amk(`recap quiz --topic Rounding --result confused ${TOTAL}`);
  await amk(`recap quiz --topic Rounding --result understood ${TOTAL}`);
  await amk("recap familiarity veteran");
}

sample("learning/v1", /^shop\/(src|\.agent\/memory\/learning)\//, learn);

sample("backup/v1", /^(shop\/(src|test)\/|backup\.|key\.txt)/, async (workshop) => {
  await learn(workshop);
  await fillSessionStore(workshop);
  await verifySpec(workshop);
  await addPersonalNote(workshop);
  await installGreeter(workshop);

  const age = await import(createRequire(CLI).resolve("age-encryption"));
  const key = await age.generateIdentity();
  workshop.write({ "key.txt": `# A test key, which opens only this sample.\n${key}\n` });
  await workshop.amk("backup ../backup.tar.gz --include quizzes --include familiarity");
  const recipient = await age.identityToRecipient(key);
  await workshop.amk(`backup ../backup.tar.gz.age --exclude session-store --recipient ${recipient}`);
});

sample("passphrase-backup/v1", /^(backup\.|passphrase\.txt)/, async (workshop) => {
  const passphrase = "it opens only this sample";
  workshop.write({ ...CODE, "passphrase.txt": passphrase });
  await addPersonalNote(workshop);
  const { amk } = workshop.withVariables({ AMK_BACKUP_PASSPHRASE: passphrase });
  await amk("backup ../backup.tar.gz.age --passphrase");
});
