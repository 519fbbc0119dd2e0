import { manyFiles, note, settings, times, type Limit } from "./limit.js";

const words = (length: number) => "".padEnd(length - 1, "so it goes ") + ".";
const repeated = (flag: string, values: string[]) => values.flatMap((value) => [flag, value]);
const addNote = (...more: string[]) => ["notes", "add", "--kind", "decision", "--title", "Sums", ...more];
const said = (content: string, day = new Date().toISOString()) =>
  JSON.stringify({ type: "user", sessionId: "s", timestamp: day, message: { content } });
const SPEC =
  "# Cents\n\n## Problem\n\nTotals are off.\n\n## Acceptance criteria\n\n- [ ] AC1: Prices are whole cents\n";
const VERIFY = ["spec", "verify", "cents", "AC1", "--anchor", "a.txt", "--test", "b.txt"];
const SPEC_FILES = { ".agent/work/cents/SPEC.md": SPEC, "a.txt": "a", "b.txt": "b" };

export const MEMORY_LIMITS: Limit[] = [
  {
    name: "characters of an entry",
    edge: 16_000,
    trial: (length) => ({ command: ["remember", words(length)] }),
    says: /too long, and was cut/,
    status: 0,
    isQuick: true,
  },
  {
    name: "characters of a namespace",
    edge: 500,
    trial: (length) => ({ command: ["remember", "A fact.", "--namespace", "n".repeat(length)] }),
    says: /at most 500 characters/,
    status: 2,
  },
  {
    name: "tags of an entry",
    edge: 100,
    trial: (count) => ({
      command: [
        "remember",
        "A fact.",
        ...repeated(
          "--tag",
          times(count, (n) => `t${n}`),
        ),
      ],
    }),
    says: /at most 100 items/,
    status: 2,
  },
  {
    name: "characters that recall reads of a query",
    edge: 4_000,
    trial: (length) => ({
      before: [["remember", "The port is 9876."]],
      command: ["recall", "9876".padStart(length, ".")],
    }),
    says: /^No/,
    status: 0,
  },
  {
    name: "turns that are kept, set by maxTurns",
    edge: 5,
    trial: (count) => ({
      files: {
        ...settings({ session: { maxTurns: 5 } }),
        "t.jsonl": times(count, (n) => said(`Turn ${n}`)).join("\n"),
      },
      before: [["session", "import", "t.jsonl"]],
      command: ["session", "prune", "--dry-run"],
    }),
    says: /\b1 turn/,
    status: 0,
  },
  {
    name: "turns that are kept by default",
    edge: 50_000,
    trial: (count) => ({
      files: { "t.jsonl": times(count, (n) => said(`Turn ${n}`)).join("\n") },
      before: [["session", "import", "t.jsonl"]],
      command: ["session", "prune", "--dry-run"],
    }),
    says: /\b1 turn/,
    status: 0,
  },
  {
    name: "characters in a line of a transcript",
    edge: 32_000_000,
    // It is read 64 kB at a time.
    step: 140_000,
    trial: (length) => ({
      files: { "t.jsonl": `${said("First")}\n${said(words(length - said("").length))}\n${said("Last")}\n` },
      command: ["session", "import", "t.jsonl", "--json"],
    }),
    says: /"added": ?2\b/,
    status: 0,
  },
  {
    name: "characters of a signal",
    edge: 8_000,
    trial: (length) => ({ command: ["signal", "send", words(length)] }),
    says: /at most 8,000 characters/,
    status: 2,
    isQuick: true,
  },
  {
    name: "days of a duration",
    edge: 366,
    trial: (days) => ({ command: ["signal", "send", "Review.", "--expires-in", `${days}d`] }),
    says: /at most a year/,
    status: 2,
  },
  {
    name: "files of a run's event",
    edge: 50,
    trial: (count) => {
      const files = { ...manyFiles(count - 1, (n) => `f${n}.txt`), "z.txt": "" };
      const command = ["run", "event", "$ID", "Edited.", "--json", ...repeated("--file", Object.keys(files))];
      return { files, before: [["run", "begin", "Ship it."]], command };
    },
    says: /f49\.txt(?![^]*z\.txt)/,
    status: 0,
  },
  {
    name: "bytes of a note",
    edge: 500_000,
    trial: (size) => ({
      files: { ".agent/notes/big.md": { start: note("big"), size }, ".agent/notes/kept.md": note("kept") },
      command: ["notes", "list"],
    }),
    says: /About kept[^]*big\.md.*the limit is 500000/,
    status: 0,
    isQuick: true,
    isFileSize: true,
  },
  {
    name: "characters of an anchor",
    edge: 1_000,
    trial: (length) => ({
      files: { "a.txt": "" },
      command: addNote("--applies-to", `${"{a.txt,".padEnd(length - 1, "b")}}`),
    }),
    says: /over 1000 characters/,
    status: 2,
  },
  {
    name: "wildcards in an anchor",
    edge: 8,
    trial: (count) => ({ files: { aaaaaaaaa: "" }, command: addNote("--applies-to", "a*".repeat(count)) }),
    says: /more than 8 wildcards/,
    status: 2,
  },
  {
    name: "bytes of an anchored file",
    edge: 64_000_000,
    trial: (size) => ({
      files: { "data.csv": { start: "a,b\n", size } },
      command: addNote("--anchor", "data.csv"),
    }),
    says: /data\.csv.*over 64 MB/,
    status: 2,
    isFileSize: true,
  },
  {
    name: "notes in the viewer",
    edge: 2_000,
    trial: (count) => ({
      files: Object.fromEntries(times(count, (n) => [`.agent/notes/n${n}.md`, note(`n${n}`)])),
      command: ["view", "--no-open"],
    }),
    says: /2,000 of 2,001/,
    status: 0,
  },
  {
    name: "entries in the viewer",
    edge: 2_000,
    trial: (count) => ({
      files: { "t.jsonl": times(count, (n) => said(`Turn ${n}`)).join("\n") },
      before: [["session", "import", "t.jsonl"]],
      command: ["view", "--no-open"],
    }),
    says: /2,000 of 2,001/,
    status: 0,
  },
  {
    name: "rules in the viewer",
    edge: 500,
    trial: (count) => ({
      files: { "t.jsonl": times(count, (n) => said(`Always use the tool called tool${n}.`)).join("\n") },
      before: [["session", "import", "t.jsonl"]],
      command: ["view", "--no-open"],
    }),
    says: /500 of 501 rules/,
    status: 0,
  },
  {
    name: "specs in the viewer",
    edge: 200,
    trial: (count) => ({
      files: manyFiles(count, (n) => `.agent/work/s${n}/SPEC.md`, SPEC),
      command: ["view", "--no-open"],
    }),
    says: /200 of 201 specs/,
    status: 0,
  },
  {
    name: "bytes of a spec's file",
    edge: 500_000,
    trial: (size) => ({
      files: { ".agent/work/cents/SPEC.md": { start: SPEC, size } },
      command: ["spec", "check", "cents"],
    }),
    says: /the limit is 500000/,
    status: 1,
    statusAtEdge: 1,
    isQuick: true,
    isFileSize: true,
  },
  {
    name: "seconds that may be given to a criterion's command",
    edge: 86_400,
    trial: (seconds) => ({
      files: { ...SPEC_FILES },
      command: [...VERIFY, "--timeout", `${seconds}s`, "--", "git", "no-such-command"],
    }),
    says: /up to 24h/,
    status: 2,
    statusAtEdge: 1,
  },
  {
    name: "seconds that a criterion's command takes, set by --timeout",
    edge: 0,
    step: 1_000,
    trial: (seconds) => ({
      files: SPEC_FILES,
      command: [
        ...VERIFY,
        "--timeout",
        seconds ? "1s" : "100s",
        "--",
        process.execPath,
        "-e",
        `setTimeout(process.exit, ${seconds}e3, 1)`,
      ],
    }),
    says: /after 1 s/,
    status: 1,
    statusAtEdge: 1,
  },
];
