import { estimateTokens } from "@amk/core/output";
import { describe, expect, test } from "vitest";
import { pick, seeded } from "../../../test/support/mutate.js";
import { scratchFolder, scratchRepository } from "../../../test/support/scratch.js";
import { chat, commands, open, texts } from "./support.js";

let conversations = 0;
const tell = async (memory, event) =>
  (await memory.handle({ session: `s${conversations++}`, ...event })).map(({ text }) => text).join("\n");
const say = (memory, text: string, session?: string) =>
  tell(memory, { type: "prompt", text, ...(session && { session }) });
const inForce = async (memory, scope = {}) =>
  (await memory.list({ kind: "rule", ...scope })).items
    .filter((rule) => !rule.supersededBy)
    .map(({ text }) => text);

async function rulesOf(memory, ...prompts: string[]) {
  const scope = { namespace: `n${conversations++}` };
  for (const text of prompts) await memory.handle({ type: "prompt", session: "s", text }, scope);
  return inForce(memory, scope);
}

async function withRules(rules: string[], options?) {
  const memory = await open(options);
  for (const rule of rules) await memory.remember(rule, { rule: true });
  return memory;
}

describe("what becomes a rule", () => {
  const RULES = [
    "dont ever touch the lockfile by hand",
    "From here on out I want tests for every bug fix.",
    "I'd rather you didn't add comments that restate the code.",
    "You're not allowed to modify the CI config without asking.",
    "We use tabs, not spaces.",
    "Tests belong in __tests__, not next to the source.",
    "Quit apologising in every reply.",
    "When you write SQL use parameterized queries.",
    "Could you stop adding summaries to your answers?",
    "Every new endpoint must have an integration test.",
    'Never say "You\'re right. Sorry."',
    "You used npm again. Don't do that again.",
    "And always use `make test` rather than pytest.",
    "At the end of each task, run the formatter.",
    "Only commit when I tell you to.",
    "We never touch the lockfile manually.",
    "I never want to see a default export again",
    "I don't ever want you deleting tests.",
    "I'd rather you didn't push to origin, now or ever.",
    "I've told you three times now, no emojis in commit messages.",
    "It's our policy to pin exact versions.",
    "Force pushing is not allowed in this repo.",
    "I wish you would stop reformatting files.",
    "Never edit src/*.gen.ts or dist/*.js.",
    "We always write the failing test first.",
    "I'd rather you never touched the production config.",
    "Do not run the full suite unless I ask for it.",
    "Ab jetzt immer pnpm verwenden.",
  ];

  test("a lasting instruction does, verbatim", async () => {
    const memory = await open();
    for (const rule of RULES) expect(await rulesOf(memory, rule)).toEqual([rule]);
    expect(
      await rulesOf(memory, "never add a new migration while the last one is unreleased… always use pnpm"),
    ).toEqual(["never add a new migration while the last one is unreleased", "always use pnpm"]);
    expect(await rulesOf(memory, "Fix the cart.\r\nFrom now on, ask first. Thanks")).toEqual([
      "From now on, ask first.",
    ]);
    expect(await rulesOf(memory, "Some ground rules:\n- no new dependencies\n- small commits")).toEqual([
      "no new dependencies",
      "small commits",
    ]);
  });

  test("a bug, a one-off, a question or a request for a feature does not", async () => {
    const memory = await open();
    const prompts = [
      "it never loads",
      "Always fails on CI.",
      "don't commit yet",
      "For this task, never touch the schema.",
      "Refactor the parser. Don't change public signatures.",
      "Don't explain, just give me the code.",
      "Should we always use transactions?",
      "Whenever a user signs up, send a welcome email.",
      "Add a retry helper. Never retry more than 3 times.",
      "Stop the server.",
      "Stop running the tests.",
      "Don't change any tests.",
      "If you hit a conflict, keep ours.",
      "Keep the old column, we may need it in the future.",
      "Messages should be delivered in order.",
      "Always trim the input in createUser.",
      "Always happy to help.",
      "Never mind the tests",
      "Never used Rust before.",
      "Don't stop, finish the rest of the files.",
      "Don't guess, read the logs",
      "We always end up on the login page.",
      "We never run the cleanup job, so the disk fills up.",
      "I never want to see this error again.",
      "Write a test that checks ids must always be unique.",
      "In future releases we plan to drop Node 18.",
      "Never use <private>the old host</private> for deploys.",
    ];
    for (const prompt of prompts) expect(await rulesOf(memory, prompt)).toEqual([]);
  });

  test("no rule does once it is pasted, quoted or wrapped", async () => {
    const memory = await open();
    const frames = [
      (text) => `\`\`\`\n${text}\n\`\`\``,
      (text) => `> ${text}\n\nthoughts`,
      (text) => `Here is the guide:\n\n${text}`,
      (text) => `Proofread the text below.\n\n${text}`,
      (text) => `The README says: ${text}`,
      (text) => `Is “${text}” clear enough`,
      (text) => `# Contributing\n\n${text}`,
      (text) => `<file path="AGENTS.md">\n${text}\n</file>`,
      (text) => `look at it\n<system-reminder>${text}</system-reminder>`,
      (text) => `see @AGENTS.md\n--- Content from referenced files ---\n${text}`,
      (text) => `/** Slow. ${text} */\nvoid flush() {}\nwhy`,
      (text) => ` * ${text}\n */\nfunction sort(a) {}\nis that so`,
      (text) => `int n = 0; // A count. ${text}\nwhy is it negative`,
      (text) => `x = load()  # Slow. ${text}\nspeed it up`,
      (text) => `{# Hm. ${text} #}\n{{ name }}`,
    ];
    const random = seeded(1);
    for (const frame of [...frames, ...frames, ...frames]) {
      const prompt = frame(pick(random, RULES));
      expect(await rulesOf(memory, prompt)).toEqual([]);
    }
  });

  test("an agent's words do not, nor anything while capture is off", async () => {
    const memory = await open();
    await tell(memory, { type: "prompt", text: "Always use pnpm.", isDelegated: true });
    await tell(memory, { type: "turn-end", text: "Never push to main." });
    const silent = await open({ path: ":memory:", settings: { capture: false } });
    await say(silent, "Always use pnpm.");
    expect([await inForce(memory), await inForce(silent)]).toEqual([[], []]);
  });
});

