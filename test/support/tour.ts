import { spawnSync } from "node:child_process";

/** Where a tour runs. `root` is a git repository that holds `SHOP`. */
export interface Route {
  entry: string;
  node: string;
  root: string;
  env?: NodeJS.ProcessEnv;
  /** A command that starts Node, such as `unshare -rn`. */
  wrapper?: string[];
}

export interface Stop {
  /** The command's name and its arguments. `{name}` stands for a value that an earlier stop kept. */
  line: string;
  /** Names for fields of its JSON answer, which later stops use. */
  keeps?: Record<string, string>;
  status?: number;
  input?: string;
  /** What it says that it writes, in the project but outside `.agent/`. */
  writes?: RegExp;
}

/** The commands whose job needs the network. No tour runs them. */
export const NEEDS_NETWORK = ["tools install", "tools doctor", "tools sync-policy", "semantic enable"];

const HOST_FILES = /^(AGENTS\.md|CLAUDE\.md|\.mcp\.json|\.claude|\.agents|\.gitignore|\.git\/info\/exclude)/;
const PROMPT = {
  hook_event_name: "UserPromptSubmit",
  session_id: "s1",
  prompt: "Why does Cart.total skip tax?",
};
const PING = { jsonrpc: "2.0", id: 1, method: "ping" };
const plain = (...lines: string[]): Stop[] => lines.map((line) => ({ line }));

/** Gives every skill something to store. */
export const FILLING: Stop[] = [
  { line: "init", writes: HOST_FILES },
  ...plain("index", "map write"),
  { line: "remember 'Staging is rebuilt every Monday'", keeps: { fact: "id" } },
  { line: "hook claude", input: JSON.stringify(PROMPT) },
  {
    line: "notes add --kind convention --title 'Totals skip tax' --body 'Checkout adds it.' --anchor src/cart.ts",
    keeps: { note: "id" },
  },
  ...plain("notes show {note}", "notes plan 'Read the cart first'", "spec scaffold tax"),
  { line: "recap record 'Totals skip tax.'", keeps: { recap: "id" } },
  ...plain("recap quiz --topic tax --result partial", "recap familiarity", "view --no-open"),
];

const USING: Stop[] = [
  ...plain("brief 'Add tax to the cart'", "map", "find cart", "search ^parse", "def Cart", "show Cart"),
  ...plain("callers parseConfig", "callees checkout", "trace checkout parseConfig", "file src/cli.ts"),
  ...plain("importers src/cart.ts", "routes", "impact Cart", "changed", "orphans", "coverage", "stats"),
  ...plain("drift", "graph"),
  { line: "cite", input: "See src/cart.ts:4." },
  ...plain("recall staging", "session recent", "session show {fact}", "session stats"),
  ...plain("session annotate {fact} --tag ops", "session feedback {fact} helpful"),
  ...plain("session revise {fact} 'Staging is rebuilt every Friday'"),
  { line: "session export export.jsonl", writes: /^export\.jsonl$/ },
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
  ...plain("spec radius tax", "spec verify tax AC1 -- git --version", "spec list", "spec status tax"),
  ...plain("recap", "recap gaps", "recap show", "recap list", "recap due"),
  ...plain("tools search pdf", "tools plan pdfplumber", "tools list", "tools sweep", "tools audit"),
  ...plain("semantic status", "doctor", "usage"),
  { line: "mcp", input: `${JSON.stringify(PING)}\n` },
  { line: "backup shop.tar.gz", writes: /^shop\.tar\.gz$/ },
  { line: "restore shop.tar.gz --yes" },
];

/** These need an install, a model or a finished spec, so the tour sees only their refusal. */
const REFUSED: Stop[] = [
  "tools run pdfplumber",
  "tools uninstall pdfplumber",
  "semantic index",
  "spec archive tax",
].map((line) => ({ line, status: 1 }));

const EMPTYING: Stop[] = [
  ...plain("forget --text staging --yes", "signal forget {signal}", "run forget {run}"),
  ...plain("notes remove {note} --yes", "recap remove {recap}", "recap forget tax", "semantic disable"),
  { line: "uninstall --purge --yes", writes: HOST_FILES },
];

/** Every command but those in `NEEDS_NETWORK`, in an order that gives each something to work on. */
export const TOUR: Stop[] = [...FILLING, ...USING, ...REFUSED, ...EMPTYING];

export function runOn({ entry, node, root, env, wrapper = [] }: Route, args: string[], input = "") {
  const [program = node, ...rest] = [...wrapper, node, entry, ...args];
  return spawnSync(program, rest, {
    cwd: root,
    env: { ...process.env, ...env },
    input,
    encoding: "utf8",
    timeout: 60_000,
  });
}

/** Runs one stop at each step, so that the caller can look around in between. */
export function* tour(route: Route, stops = TOUR) {
  const kept = new Map<string, string>();
  for (const stop of stops) {
    const line = stop.line.replace(/\{(\w+)\}/g, (whole, name: string) => kept.get(name) ?? whole);
    const args = [...line.matchAll(/'([^']*)'|\S+/g)].map(([word, quoted]) => quoted ?? word);
    const { status, stdout, stderr } = runOn(route, stop.keeps ? [...args, "--json"] : args, stop.input);
    for (const [name, field] of Object.entries(stop.keeps ?? {})) {
      const value = new RegExp(`"${field}": ?"([^"]+)"`).exec(stdout)?.[1];
      if (value) kept.set(name, value);
    }
    const output = stdout + stderr;
    const fault = status === (stop.status ?? 0) ? undefined : `amk ${line} exited with ${status}: ${output}`;
    yield { stop, output, fault };
  }
}

/** The commands that `amk --help` lists and the tour neither runs nor excepts. */
export function missingCommands(route: Route, stops = TOUR): string[] {
  const help = runOn(route, ["--help"]).stdout;
  const commands = help.match(/(?<=^ {2})[a-z][a-z-]*(?: [a-z][a-z-]*)?/gm) ?? [];
  const longestFirst = [...commands].sort((a, b) => b.length - a.length);
  const covered = [...stops.map(({ line }) => line), ...NEEDS_NETWORK].map((line) =>
    longestFirst.find((command) => `${line} `.startsWith(`${command} `)),
  );
  return commands.filter((command) => !covered.includes(command));
}
