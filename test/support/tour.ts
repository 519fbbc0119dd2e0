import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { startRegistry } from "../../packages/tool-provisioning/test/registry-server.js";
import { runOn, type Route } from "./route.js";
import { SHOP } from "./shop.js";

export interface Stop {
  /** The command's name and its arguments. `{name}` stands for a value that an earlier stop kept. */
  line: string;
  /** Names for fields of its JSON answer, which later stops use. */
  keeps?: Record<string, string>;
  status?: number;
  input?: string;
  /** What it must print, where its exit status proves little. */
  says?: RegExp;
  /** Files that a person would have written by now. */
  given?: Record<string, string>;
  /** What it says that it writes, in the project but outside `.agent/`. */
  writes?: RegExp;
}

/** The commands whose job needs the network, which a tour may leave out. */
export const NEEDS_NETWORK = ["tools install", "tools doctor", "tools sync-policy", "semantic enable"];

const HOST_FILES =
  /^(AGENTS\.md|CLAUDE\.md|\.gitignore|\.mcp\.json|\.claude|\.agents|\.git\/info\/exclude)(\/|$)/;
export const GREETER = "npm:greeter@1.0.0";
const DESIGN = "# Tax\n\n## Approach\n\nChange `src/cart.ts#Cart`.\n\n## Blast radius\n";
const plain = (...lines: string[]): Stop[] => lines.map((line) => ({ line }));

/** amk's copy of a private spec whose folder is gone. */
function lostSpec(name: string): Record<string, string> {
  const files = [{ path: "SPEC.md", encoding: "utf8", content: `# ${name}\n` }];
  const about = { name, root: "shop", savedAt: "2020-03-14T10:00:00.000Z", isTemplate: false };
  const copy = { version: 1, signature: "", ...about, files, leftOut: [] };
  return { [`.git/amk/specs/main/${name}.0.json`]: JSON.stringify(copy) };
}

/** A hook always exits 0. With AMK_DEBUG it prints its faults, which `says` leaves no room for. */
function hook(event: string, fields: object, says = /^(\{.*\}\n?)?$/): Stop {
  const input = JSON.stringify({ hook_event_name: event, session_id: "s1", ...fields });
  return { line: "hook claude-code", input, says };
}

const clientInfo = { name: "tour", version: "1" };
const MCP_MESSAGES = [
  { id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } },
  { method: "notifications/initialized" },
  { id: 2, method: "tools/call", params: { name: "codebase_callers", arguments: { symbol: "parseConfig" } } },
];

/** Gives every skill something to store. */
export const FILLING: Stop[] = [
  { line: "init --host claude-code --hooks --guard --mcp --yes", writes: HOST_FILES },
  ...plain("index", "map write"),
  { line: "remember 'Staging is rebuilt every Monday'", keeps: { fact: "id" } },
  hook("UserPromptSubmit", { prompt: "Why does Cart.total in src/cart.ts skip tax?" }),
  // A file that is saved unchanged tempts git to rewrite its index.
  {
    ...hook("Stop", { last_assistant_message: "Checkout adds it." }),
    given: { "src/cart.ts": SHOP["src/cart.ts"] },
  },
  {
    line: "notes add --kind convention --title 'Totals skip tax' --body 'Checkout adds it.' --anchor src/cart.ts",
    keeps: { note: "id" },
  },
  ...plain("notes show {note}", "notes plan 'Read the cart first'", "spec scaffold tax"),
  { line: "spec radius tax", given: { ".agent/work/tax/TRD.md": DESIGN } },
  { line: "spec verify tax AC1 --test src/cli.ts --anchor src/cart.ts -- git --version" },
  { line: "recap record 'Totals skip tax.'", keeps: { recap: "id" } },
  ...plain("recap quiz --topic tax --result partial", "recap familiarity", "view --no-open"),
];

/** What a host sends in a later conversation. */
export const SERVING: Stop[] = [
  hook("SessionStart", { session_id: "s2", source: "startup" }, /^\{.*has not changed since.*\}\n?$/),
  hook("PostToolUse", { session_id: "s2", tool_name: "Read", tool_input: { file_path: "src/cart.ts" } }),
  hook("PreToolUse", { tool_name: "Bash", tool_input: { command: "git push -f" } }, /^\{.*"deny".*\}\n?$/),
  {
    line: "mcp",
    input: MCP_MESSAGES.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join(""),
    says: /src\/cli\.ts:5/,
  },
];