describe("a rule's life", () => {
  test("it is announced once, and undoing it brings back what it replaced", async () => {
    const memory = await open();
    expect(await say(memory, "Always use npm.")).toMatch(/"Always use npm."\n.*amk forget \w+ --yes/);
    expect(await say(memory, "Always use npm.")).toBe("");
    const notice = await say(memory, "From now on use pnpm.", "later");
    expect(notice).toContain('"From now on use pnpm.", in place of "Always use npm."');
    expect(await tell(memory, { type: "start" })).not.toContain(" npm");

    await memory.forget({ ids: [/forget (\w+)/.exec(notice)[1]] });
    expect(await say(memory, "From now on use pnpm.", "later")).not.toContain("kept");
    expect(await inForce(memory)).toEqual(["Always use npm."]);
  });

  test("a later rule replaces only one on the same subject", async () => {
    const memory = await open();
    const replacing = [
      ["Always use pnpm, never npm.", "From now on use bun to install dependencies."],
      ["Always indent with tabs.", "From now on, indent with 2 spaces."],
      ["Never use semicolons.", "Always use semicolons."],
      ["Always keep lines under 80 characters.", "From now on keep lines under 100 characters."],
      ["Always put tests in __tests__.", "Going forward, put tests next to the source."],
      ["Always use date-fns for dates.", "From now on use luxon for dates."],
      ["Always use lodash.", "Stop using lodash."],
      ["Always branch from develop.", "From now on branch from main."],
      ["Always reply in German.", "From now on answer in English."],
      ["Always write commit messages in German.", "From now on write commit messages in English."],
    ];
    for (const pair of replacing) expect(await rulesOf(memory, ...pair)).toEqual([pair[1]]);
    const standing = [
      ["Never edit files in dist/.", "Never edit files in vendor/."],
      ["Always run the linter before committing.", "Always run the tests before committing."],
      ["Always use pnpm in the frontend.", "Always use yarn in the mobile app."],
      ["Always use pnpm.", "Never use yarn."],
      ["Always use pnpm.", "Always use bun for tests."],
      ["Never use port 80.", "Never use port 443."],
      ["Always write comments.", "Never delete comments."],
      ["Never delete tests.", "Always write tests."],
      ["Never delete migrations.", "Never edit migrations."],
      ["Always answer in German.", "Always write comments in English."],
    ];
    for (const pair of standing) expect(await rulesOf(memory, ...pair)).toEqual(pair);
  });

  test("commands make, find, revise and forget it, and pruning leaves it", async () => {
    const { root } = scratchRepository({ "a.ts": "" });
    const kit = commands(root);
    const { id } = (await kit.run("remember", { text: "Sign each commit.", rule: true })).data;
    await kit.run("remember", { text: "Each commit is built nightly." });
    const revised = (await kit.run("session revise", { id, text: "Sign each commit with SSH." })).data;
    await kit.run("session prune", { maxTurns: 0, yes: true });
    expect(texts((await kit.run("recall", { words: "commit", kind: "rule" })).data)).toEqual([revised.text]);
    expect((await kit.run("recall", { words: "commit", kind: "fact" })).data.total).toBe(1);
    expect((await kit.run("forget", { id: [revised.id], yes: true })).data.total).toBe(2);
  });

  test("import finds it once, by its own date, and an export carries it", async () => {
    const line = (content: string, day: number, more = {}) =>
      JSON.stringify({
        type: "user",
        sessionId: "old",
        timestamp: `2026-01-0${day}T00:00:00Z`,
        message: { content },
        ...more,
      });
    const folder = scratchFolder({
      "t.jsonl": [
        line("Always use npm.", 1),
        line("Never push to main.", 2),
        line("Never edit the schema.", 3, { isSidechain: true }),
      ].join("\n"),
    });
    const paths = [folder.path("t.jsonl")];
    const memory = await withRules(["Always use pnpm."]);
    expect(await memory.import({ paths })).toMatchObject({ added: 2, rules: 2 });
    expect(await inForce(memory)).toEqual(["Never push to main.", "Always use pnpm."]);

    const lines = [];
    for await (const each of memory.export()) lines.push(each);
    folder.write({ "export.jsonl": lines.join("\n") });
    const other = await open();
    await other.import({ paths: [folder.path("export.jsonl")] });
    expect(await inForce(other)).toEqual(await inForce(memory));

    await memory.forget({ kind: "rule", text: "push" });
    expect((await memory.import({ paths })).rules).toBeUndefined();
  });
});

