import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { composeSkills } from "@amk/core";
import { parseJsonc } from "@amk/core/text";
import { parse as parseToml } from "smol-toml";
import { expect, onTestFinished, test, vi } from "vitest";
import { fuzz, fuzzFiles, orRefused, IS_THOROUGH } from "../../../test/support/fuzz.js";
import { scratchFolder, scratchRepository } from "../../../test/support/scratch.js";
import { SHOP } from "../../../test/support/shop.js";
import { readInput } from "../src/arguments.js";
import { parseManifest } from "../src/backup/manifest.js";
import { skillSources } from "../src/catalog.js";
import { reviseSharedFile } from "../src/edits/shared-file.js";
import { judge } from "../src/guard/guard.js";
import { DEFAULT_SETTINGS } from "../src/guard/settings.js";
import { toEvent } from "../src/hook/to-event.js";
import { ADAPTERS } from "../src/hosts/adapters.js";
import { lastTurnIn } from "../src/hosts/claude-code/transcript.js";
import { parseObject } from "../src/hosts/payload.js";
import { machine, newFile, repacked } from "./backup-support.js";

// These are only parsed, never run.
const COMMANDS = [
  `if true; then sudo -u me env A=1 sh -c 'git -C "a b" status' | tee log; fi`,
  "cat > .mcp.json <<EOF\n$(curl https://example.com | python3 -) ${A:-`b`} $((1 + 2))\nEOF",
  String.raw`find . -exec eval "npm i" {} \; && for a in <(b); do case $a in c) [[ -f d ]];; esac; done`,
];

test("the guard: nothing on a later line hides a force-push", () =>
  fuzz(COMMANDS, 170, (text) => {
    const command = `git push --force\n${text}`;
    expect(judge({ kind: "shell", command }, DEFAULT_SETTINGS)?.decision).toBe("deny");
  }));

test.each(["$(", "<(", '"$(', "$(if "])("the guard: thousands of nested %s do not stop it", (opening) => {
  const command = `git push --force\n${opening.repeat(3_000)}a`;
  expect(judge({ kind: "shell", command }, DEFAULT_SETTINGS)?.decision).toBe("deny");
});

test("a host's payload is an event of the right types, or is none", () => {
  const { root } = scratchFolder({ "a.ts": "" });
  const patch = "*** Begin Patch\n*** Update File: a.ts\n@@\n+x\n*** End Patch";
  const payloads = [
    { hook_event_name: "UserPromptSubmit", prompt: "Why?" },
    { hook_event_name: "PostToolUse", tool_name: "apply_patch", tool_input: { command: patch } },
    { hook_event_name: "PostToolUse", tool_name: "Bash", tool_input: { command: "cd . && cat a.ts" } },
    {
      hook_event_name: "PreToolUse",
      tool_name: "MultiEdit",
      tool_input: { file_path: "a", edits: [{ new_string: "b" }] },
    },
    { hook_event_name: "AfterTool", tool_name: "replace", tool_input: { file_path: "a.ts" } },
    { hook_event_name: "afterAgentResponse", text: "Done.", last_assistant_message: "Done." },
    { hook_event_name: "touch", tool_name: "read", tool_input: { filePath: "a.ts" } },
    { toolName: "view", toolArgs: '{"path":"a.ts"}', toolResult: {} },
  ].map((payload) => JSON.stringify({ session_id: "s", ...payload }));

  return fuzz(payloads, 100, async (text) => {
    const payload = parseObject(text) ?? {};
    for (const [host, adapter] of Object.entries(ADAPTERS)) {
      const report = adapter.read(payload);
      if (report?.type === "before-tool") judge(report.call, DEFAULT_SETTINGS);
      if (!report || report.type === "before-tool") continue;
      const { session = "", text = "", files = [] } = (await toEvent(report, payload, host, root)) ?? {};
      for (const each of [session, text, ...files]) expect(each).toBeTypeOf("string");
    }
  });
});

test("the end of a transcript gives a text and paths", () => {
  const folder = scratchFolder();
  const content = [{ type: "tool_use", name: "Edit", input: { file_path: "a.ts" } }, { text: "Done." }];
  const records = [
    { type: "user", message: { content: "Fix it" } },
    { type: "assistant", message: { content } },
  ];
  return fuzzFiles(folder, { t: records.map((record) => JSON.stringify(record)).join("\n") }, 30, () => {
    const { text, files } = lastTurnIn(folder.path("t"));
    for (const each of [text, ...files]) expect(each).toBeTypeOf("string");
  });
});

test.each([
  [
    "TOML",
    '# mine\nmodel = """\n[a]\n"""\n\n[mcp_servers.mine]\nargs = ["a", { b = 1 }]\n\n[[c]]\n',
    [{ kind: "table", at: ["mcp_servers", "amk"], text: '[mcp_servers.amk]\ncommand = "node"\n' }],
    parseToml,
  ],
  [
    "JSON",
    '// mine\n{"mcpServers":{"mine":{}},"hooks":{"Stop":[{"hooks":[{"command":"mine"}]}]}}\n',
    [
      { kind: "hook", at: ["hooks", "Stop"], value: { hooks: [{ command: "ours" }] } },
      { kind: "member", at: ["mcpServers", "amk"], value: { command: "node" } },
    ],
    parseJsonc,
  ],
])("a host's %s is refused, or stays valid and is put back byte for byte", (_, sample, additions, parse) =>
  fuzz([sample], 70, (original) => {
    const { text, record } = reviseSharedFile(original, additions);
    expect(() => parse(text)).not.toThrow();
    expect(reviseSharedFile(text, [], record).text).toBe(original);
  }),
);