const USING: Stop[] = [
  ...plain("brief 'Add tax to the cart'", "map", "find cart", "search ^parse", "def Cart", "show Cart"),
  ...plain(
    "callers parseConfig",
    "uses parseConfig",
    "callees checkout",
    "trace checkout parseConfig",
    "file src/cli.ts",
  ),
  ...plain("importers src/cart.ts", "routes", "impact Cart", "changed", "orphans", "coverage", "stats"),
  ...plain("why Cart", "drift", "graph", "graph summary"),
  { line: "cite", input: "See src/cart.ts:4." },
  ...plain("recall staging", "session recent", "session list", "session show {fact}", "session stats"),
  ...plain("session annotate {fact} --tag ops", "session feedback {fact} helpful"),
  ...plain("session revise {fact} 'Staging is rebuilt every Friday'"),
  { line: "session export export.jsonl", writes: /^(export\.jsonl|\.git\/info\/exclude)$/ },
  ...plain("session import export.jsonl", "session prune", "session reindex"),
  { line: "signal send 'Review the cart'", keeps: { signal: "id" } },
  { line: "signal claim {signal}", keeps: { lease: "lease" } },
  ...plain("signal extend {signal} --lease {lease}", "signal release {signal} --lease {lease}"),
  { line: "signal claim {signal}", keeps: { lease: "lease" } },
  ...plain("signal ack {signal} --lease {lease}", "signal list"),
  { line: "run begin 'Add tax'", keeps: { run: "id" } },
  ...plain("run event {run} 'Read the cart'", "run show", "run list", "run complete {run} succeeded"),
  ...plain("notes search tax", "notes for src/cart.ts", "notes list", "notes confirm {note}"),
  ...plain("notes check", "notes stats"),
  { line: "notes compile", writes: /^AGENTS\.md$/ },
  { line: "notes export {note} --out exported --yes", writes: /^exported/ },
  { line: "notes import exported" },
  { line: "remember 'Refunds close after 90 days'", keeps: { refunds: "id" } },
  { line: "notes promote {refunds} --anchor src/refunds.py", keeps: { promoted: "id" } },
  ...plain("notes supersede {note} {promoted}", "notes retract {promoted} 'It was a guess'"),
  { line: "spec check tax", status: 1 },
  ...plain("spec list", "spec status tax", "spec archive tax"),
  { line: "spec restore gifts", given: lostSpec("gifts") },
  { line: "spec discard coupons", given: lostSpec("coupons") },
  ...plain("recap", "recap gaps", "recap show", "recap list", "recap due"),
  ...plain("tools search pdf", "tools plan pdfplumber", "tools list", "tools audit"),
  { line: `tools run ${GREETER} -- world`, says: /hello \["world"\]/ },
  ...plain(`tools uninstall ${GREETER}`, "tools sweep", "usage"),
  { line: "doctor", says: /handled a trial prompt[^]*shook hands/ },
  { line: "backup shop.tar.gz", writes: /^(shop\.tar\.gz|\.git\/info\/exclude)$/ },
  { line: "restore shop.tar.gz --yes" },
];

const model = process.env.AMK_TEST_MODEL;

/** For an amk that has `@amk/semantic-search`, which the kit leaves out. Without a model, `index` can only refuse. */
export const ADD_ON: Stop[] = [
  ...(model
    ? [
        ...plain(`semantic enable --from '${model}'`, "semantic index"),
        { line: "find 'reimburse a purchase'", says: /can_refund/ },
      ]
    : [{ line: "semantic index", status: 1 }]),
  ...plain("semantic status", "semantic disable"),
];

const EMPTYING: Stop[] = [
  ...plain("forget --text staging --yes", "signal forget {signal} --yes", "run forget {run} --yes"),
  ...plain("notes remove {note} --yes", "recap remove {recap} --yes", "recap forget tax --yes"),
  { line: "uninstall --purge --yes", writes: HOST_FILES },
];

/** Every command but those in `NEEDS_NETWORK`, in an order that gives each something to work on. */
export const TOUR: Stop[] = [...FILLING, ...SERVING, ...USING, ...EMPTYING];

/** Installs the tool that the tour runs, from a registry on loopback that is gone afterwards. */
export async function installGreeter(route: Route): Promise<void> {
  const registry = await startRegistry();
  const env = { ...route.env, npm_config_registry: registry.npm, no_proxy: "127.0.0.1" };
  const stops = [
    { line: `tools plan ${GREETER}`, keeps: { digest: "digest" } },
    { line: `tools install ${GREETER} --approve {digest}` },
  ];
  const faults = await faultsOf({ ...route, env, wrapper: [] }, stops).finally(registry.close);
  if (faults.length > 0) throw new Error(faults.join("\n"));
}

/** Runs one stop at each step, so that the caller can look around in between. */
export async function* tour(route: Route, stops = TOUR) {
  const kept = new Map<string, string>();
  for (const stop of stops) {
    for (const [path, text] of Object.entries(stop.given ?? {})) {
      mkdirSync(dirname(join(route.root, path)), { recursive: true });
      writeFileSync(join(route.root, path), text);
    }
    const line = stop.line.replace(/\{(\w+)\}/g, (whole, name: string) => kept.get(name) ?? whole);
    const args = [...line.matchAll(/'([^']*)'|\S+/g)].map(([word, quoted]) => quoted ?? word);
    const { status, output } = await runOn(route, stop.keeps ? [...args, "--json"] : args, stop.input);
    for (const [name, field] of Object.entries(stop.keeps ?? {})) {
      const value = new RegExp(`"${field}": ?"([^"]+)"`).exec(output)?.[1];
      if (value) kept.set(name, value);
    }
    const hasWorked = status === (stop.status ?? 0) && (stop.says?.test(output) ?? true);
    yield { stop, output, fault: hasWorked ? undefined : `amk ${line} exited with ${status}: ${output}` };
  }
}

export async function faultsOf(route: Route, stops = TOUR): Promise<string[]> {
  const faults: string[] = [];
  for await (const { fault } of tour(route, stops)) if (fault) faults.push(fault);
  return faults;
}

/** The commands that `amk help --all` lists and the tour neither runs nor excepts. */
export async function missingCommands(route: Route, stops = TOUR): Promise<string[]> {
  const help = (await runOn(route, ["help", "--all"])).output;
  const commands = help.match(/(?<=^ {2})[a-z][a-z-]*(?: [a-z][a-z-]*)?/gm) ?? [];
  const longestFirst = [...commands].sort((a, b) => b.length - a.length);
  const covered = [...stops.map(({ line }) => line), ...NEEDS_NETWORK].map((line) =>
    longestFirst.find((command) => `${line} `.startsWith(`${command} `)),
  );
  return commands.filter((command) => !covered.includes(command));
}