describe("delivery", () => {
  const MIGRATION = "Never add a new migration while the last one is unreleased.";

  test("general rules come at the start and after compaction, and others with their subject, once", async () => {
    const memory = await withRules(["Always use pnpm.", MIGRATION, "Never edit src/generated/ by hand."]);
    const session = "one";
    const start = await tell(memory, { type: "start", session });
    expect(start).toBe('<amk-rules>\nThe user\'s standing rules:\n"Always use pnpm."\n</amk-rules>');
    expect(await say(memory, "install the dependencies", session)).toBe("");
    expect(await say(memory, "install the dependencies")).toBe(start);
    expect(await say(memory, "why is the header blue", session)).toBe("");
    expect(await say(memory, "add a nickname column", session)).toContain(MIGRATION);

    const touch = (file: string) => tell(memory, { type: "touch", session, action: "read", files: [file] });
    expect([await touch("db/migrations/1.sql"), await touch("src/cart.ts")]).toEqual(["", ""]);
    expect(await touch("src/generated/client.ts")).toContain("by hand");
    expect(await tell(memory, { type: "compacted", session })).toContain(start);
    expect(await touch("db/migrations/1.sql")).toContain(MIGRATION);
  });

  test("a rule for one part of the project waits for it, and one that only points to a file does not", async () => {
    const [limited, pointing] = [
      "Never use floats in the ledger module.",
      "Always use the logger in lib/log.ts.",
    ];
    const memory = await withRules([limited, pointing]);
    expect((await tell(memory, { type: "start" })).split("\n").slice(2, -1)).toEqual([`"${pointing}"`]);
    expect(await tell(memory, { type: "touch", action: "read", files: ["src/ledger/post.ts"] })).toContain(
      limited,
    );
  });

  test("a brief gives the rules on its task", async () => {
    const memory = await withRules([MIGRATION, "Always run i18n checks."]);
    expect(await memory.brief({ task: "add a translation" })).toMatchObject([
      { text: '"Always run i18n checks."' },
    ]);
  });

  test("the start keeps to 150 tokens, and says what it left out", async () => {
    const memory = await withRules(
      Array.from("abcdefghijklmnopqrst", (letter) => `Never say the word z${letter}z to me.`),
    );
    const start = await tell(memory, { type: "start" });
    expect(estimateTokens(start)).toBeLessThanOrEqual(150);
    expect(start).toMatch(/\d+ more: amk session list --kind rule/);
  });

  test("a command to avoid is objected to, and one that only looks like it is not", async () => {
    const cases = [
      ["Always use pnpm.", "npm install", "pnpm install"],
      ["Never use npm.", "npm test", "grep npm README.md"],
      ["Never force-push.", "git push -f origin", "git push origin"],
      ["Never use git add -A.", "git add -A", "git add a.ts"],
      ["Never push directly to main.", "git push origin main", "git push origin fix"],
      ["Don't run `prisma migrate reset`, ever.", "prisma migrate reset --force", "prisma migrate dev"],
      ["Never run db:seed against staging.", "pnpm run db:seed", "pnpm run db:check"],
      ["Never commit with --no-verify.", "git commit --no-verify", "git commit -a"],
      ["Never run `rm -rf`.", "rm -fr dist", "rm a.txt"],
      ["Use make test instead of pytest.", "pytest -x", "make test"],
      ["Always use pnpm, you ran npm again.", "npm install", "pnpm install"],
      ["You keep using pip. Always use uv.", "pip install flask", "uv sync"],
      ["I never want to see prisma db push again.", "npx prisma db push", "git push"],
      ["I'd rather you didn't run git push --force, now or ever.", "git push -f", "git push"],
      ["Force pushing is not allowed in this repo.", "git push --force", "git push"],
      ["Yarn is banned.", "yarn add zod", "npm test"],
      ["Under no circumstances should you run terraform apply.", "terraform apply", "terraform plan"],
    ];
    const memory = await open();
    for (const [rule, avoided, allowed] of cases) {
      const scope = { namespace: rule };
      await memory.remember(rule, { rule: true, ...scope });
      await memory.handle({ type: "start", session: "s" }, scope);
      const objects = async (command: string) =>
        (
          await memory.handle({ type: "before-command", session: "s", calls: [command.split(" ")] }, scope)
        ).some((offer) => offer.isObjection);
      expect([rule, await objects(allowed), await objects(avoided), await objects(avoided)]).toEqual([
        rule,
        false,
        true,
        false,
      ]);
    }
  });

  test("a fact comes with the file that it names, once", async () => {
    const { root, path, write } = scratchFolder({
      "src/retry.ts": "a",
      "lib/retry.ts": "b",
      "src/queue.ts": "c",
    });
    const memory = await open({ root, path: ":memory:" });
    await memory.remember("src/retry.ts must stay free of imports");
    await memory.remember("queue.ts drops jobs on purpose");
    write({ "src/retry.ts": "changed" });
    const touch = (file: string) =>
      tell(memory, { type: "touch", session: "s", action: "edit", files: [path(file)] });
    expect(await touch("lib/retry.ts")).toBe("");
    expect(await touch("src/retry.ts")).toContain('free of imports" [since then: src/retry.ts changed]');
    expect(await touch("src/retry.ts")).toBe("");
    expect(await touch("src/queue.ts")).toContain("drops jobs");
  });
});

