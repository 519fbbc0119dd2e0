import { execFile } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { openViewer } from "@amk/viewer";
import { expect, test } from "vitest";
import { kitEntry } from "../../../../test/support/run-amk.js";
import { scratchFolder, scratchRepository } from "../../../../test/support/scratch.js";
import { kitOn } from "../project.js";
import { ask, at, market, ODD, openMarket } from "./market.js";
import { open } from "./page.js";

/** What a reader would type into each blank. */
const ANSWERS = {
  "is now$|^The code that": `./${ODD}#quoted`,
  "^Its test": "tests/it's near.test.js",
  "^The command": "git --version",
  host$: "codex",
  "^Its name": "refunds",
  "": `It's "so" & $HOME`,
};

/** Runs in the page. It opens all that is closed, fills in every blank, and gives the commands. */
async function commandsInView(answers: Record<string, string>) {
  const settle = () => new Promise((done) => setTimeout(done));
  for (let closed; (closed = document.querySelector("details:not([open]) > summary")); await settle())
    closed.click();
  for (const input of document.querySelectorAll(".command-form input")) {
    const label = input.parentElement.textContent;
    input.value ||= Object.entries(answers).find(([pattern]) => new RegExp(pattern).test(label))[1];
    input.dispatchEvent(new Event("input"));
    await settle();
  }
  const lines = [...document.querySelectorAll(".command code")].map(({ textContent }) => textContent);
  // A command that is only quoted in a sentence would escape this test.
  const prose = document.querySelector("main").cloneNode(true);
  for (const each of prose.querySelectorAll(".command")) each.remove();
  return [
    ...lines,
    ...(prose.textContent.match(/\bamk (notes|spec|session|index|find|routes|coverage) .*/g) ?? []),
  ];
}

async function collect({ page, go }, hashes: string[] = []): Promise<string[]> {
  const views = await page.locator(".views a").evaluateAll((all) => all.map(({ hash }) => hash.slice(1)));
  const lines = new Set<string>();
  for (const hash of [...views, ...hashes]) {
    await go(hash);
    for (const line of await page.evaluate(commandsInView, ANSWERS)) lines.add(line);
  }
  return [...lines];
}

/** Pastes a line into a shell. */
function paste(line: string, cwd: string, home: string) {
  const script = `amk() { "$NODE" "$AMK" "$@"; }\n${line}`;
  const env = { ...process.env, NODE: process.execPath, AMK: kitEntry, AMK_HOME: home, BROWSER: "none" };
  return new Promise((done) => {
    execFile("sh", ["-c", script], { cwd, env }, (error, stdout, stderr) =>
      done({ line, status: error?.code ?? 0, output: stdout + stderr }),
    );
  });
}

export function commandTests() {
  test("a page that holds only a part says so, and its commands for the rest run", async () => {
    async function read(name: string, input: object) {
      if (name === "usage") return undefined;
      const data = await ask(name, {
        ...input,
        ...("limit" in input && { limit: 1 }),
        ...("top" in input && { top: 4 }),
      });
      return name === "changed"
        ? { ...data, parts: { items: data.parts.items.slice(0, 1), total: 9 } }
        : data;
    }
    const { html, summarised } = await (
      await openViewer({ root: market.root, read })
    ).render({ base: "HEAD" });
    expect(summarised).toEqual(
      expect.arrayContaining(["1 of 2 routes", "1 of 2 rules", "1 of 9 parts of the change traced apart"]),
    );
    const cut = await open({ html, hash: at("change", "src/core/tax.js") });
    await cut.expectText("The change is too large to trace each part by itself");
    await cut.go("change");
    await cut.expectIn("Tests to run", "This page holds 1 of the 3.");
    await cut.expectIn("Gaps", "It has none of these kinds: ");

    const all = await collect(cut, [at("map", "src/many.js"), at("change", "src/core/tax.js")]);
    const lines = all.filter((line) => /^amk (changed|impact|file|routes|coverage|\w+ list) /.test(line));
    const names = lines.map((line) => line.split(" ")[1]).sort();
    expect(names).toEqual(["changed", "file", "impact", "notes", "routes", "session", "spec"]);
    for (const result of await Promise.all(lines.map((line) => paste(line, market.root, market.home))))
      expect(result).toMatchObject({ status: 0 });
  });

  test("every command that the page offers runs", async () => {
    const lines = await collect(await openMarket("map"), [
      ...Object.values<string>(market.ids).map((id) => `notes?id=${id}`),
      at("map", ODD),
      at("map", ODD, "quoted"),
      at("change", "src/core/tax.js", "rate"),
    ]);
    const names = new Set(lines.map((line) => /^(amk (notes|spec|session) \w+|\w+ [\w-]+)/.exec(line)[0]));
    expect([...names].sort()).toEqual([
      "amk forget",
      "amk importers",
      "amk notes confirm",
      "amk notes retract",
      "amk notes show",
      "amk notes supersede",
      "amk session show",
      "amk spec verify",
      "amk uses",
      "amk why",
      "node --test",
    ]);

    const { root, home } = market;
    const writes = (line: string) => /^amk (notes (?!show)|spec )|--yes$/.test(line);
    for (const result of await Promise.all(
      lines.filter((line) => !writes(line)).map((line) => paste(line, root, home)),
    )) {
      // Without a terminal to ask in, `forget` shows what it would erase and waits for --yes.
      const status = result.line.startsWith("amk forget") ? 3 : 0;
      expect(result).toMatchObject({
        status,
        output: expect.not.stringMatching(/^(No symbol|No file|Nothing)/),
      });
    }

    // Some commands are alternatives, so each finds the notes as the page saw them.
    const [notes, saved] = [join(root, ".agent/notes"), scratchFolder().root];
    cpSync(notes, saved, { recursive: true });
    for (const line of lines.filter(writes)) {
      expect(await paste(line, root, home)).toMatchObject({ status: 0 });
      // A command on a note leaves the gate nothing to say about that note.
      const [, id = "none"] = /^amk notes (?:confirm|retract) (\S+)/.exec(line) ?? [];
      const { items } = await ask("notes check", { scope: id.startsWith("hush") ? "personal" : "team" });
      expect([line, items.filter((each) => each.id === id)]).toEqual([line, []]);
      cpSync(saved, notes, { recursive: true });
    }
    const rules = await ask("session list", { kind: "rule" });
    expect(rules.items.map(({ text }) => text)).toEqual(["Never write tests on Fridays."]);
  });

  test("so does each that an empty view offers, on a branch of any name", async () => {
    const { root, git } = scratchRepository({ [ODD]: "export function quoted() {}\n" });
    git("branch", "--move", "trunk");
    const { file } = await kitOn(root).view();
    const lines = await collect(await open({ html: readFileSync(file, "utf8") }));
    expect(lines.map((line) => line.split(" ")[1]).sort()).toEqual([
      "drift",
      "init",
      "notes",
      "spec",
      "view",
    ]);
    const home = scratchFolder().root;
    for (const line of lines) expect(await paste(line, root, home)).toMatchObject({ status: 0 });
  });
}
