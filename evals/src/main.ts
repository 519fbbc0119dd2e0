import { isAmkError, messageOf, systemErrorCode } from "@amk/core";
import { formatTable } from "./support/table.js";

interface Eval {
  /** Prints its results, and says whether every target was met. Answers `--help` itself. */
  run(args: string[]): boolean | Promise<boolean>;
}

const EVALS: Record<string, { summary: string; load: () => Promise<Eval> }> = {
  calls: {
    summary: "Precision and recall of call edges against the compiler, beside codegraph",
    load: () => import("./calls/command.js"),
  },
  uses: {
    summary: "Uses of types, constants and fields against the compiler, beside a word search and codegraph",
    load: () => import("./uses/command.js"),
  },
  definitions: {
    summary: "Each kind of difference between amk's definitions and those of Universal Ctags",
    load: () => import("./definitions/command.js"),
  },
  sample: {
    summary: "A seeded sample of call edges with their source lines, and the share of calls resolved",
    load: () => import("./sample/command.js"),
  },
  routes: {
    summary: "The routes of real applications, against their frameworks' own tables",
    load: () => import("./routes/command.js"),
  },
  requests: {
    summary: "The requests in full-stack applications that are linked to the right route",
    load: () => import("./requests/command.js"),
  },
  tests: {
    summary: "The test files that amk gives for each function, against each file's coverage",
    load: () => import("./tests/command.js"),
  },
  instructions: {
    summary:
      "How many of cite's findings in real instruction files are real, and how many planted ones it finds",
    load: () => import("./instructions/command.js"),
  },
  orphans: {
    summary: "How many of the leads of orphans are really unused, in real applications",
    load: () => import("./orphans/command.js"),
  },
  languages: {
    summary: "Peak memory on a repository of every language, by Node version, and the installed size",
    load: () => import("./languages/command.js"),
  },
  speed: {
    summary: "Time, memory and index size of the code graph, beside codegraph",
    load: () => import("./speed/command.js"),
  },
  commands: {
    summary: "Each read command through the CLI, MCP and the library: warm, after an edit and after a switch",
    load: () => import("./commands/command.js"),
  },
  answers: {
    summary: "Tokens and correctness of four orientation answers, beside grep and the Python kit",
    load: () => import("./answers/command.js"),
  },
  find: {
    summary: "How often plain words find the right function",
    load: () => import("./answers/find-command.js"),
  },
  recall: {
    summary: "How often session memory finds the right turn, and how often it stays silent",
    load: () => import("./recall/command.js"),
  },
  rules: {
    summary: "How well standing rules are found in prompts, and delivered to later tasks",
    load: () => import("./rules/command.js"),
  },
  "newer-facts": {
    summary: "How often recall gives the newer of two facts first, and marks only the one that is outdated",
    load: () => import("./recall/newer-facts-command.js"),
  },
  "recall-speed": {
    summary: "Session memory's speed at 10,000 and 100,000 entries, and a prompt hook's",
    load: () => import("./recall/speed.js"),
  },
  "semantic-costs": {
    summary: "What search by meaning costs in start-up, embedding time, memory and disk",
    load: () => import("./recall/meaning-costs.js"),
  },
  "recall-durability": {
    summary: "Whether entries survive concurrent writers, pruning and SIGKILL",
    load: () => import("./recall/durability.js"),
  },
  "store-quality": {
    summary: "Whether recall gives the same results on PostgreSQL as on SQLite",
    load: () => import("./stores/quality.js"),
  },
  "store-load": {
    summary: "Recall, writes and stalls of a service with 1,000 users and four processes, on each store",
    load: () => import("./stores/load.js"),
  },
  "store-crashes": {
    summary: "Whether entries and signals survive killed writers and a server that crashes, on each store",
    load: () => import("./stores/crashes.js"),
  },
  "signal-race": {
    summary: "Whether racing processes, some killed, ever share a signal or lose one",
    load: () => import("./recall/signal-race.js"),
  },
  anchors: {
    summary: "Notes that go stale after reformatting, and after a change of meaning, beside agentlore",
    load: () => import("./notes/anchors.js"),
  },
  "notes-scale": {
    summary: "The file-read hook and a brief with 3,000 notes and 300 specs, against ten of each",
    load: () => import("./notes/scale.js"),
  },
  "notes-speed": {
    summary: "The gate's time at 1,000 and 10,000 notes, beside agentlore",
    load: () => import("./notes/speed.js"),
  },
  brief: {
    summary: "The share of a commit's files that a brief names from its message, beside find",
    load: () => import("./brief/command.js"),
  },
  why: {
    summary: "The commits that why lists for a symbol, against the language's parser, beside git log -L",
    load: () => import("./history/why.js"),
  },
  companions: {
    summary: "How often changed names the file that is left out of a real commit, and how often it is wrong",
    load: () => import("./history/companions.js"),
  },
  precedents: {
    summary: "How often a brief names a past commit, and how often that leads to a file of the real change",
    load: () => import("./history/precedents.js"),
  },
  "why-speed": {
    summary: "A first why beside callers, and a history of 100,000 commits",
    load: () => import("./history/speed.js"),
  },
  issues: {
    summary: "How often a brief finds the code that fixed a real issue, beside BM25 and codegraph",
    load: () => import("./brief/issues/command.js"),
  },
  "brief-speed": {
    summary: "The time of a brief as a new process, beside callers",
    load: () => import("./brief/speed.js"),
  },
  "recap-gaps": {
    summary: "How many of the leads in 30 commits of this repository are real",
    load: () => import("./recap/gaps.js"),
  },
  "recap-speed": {
    summary: "A recap of 50 files of django, beside changed and git diff",
    load: () => import("./recap/speed.js"),
  },
  mcp: {
    summary: "Warm calls to the MCP server and the cost of its tool list, beside codegraph",
    load: () => import("./mcp/command.js"),
  },
  "mcp-soak": {
    summary: "Growth of memory and handles over 10,000 calls and edits through one MCP server",
    load: () => import("./mcp/soak.js"),
  },
  hooks: {
    summary: "A wired hook as a whole process with 50,000 stored entries, beside a bare Node",
    load: () => import("./hooks/command.js"),
  },
  viewer: {
    summary: "The size of the page that amk view writes, and the time until it is usable",
    load: () => import("./viewer/command.js"),
  },
  redaction: {
    summary: "Generated secrets caught, and lines of real code altered by mistake",
    load: () => import("./redaction/command.js"),
  },
  corpora: {
    summary: "List the pinned repositories, or fetch some",
    load: () => import("./corpora/command.js"),
  },
};

