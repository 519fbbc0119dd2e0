// A project in which everything that can go wrong has gone wrong. It is built once, and stays for all the tests.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { composeSkills } from "@amk/core";
import { openSessionMemory } from "@amk/session-memory";
import { skill as viewer } from "@amk/viewer/skill";
import { afterAll, beforeAll, vi } from "vitest";
import { SKILLS } from "../project.js";
import { open } from "./page.js";

/** A shell would split this path, and expand a part of it. */
export const ODD = `-it's "odd" $HOME/a b.ts`;

const TAX = `export function rate(region: string) {
  return region.length;
}

export function oldRound(cents: number) {
  const whole = Math.round(cents);
  return whole < 0 ? 0 : whole;
}

export function legacy() {
  return "no longer needed";
}

export function lonely() {
  return 1;
}
`;

const check = (name: string, from: string, call: string) =>
  `import { test } from "node:test";\nimport { ${name} } from "../${from}";\ntest("${name}", () => void ${call});\n`;

const FILES = {
  "package.json": JSON.stringify({ type: "module", scripts: { test: "node --test" } }),
  "settings.yml": "hook: rate\n",
  "src/core/tax.js": TAX.replaceAll(/: (string|number)/g, ""),
  "src/core/cart.js": `// The cart.
import { rate } from "./tax.js";
import { log } from "../web/log.js";

export class Cart {
  constructor() {
    this.items = [];
  }
  total() {
    log();
    rate("a");
    return rate("b");
  }
  clear() {
    this.items = [];
  }
  size() {
    return this.items.length;
  }
}
`,
  "src/web/log.js": "export function log() {}\n",
  "src/web/steps.js": `import { Cart } from "../core/cart.js";
export const one = () => new Cart().total();
export const two = () => one();
export const three = () => two();
export const guess = (thing) => thing.total();
`,
  "src/web/receipt.js": `import { legacy, oldRound } from "../core/tax.js";
export const receipt = () => oldRound(1);
export const footer = () => legacy();
`,
  "src/web/server.js": `import express from "express";
import { one } from "./steps.js";
export function checkout() {
  return one();
}
const app = express();
app.post("/checkout", checkout);
app.get("/health", () => {});
`,
  "src/web/client.js": `export const pay = () => fetch("/checkout", { method: "POST" });
export const payAgain = () => fetch("/checkout", { method: "POST" });
`,
  "shop/__init__.py": "",
  "shop/billing/invoice.py":
    "class Invoice:\n    def send(self):\n        pass\n\n\ndef render(text):\n    return text\n",
  "shop/mail/letter.py": "def render(text):\n    return text\n",
  "src/many.js": Array.from({ length: 60 }, (_, n) => `export function filler${n}() {}\n`).join(""),
  [ODD]: "export function quoted() {\n  return 1;\n}\nexport function vanishing() {\n  return [2, 3];\n}\n",
  "tests/it's near.test.js": check("rate", "src/core/tax.js", 'rate("a")'),
  "tests/far.test.js": check("three", "src/web/steps.js", "three()"),
  "tests/log.test.js": check("log", "src/web/log.js", "log()"),
};

const SPEC = `# Fair tax

## Problem

Tax is off by a cent.

## Approach

Round once.

## Acceptance criteria

- [ ] AC1: The rate follows the region.
- [ ] AC2: Refunds match the charge.

## Tests

- AC1: tests/far.test.js
- AC2: tests/far.test.js
`;

export const market = { root: "", home: "", html: "", sharedHtml: "", ids: {} };

/** Gives the data of a command, as `--json` would. */
export async function ask(name: string, input = {}) {
  vi.stubEnv("AMK_HOME", market.home);
  const kit = composeSkills({ root: market.root, skills: [...SKILLS, viewer] });
  try {
    return (await kit.run(name, input)).data;
  } finally {
    await kit.close();
  }
}

export const openMarket = (hash: string, options = {}) => open({ html: market.html, hash, ...options });

export const at = (view: string, path: string, symbol = "") =>
  `${view}?${new URLSearchParams({ path, ...(symbol && { symbol }) }).toString()}`;

export function useMarket() {
  let folder: string;
  beforeAll(async () => {
    folder = realpathSync(mkdtempSync(join(tmpdir(), "amk-test-")));
    Object.assign(market, { root: join(folder, "market"), home: join(folder, "home") });
    await build();
    vi.unstubAllEnvs();
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
}

function write(files: Record<string, string>) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(market.root, path)), { recursive: true });
    writeFileSync(join(market.root, path), text);
  }
}