describe("what is not worth offering", () => {
  test("small talk, and a prompt that was never answered", async () => {
    const memory = await open();
    await memory.recordMany(
      chat("a", "why is checkout slow", "The tax lookup is uncached.", "ok commit it", "Committed."),
    );
    await say(memory, "rotate the kafka broker certificates", "b");
    const start = await tell(memory, { type: "start" });
    expect(start).toContain('Last prompt: "why is checkout slow"\nLast reply: "The tax lookup is uncached."');
    expect(await say(memory, "when do kafka broker certificates expire")).toBe("");

    await tell(memory, { type: "turn-end", session: "b", text: "Done." });
    expect(await say(memory, "list the kafka broker certificates")).toContain("rotate the kafka");
  });

  test("the prompt that stated a rule, once that is replaced or forgotten", async () => {
    const memory = await open();
    for (const text of ["Always use npm.", "From now on use pnpm.", "Never push to main."]) {
      await say(memory, text, "a");
      await tell(memory, { type: "turn-end", session: "a", text: "Understood." });
    }
    await memory.forget({ kind: "rule", text: "push" });
    expect((await tell(memory, { type: "start" })).split("\n").slice(2, -1)).toEqual([
      '"From now on use pnpm."',
    ]);
  });

  test("the prompt under way comes last in recall", async () => {
    const memory = await open();
    await memory.recordMany(chat("a", "look at the cookies", "The refresh fails because of the clock."));
    await say(memory, "why does the cookie refresh fail");
    expect(texts(await memory.recall("why does the cookie refresh fail")).at(-1)).toBe(
      "why does the cookie refresh fail",
    );
  });
});