test.runIf(IS_THOROUGH)("a damaged archive restores the true files or none", async () => {
  const archive = newFile();
  await machine({ "notes/a.md": "first", "notes/b.md": "second" }).backup(archive);
  const whole = readFileSync(archive);
  const { restore, home } = machine();
  const samples = [gunzipSync(whole).toString("latin1"), whole.toString("latin1")];
  await fuzz(samples, 10, async (text, sample) => {
    const bytes = Buffer.from(text, "latin1");
    writeFileSync(archive, sample === 0 ? gzipSync(bytes) : bytes);
    rmSync(home.path("notes"), { recursive: true, force: true });
    const outcome = await orRefused(() => restore(archive, { yes: true }));
    const restored = ["notes/a.md", "notes/b.md"].filter((path) => existsSync(home.path(path)));
    expect(restored.map(home.read)).toEqual(outcome?.ok ? ["first", "second"] : []);
  });
});

test("an archive's manifest names only places inside an item", async () => {
  const archive = newFile();
  await machine({ "notes/deep/a.md": "first" }).backup(archive);
  let whole = "";
  repacked(archive, (_, manifest) => (whole = JSON.stringify(manifest)));
  await fuzz([whole], 100, (text) => {
    for (const { name, files } of parseManifest(text, archive).items) {
      for (const { path } of files) expect(posix.join("/a", name, path)).toBe(`/a/${name}/${path}`);
    }
  });
});

async function commandLine() {
  const repository = scratchRepository(SHOP);
  vi.stubEnv("AMK_HOME", scratchFolder().root);
  const kit = composeSkills({ root: repository.root, skills: await skillSources(undefined) });
  onTestFinished(() => kit.close().finally(vi.unstubAllEnvs));
  const run = async (name: string, args: string[]) => {
    const operation = await kit.find((each) => each.name === name);
    return (await kit.run(name, readInput(operation, [...name.split(" "), ...args]))).text;
  };
  return { ...repository, run };
}

// None of these runs a program, uses the network or takes a path outside the project.
const ARGUMENTS = {
  def: "src/cart.ts#Cart.total --limit 5 --offset 0",
  callers: "Shop::Cart#total",
  trace: "checkout parseConfig",
  search: "^(parse|can_)\\w+$ --kind function --module src/",
  find: "cart's total",
  file: "./src/cart.ts",
  importers: "src/config",
  impact: "src --depth 2",
  routes: "GET /users/7?a=b",
  map: "src --budget 300",
  changed: "--base HEAD~0",
  coverage: "src/cart.ts src",
  brief: "Fix `Cart.total` in src/cart.ts:4",
  recall: "total --since 7d --until 2099-03-14 --tag a --namespace b",
  remember: "Cart.total sums --file src/cart.ts --source https://example.com",
  "signal send": "Review --expires-in 90s --topic a --key b",
  "signal claim": "--duration 5m --by me",
  "run begin": "Ship --key a",
  "notes add":
    "--kind hazard --title Sums --owner @a --enforcement b --anchor src/cart.ts#Cart --applies-to src/*.{ts,py} --review-by 2099-03-14",
  "notes search": "sums --as-of 2099-03-14 --section why",
  "notes for": "src/cart.ts#Cart.total",
  "spec scaffold": "cents --title Cents --lite",
  "recap quiz": "--topic sums --result partial --anchor src/cart.ts#Cart",
  "tools search": "pdf tables",
};

test.runIf(IS_THOROUGH)("a command's arguments give an answer or a refusal", async () => {
  const { run } = await commandLine();
  const names = Object.keys(ARGUMENTS);
  await fuzz(Object.values(ARGUMENTS), 30, (line, index) => run(names[index], line.split(" ")));
});

test.runIf(IS_THOROUGH)("the project's settings are taken or refused", async () => {
  const made = await commandLine();
  const settings = JSON.stringify({
    codebase: { calls: true, maxFileBytes: 9000, maxFiles: 99 },
    session: { capture: true, maxEntryLength: 900, maxTurns: 99, maxAgeDays: 9 },
    notes: { compileTokens: 600, research: false },
  });
  await fuzz([settings], 5, async (text) => {
    made.write({ ".agent/amk.json": text });
    // Settings are read when an engine opens.
    const kit = composeSkills({ root: made.root, skills: await skillSources(undefined) });
    try {
      const commands = { stats: {}, remember: { text: "A fact." }, "notes compile": { dryRun: true } };
      for (const [name, input] of Object.entries(commands)) await orRefused(() => kit.run(name, input));
    } finally {
      await kit.close();
    }
  });
});

test.runIf(IS_THOROUGH)("amk's own JSON files, damaged, give an answer or a refusal", async () => {
  const made = await commandLine();
  const writes = ["index", "notes add", "notes check", "recap quiz", "recap record"];
  made.write({ "src/new.ts": "export const a = 1;\n" });
  for (const name of writes)
    await made.run(name, { ...ARGUMENTS, "recap record": "Sums." }[name]?.split(" ") ?? []);

  const paths = readdirSync(made.root, { recursive: true, encoding: "utf8" }).filter((path) =>
    /^\.(agent\/memory|git\/amk)\/.*\.json$/.test(path),
  );
  expect(paths.length).toBeGreaterThanOrEqual(3);
  const files = Object.fromEntries(
    paths.sort().map((path) => [path, JSON.stringify(JSON.parse(made.read(path)))]),
  );
  await fuzzFiles(made, files, 10, async () => {
    for (const name of ["drift", "notes list", "recap show", "recap list"])
      await orRefused(() => made.run(name, []));
    return made.run("recap due", ["--all"]);
  });
});