function edit(path: string, ...pairs: [string | RegExp, string][]) {
  const text = readFileSync(join(market.root, path), "utf8");
  write({ [path]: pairs.reduce((edited, [from, to]) => edited.replace(from, to), text) });
}

function commit(message: string) {
  for (const args of [
    ["add", "--all"],
    ["commit", "--quiet", "--message", message],
  ])
    execFileSync("git", args, { cwd: market.root });
}

async function build() {
  write(FILES);
  execFileSync("git", ["init", "--quiet", "--initial-branch", "trunk"], { cwd: market.root });
  commit("Open the market");
  edit("src/core/tax.js", ["region.length", "region.length * 2"]);
  commit("Double the <b>rate</b>");
  await remember();
  commit("Keep notes");

  edit(
    "src/core/tax.js",
    ["region.length * 2;", "region.length * 3; // TODO: ask the accountant"],
    ["oldRound", "newRound"],
    [/export function legacy.*?\n\n/s, ""],
    ["return 1", "return 2"],
  );
  edit("src/web/log.js", ["{}", "{ return 0; }"]);
  edit(ODD, ["return 1", "return 7"], [/export function vanishing.*/s, ""]);
  const page = async (shared: boolean) =>
    readFileSync((await ask("view", { base: "HEAD", open: false, shared })).file, "utf8");
  Object.assign(market, { html: await page(false), sharedHtml: await page(true) });
}

async function remember() {
  const note = async (title: string, anchor: string[], more = {}) => {
    const { id, path } = await ask("notes add", {
      kind: "decision",
      title,
      body: "It is so.",
      anchor,
      ...more,
    });
    market.ids[title] = id;
    return path;
  };
  const [tax, log, size] = ["src/core/tax.js", "src/web/client.js#pay", "src/core/cart.js#Cart.size"];
  await note("Old", [log]);
  await note("Current", [log], { supersedes: [market.ids.Old], body: "Long. ".repeat(800) });
  await note("Stale", [`${tax}#rate`]);
  await note("Renamed and overdue", [`${tax}#oldRound`], { reviewBy: "2020-01-01" });
  await note("Gone", [`${tax}#legacy`]);
  await note("Partly gone", [`./${ODD}#vanishing`, `./${ODD}#quoted`]);
  await note("Overdue", [size], { reviewBy: "2020-01-01" });
  await note("Guarded", [size], { kind: "hazard", owner: "@payments", enforcement: "tests/far.test.js" });
  await note("Unguarded", [size], { kind: "hazard" });
  await note("Who calls size()", [log]);
  await note("Ten", [size], { key: "items.most", value: "10" });
  await note("Twenty", [size], { key: "items.most", value: "20" });
  await note("Hush, overdue", [size], { scope: "personal", reviewBy: "2020-01-01" });
  await ask("spec scaffold", { slug: "hush", lite: true });
  write({ [(await ask("spec status", { slug: "hush" })).files[0]]: `${SPEC}\nIt changes \`rate\`.\n` });
  write({ ".agent/notes/torn.md": "---\nid: [\n---\n" });

  for (const slug of ["fair-tax", "unproven"]) {
    await ask("spec scaffold", { slug, lite: true, share: true });
    write({ [(await ask("spec status", { slug })).files[0]]: SPEC });
  }
  const proof = { command: ["git", "--version"], anchor: [`${tax}#rate`], test: ["tests/far.test.js"] };
  await ask("spec verify", { slug: "fair-tax", criterion: "AC1", ...proof });

  const memory = await openSessionMemory({ root: market.root });
  await memory.recordMany([
    {
      session: "one",
      kind: "prompt",
      text: `Hush, why? ${"Tell me. ".repeat(600)}`,
      at: "2026-03-14T10:00:00Z",
    },
  ]);
  await memory.close();
  const { id } = await ask("remember", { text: "Staging has version 14." });
  await ask("session revise", { id, text: "Staging has version 16." });
  await ask("remember", { text: "Always use pnpm, hush.", rule: true });
  const dropped = await ask("remember", { text: "Never write tests on Fridays.", rule: true });
  await ask("session feedback", { id: dropped.id, verdict: "outdated" });
}
