import { manyFiles, settings, times, type Limit } from "./limit.js";

const CODE = "export function kept() {}\n";
const FILES = { "kept.ts": CODE };
const VIEW_CHANGE = ["view", "--no-open", "--base", "HEAD"];

export const CODE_LIMITS: Limit[] = [
  {
    name: "bytes of a source file",
    edge: 2_000_000,
    trial: (size) => ({ files: { ...FILES, "big.ts": { start: CODE, size } }, command: ["coverage"] }),
    says: /big\.ts.*over 2000000 bytes/,
    status: 0,
    isQuick: true,
    isFileSize: true,
  },
  {
    name: "the setting maxFileBytes",
    edge: 16_000_000,
    trial: (size) => ({
      files: { ...settings({ codebase: { maxFileBytes: size } }), "big.ts": { start: CODE, size } },
      command: ["def", "kept"],
    }),
    says: /maxFileBytes.*16,?000,?000/,
    status: 1,
  },
  {
    name: "files in a project, set by maxFiles",
    edge: 20,
    trial: (count) => ({
      files: { ...settings({ codebase: { maxFiles: 20 } }), ...manyFiles(count, (n) => `f${n}.ts`, CODE) },
      command: ["coverage"],
    }),
    says: /past the limit of 20 files/,
    status: 0,
  },
  {
    name: "nested brackets, at three levels of syntax each",
    edge: 999,
    trial: (depth) => ({
      files: { "deep.js": "[\n".repeat(depth) + "]\n".repeat(depth) },
      command: ["coverage"],
    }),
    says: /nested more than 3000 levels/,
    status: 0,
    isQuick: true,
  },
  {
    name: "characters in the lines of code that is not minified",
    edge: 1_000,
    trial: (length) => ({ files: { "packed.js": "".padEnd(length, "a();") }, command: ["coverage"] }),
    says: /packed into very long lines/,
    status: 0,
  },
  {
    name: "bytes of a manifest",
    edge: 1_000_000,
    trial: (size) => ({
      files: { "a.ts": 'import "@/b";\n', "tsconfig.json": { start: "{}", size } },
      command: ["coverage"],
    }),
    says: /tsconfig\.json.*the limit is 1000000/,
    status: 0,
    isFileSize: true,
  },
  {
    name: "bytes of an ignore file",
    edge: 8_000_000,
    trial: (size) => ({
      files: { ...FILES, ".agentignore": { start: "kept.ts\n#", size } },
      command: ["coverage"],
    }),
    says: /agentignore has \d+ bytes; the limit is 8000000/,
    status: 1,
    isFileSize: true,
  },
  {
    name: "globstars in a line of .agentignore",
    edge: 3,
    trial: (count) => ({
      files: { [`${"a/".repeat(60)}kept.ts`]: CODE, ".agentignore": `${"**/a/".repeat(count)}b\n` },
      command: ["coverage"],
    }),
    says: /agentignore:1 has more than 3 of "\*\*\/"/,
    status: 1,
  },
  {
    name: "characters of a pattern to search for",
    edge: 1_000,
    trial: (length) => ({ files: FILES, command: ["search", "k".repeat(length)] }),
    says: /over 1000 characters/,
    status: 2,
  },
  {
    name: "characters of a text whose uses are sought",
    edge: 1_000,
    trial: (length) => ({ files: FILES, command: ["uses", "k".repeat(length)] }),
    says: /at most 1000 characters/,
    status: 2,
  },
  {
    name: "backtracking of a pattern, by the length of the name that it fails on",
    edge: 5,
    step: 60,
    trial: (length) => ({
      files: { "a.ts": `function ${"a".repeat(length)}b() {}` },
      command: ["search", "^(a+)+$"],
    }),
    says: /still matching after 1000 ms/,
    status: 2,
  },
  {
    name: "characters of a document to cite",
    edge: 2_000_000,
    trial: (length) => ({
      files: FILES,
      command: ["cite"],
      input: "kept.ts:1".padEnd(length, " and so on\n"),
    }),
    says: /over 2000000 characters/,
    status: 2,
  },
  {
    name: "bytes of standard input",
    edge: 2_000_000,
    step: 6_000_001,
    trial: (size) => ({ files: FILES, command: ["cite"], input: "kept.ts:1".padEnd(size, "`") }),
    says: /over 8000000 bytes/,
    status: 2,
  },
  {
    name: "paths that a trace finds",
    edge: 100,
    trial: (count) => ({
      files: {
        "a.js": [
          `function from() {\n${times(count, (n) => `f${n}();\n`).join("")}}`,
          ...times(count, (n) => `function f${n}() { to(); }`),
          "function to() {}",
        ].join("\n"),
      },
      command: ["trace", "from", "to"],
    }),
    says: /too many paths/,
    status: 0,
  },
  {
    name: "calls of one function while routes are traced",
    edge: 5_000,
    trial: (count) => ({
      files: {
        "app.js": `const app = require("express")();
          function add(path) { app.get(path, () => {}); }
          ${times(count, (n) => `add("/r${n}");`).join("\n")}`,
      },
      command: ["routes"],
    }),
    says: /too large to trace/,
    status: 0,
  },
  {
    name: "bytes of a file in a recap",
    edge: 2_000_000,
    trial: (size) => ({ git: true, files: { "big.txt": { start: "Words.\n", size } }, command: ["recap"] }),
    says: /big\.txt.*too large/,
    status: 0,
    isFileSize: true,
  },
  {
    name: "files read for a recap",
    edge: 5_000,
    trial: (count) => ({ git: true, files: manyFiles(count, (n) => `f${n}.txt`, "a\n"), command: ["recap"] }),
    says: /only the first 5,000 files/,
    status: 0,
  },
  {
    name: "symbols in the viewer",
    edge: 30_000,
    trial: (count) => ({
      files: { "a.js": times(count, (n) => `function f${n}() {}\n`).join("") },
      command: ["view", "--no-open"],
    }),
    says: /30,000 of 30,001/,
    status: 0,
  },
  {
    name: "routes in the viewer",
    edge: 3_000,
    trial: (count) => ({
      files: {
        "app.js": `const app = require("express")();\n${times(count, (n) => `app.get("/r${n}", () => {});\n`).join("")}`,
      },
      command: ["view", "--no-open"],
    }),
    says: /3,000 of 3,001/,
    status: 0,
  },
  {
    name: "changed symbols in the viewer",
    edge: 3_000,
    trial: (count) => ({
      git: true,
      files: { "a.js": times(count, (n) => `function f${n}() {}\n`).join("") },
      command: VIEW_CHANGE,
    }),
    says: /3,000 of 3,001 changed symbols/,
    status: 0,
  },
  {
    name: "dependents in the viewer",
    edge: 3_000,
    trial: (count) => ({
      git: true,
      committed: {
        "b.ts": `import { kept } from "./kept";\n${times(count, (n) => `function f${n}() { kept(); }\n`).join("")}`,
        "kept.ts": "export function kept() { return 1; }\n",
      },
      files: FILES,
      command: VIEW_CHANGE,
    }),
    says: /3,000 of 3,001 dependents/,
    status: 0,
  },
  {
    name: "gaps in the viewer",
    edge: 500,
    trial: (count) => ({
      git: true,
      files: manyFiles(count, (n) => `f${n}.js`, "// TODO: finish this\n"),
      command: VIEW_CHANGE,
    }),
    says: /500 of 501 gaps/,
    status: 0,
  },
  {
    name: "skipped files in the viewer",
    edge: 500,
    trial: (count) => ({
      files: manyFiles(count, (n) => `f${n}.js`, "\0\0\0\x01"),
      command: ["view", "--no-open"],
    }),
    says: /500 of 501/,
    status: 0,
  },
];