function usage(): string {
  const rows = Object.entries(EVALS).map(([name, { summary }]) => [name, summary]);
  return `Usage: npm run eval -- NAME [options]\n\n${formatTable(["Name", "What it does"], rows)}`;
}

async function main([name = "--help", ...args]: string[]): Promise<number> {
  if (name === "--help") {
    console.log(usage());
    return 0;
  }
  const entry = Object.hasOwn(EVALS, name) ? EVALS[name] : undefined;
  if (!entry) {
    console.error(`There is no eval named "${name}".\n\n${usage()}`);
    return 2;
  }

  try {
    const evaluation = await entry.load();
    return (await evaluation.run(args)) ? 0 : 1;
  } catch (error) {
    if (systemErrorCode(error)?.startsWith("ERR_PARSE_ARGS")) {
      console.error(`${messageOf(error)}\nRun "npm run eval -- ${name} --help".`);
      return 2;
    }
    if (!isAmkError(error)) throw error;
    console.error(`${error.message}\n${error.hint}`);
    return error.kind === "usage" ? 2 : 1;
  }
}

// A reader such as `head` may stop early.
process.stdout.on("error", (error) => {
  if (systemErrorCode(error) !== "EPIPE") throw error;
});

process.exitCode = await main(process.argv.slice(2));
