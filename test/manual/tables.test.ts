// The manual's tables that restate the code. To rewrite them: npm test -- test/manual/tables --update
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CATALOG } from "../../packages/cli/src/catalog.js";
import { DEFAULT_SETTINGS as GUARD } from "../../packages/cli/src/guard/settings.js";
import { HookSettings as hooks } from "../../packages/cli/src/hook/offers.js";
import { settingsSchema as codebase } from "../../packages/codebase-memory/src/engine/settings.js";
import { FRAMEWORKS } from "../../packages/codebase-memory/src/frameworks/catalog.js";
import { UNREAD_ROUTERS } from "../../packages/codebase-memory/src/frameworks/unread-routers.js";
import { briefSkill } from "../../packages/core/dist/brief.js";
import { openTools } from "../../packages/core/dist/tools.js";
import { settingsSchema as notes } from "../../packages/durable-memory/src/context.js";
import { schema as session } from "../../packages/session-memory/src/settings.js";
import { settingsSchema as spec } from "../../packages/spec-first/src/context.js";
import { SAMPLES } from "../formats/shelf.js";
import { expectTable, readTable } from "../support/generated.js";
import { checkout } from "../support/run-amk.js";
import { scratchFolder } from "../support/scratch.js";
import { PAGES } from "./pages.js";

const code = (value: unknown) => `\`${String(value)}\``;

/** The distinct matches of a pattern in the packages' source. */
function inSource(pattern: string) {
  const args = ["grep", "-ohE", pattern, "--", "packages/*/src/*.ts"];
  return [...new Set(execFileSync("git", args, { cwd: checkout, encoding: "utf8" }).trim().split("\n"))];
}

/** The code gives the keys and their defaults. The page gives their meanings, and must have one for each. */
async function expectDefaults(page: string, name: string, defaults: [string, unknown][]) {
  const [header, ...written] = readTable(page, name);
  const meanings = new Map(written.map((cells) => [cells[0], cells[2]]));
  expect(defaults.map(([key]) => key).filter((key) => !meanings.get(code(key)))).toEqual([]);
  const rows = defaults.map(([key, value]) => [code(key), code(value), meanings.get(code(key))]);
  await expectTable(page, name, [header, ...rows]);
}

const namesOf = (all: readonly { name: string }[]) =>
  [...new Set(all.map(({ name }) => name))].sort((a, b) => a.localeCompare(b, "en")).join(", ");

test("docs/frameworks.md lists what amk knows of each framework", () => {
  const parts = {
    routes: "[HTTP routes](routes.md#frameworks)",
    types: "[The types of values](#values-that-come-back-from-a-framework)",
    imports: "[Aliases](#aliases) or [auto-imports](#auto-imports)",
    registrations: "[Registered names](#registered-names)",
    entryPoints: "[Entry points](#entry-points)",
  };
  return expectTable("docs/frameworks.md", "frameworks", [
    ["amk knows", "For"],
    ...Object.entries(parts).map(([part, link]) => [link, namesOf(FRAMEWORKS.filter((each) => each[part]))]),
  ]);
});

test("docs/routes.md lists the routers that amk notices and cannot read", () =>
  expectTable("docs/routes.md", "unread", [
    ["`cause`", "The routes come from"],
    [
      "`supertype`",
      "A Spring controller whose mappings are in neither a supertype in the project nor an OpenAPI file",
    ],
    ["`openapi`", namesOf(UNREAD_ROUTERS.filter((each) => each.cause === "openapi"))],
    ["`framework`", namesOf(UNREAD_ROUTERS.filter((each) => !each.cause))],
    ["`pages`", namesOf(UNREAD_ROUTERS.filter((each) => each.cause === "pages"))],
  ]));

test("docs/settings.md lists every setting with its default", async () => {
  const schemas = { codebase, session, notes, spec, hooks };
  const reads = inSource(String.raw`(readSettings|settingsSection)\([a-z.]+, "[a-z]+"`);
  expect(new Set(reads.map((call) => call.split('"')[1]))).toEqual(
    new Set([...Object.keys(schemas), "guard"]),
  );

  const defaults = Object.entries(schemas).flatMap(([section, { entries }]) =>
    Object.entries(entries).map(([key, entry]) => [`${section}.${key}`, entry.default]),
  );
  await expectDefaults("docs/settings.md", "settings", defaults);
});

test("docs/hosts.md lists the guard's rules with their defaults", () =>
  expectDefaults(
    "docs/hosts.md",
    "guard",
    Object.entries(GUARD).filter(([, value]) => !Array.isArray(value)),
  ));

test("docs/settings.md lists every environment variable that a user may set", () => {
  const setByAmk = ["AMK_BUNDLED_VERSIONS", "AMK_HOOK_TRIAL", "AMK_PLUGIN"];
  const pattern = "(AMK|AGENT_MEMORY_KIT)_[A-Z_]+";
  const { text } = PAGES.find(({ path }) => path === "docs/settings.md");
  expect(new Set([...text.match(new RegExp(pattern, "g")), ...setByAmk])).toEqual(new Set(inSource(pattern)));
});

test("docs/mcp.md lists every tool", async () => {
  const skills = [briefSkill, ...(await Promise.all(CATALOG.map(async ({ load }) => (await load()).skill)))];
  const options = { root: scratchFolder({}).root, skills };
  const [usual, all] = [await openTools(options), await openTools({ ...options, tools: ["all"] })];
  await Promise.all([usual.close(), all.close()]);

  const names = (tools) => tools.map(({ name }) => name);
  const tiers = [names(usual.listed), names(usual.tools), names(all.tools)];
  const groupOf = (name: string) => name.split("_")[0];
  const rows = [...new Set(names(all.tools).map(groupOf))].map((group) => [
    code(group),
    ...tiers.map((tier, at) =>
      tier
        .filter((name) => groupOf(name) === group && !tiers[at - 1]?.includes(name))
        .map(code)
        .join(", "),
    ),
  ]);
  await expectTable("docs/mcp.md", "tools", [
    ["Group", "Listed by default", "Served, but not listed", "Served only with `--tools`"],
    ...rows,
  ]);
});

// test/formats fails unless each format's latest sample has the version that amk writes.
test("docs/formats.md gives the version of each format", async () => {
  const starts = {
    settings: "Settings",
    "tool-registry": "A project's tools",
    policy: "Policy",
    notes: "Notes",
    "research-plan": "A research plan",
    fingerprints: "Fingerprints",
    "session-store": "Conversations",
    "session-postgres": "The same",
    "session-export": "Session exports",
    specs: "Specs' evidence",
    "spec-copies": "Copies of private specs",
    learning: "Recaps",
    "installed-tools": "Installed tools",
    "init-receipt": "Receipts",
    "retired-kit": "What `init --migrate`",
    semantic: "The switch",
    backup: "Backups",
    "build-history": "Build history",
    usage: "The usage log",
  };
  const withoutRow = ["compiled-notes", "passphrase-backup"];
  expect(new Set([...Object.keys(starts), ...withoutRow])).toEqual(new Set(readdirSync(SAMPLES)));

  const [header, ...written] = readTable("docs/formats.md", "formats");
  const rows = Object.entries(starts).map(([format, start]) => {
    const versions = readdirSync(join(SAMPLES, format)).map((name) => Number(name.slice(1)));
    return written.find(([name]) => name.startsWith(start)).with(2, String(Math.max(...versions)));
  });
  await expectTable("docs/formats.md", "formats", [header, ...rows]);
});
