import { gunzipSync } from "node:zlib";
import { skill as codebase } from "@amk/codebase-memory/skill";
import { composeSkills } from "@amk/core";
import { skill as recap } from "@amk/dev-recap/skill";
import { skill as notes } from "@amk/durable-memory/skill";
import { openSessionMemory } from "@amk/session-memory";
import { skill as session } from "@amk/session-memory/skill";
import { skill as spec } from "@amk/spec-first/skill";
import { skill as viewer } from "@amk/viewer/skill";
import { onTestFinished, vi } from "vitest";
import { scratchFolder, scratchRepository } from "../../../test/support/scratch.js";

/** Would load an image and run a script, were it ever taken for HTML. */
export const MARKUP = "<img src=x onerror=alert(1)><!--<script>";

export const SKILLS = [codebase, session, notes, spec, recap];

export function kitOn(root: string, skills = SKILLS) {
  const warnings: string[] = [];
  const kit = composeSkills({ root, skills: [...skills, viewer], onWarning: (each) => warnings.push(each) });
  onTestFinished(() => kit.close());
  const run = async (name: string, input = {}) => (await kit.run(name, input)).data;
  return { kit, run, warnings, view: (input = {}) => run("view", { open: false, ...input }) };
}

export function snapshotIn(html: string) {
  const [, packed] = /id="snapshot">([^<]*)</.exec(html);
  return JSON.parse(gunzipSync(Buffer.from(packed, "base64")).toString());
}

const price = (rounding: string) => `import { log } from "../web/log";

export function price(cents: number) {
  log();
  return Math.${rounding}(cents);
}
`;

const FILES = {
  "src/billing/price.ts": price("round"),
  "src/billing/cart.ts": `import { price } from "./price";

export class Cart {
  total() {
    return price(5);
  }
}
`,
  "src/web/log.ts": "export function log() {}\n",
  "src/web/server.ts": `import express from "express";
import { Cart } from "../billing/cart";

export function checkout() {
  return new Cart().total();
}
const app = express();
app.post("/checkout", checkout);
app.get("/health", () => {});
app.get("/odd/${MARKUP}", () => {});
`,
  "src/broken.ts": "export function half( {\n",
  "tests/price.test.ts": 'import { price } from "../src/billing/price";\nprice(1);\n',
  [`src/odd/${MARKUP}.ts`]: `export function odd(html = "${MARKUP}") {}\n`,
};

const specText = (title: string) => `# ${title}

## Problem

Totals are off by a cent.

## Acceptance criteria

- [ ] AC1: Prices are whole cents.
- [ ] AC2: Refunds match the charge.
`;

/** A shop with every kind of memory, and then an edit to `price`. All that is private has the word "hush". */
export async function shop() {
  const repository = scratchRepository(FILES);
  const { root } = repository;
  vi.stubEnv("AMK_HOME", scratchFolder().root);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { run, ...rest } = kitOn(root);

  const note = (title: string, anchor: string, more = {}) =>
    run("notes add", { kind: "decision", title, body: "It is **simple**.", anchor: [anchor], ...more });
  const first = await note("Prices are floats", "src/billing/price.ts#price");
  await note("Prices are rounded", "src/billing/price.ts#price", { supersedes: [first.id] });
  await note(MARKUP, "src/web/*.ts", {
    body: `Inline ${MARKUP}\n\n![a](x.png) [b](javascript:alert(1))\n\n${MARKUP}`,
  });
  await note("A hush of my own", "src/billing/price.ts#price", { scope: "personal" });

  await run("spec scaffold", { slug: "cents", lite: true, share: true });
  await run("spec scaffold", { slug: "hush", lite: true });
  const [lite] = (await run("spec status", { slug: "cents" })).files;
  repository.write({ [lite]: specText("Whole cents") });
  const proof = { anchor: ["src/billing/price.ts#price"], test: ["tests/price.test.ts"] };
  await run("spec verify", { slug: "cents", criterion: "AC1", command: ["git", "--version"], ...proof });

  const memory = await openSessionMemory({ root });
  const [question] = await memory.recordMany([
    { session: "one", kind: "prompt", text: "Hush: why is the total wrong?", at: "2026-03-14T10:00:00Z" },
    { session: "one", kind: "reply", text: "src/billing/price.ts rounds twice.", at: "2026-03-14T10:01:00Z" },
    { session: "two", kind: "prompt", text: `Render ${MARKUP}</script>`, at: "2026-03-15T09:00:00Z" },
  ]);
  await memory.close();

  repository.commit();
  repository.write({
    "src/billing/price.ts": `${price("floor")}// TODO: round half to even\n`,
    ".agentignore": "*.plan\n",
    "hush.plan": "",
  });
  return { ...repository, ...rest, run, question };
}
