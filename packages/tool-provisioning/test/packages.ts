import type { Wheel } from "./archives.js";

/** A manifest, and how the registry serves it. */
export interface NpmPackage {
  name: string;
  version: string;
  time?: string;
  files?: Record<string, string>;
  [field: string]: unknown;
}

export const LONG_AGO = "2020-01-01T00:00:00.000Z";
const TODAY = new Date().toISOString();

const GREETER = `#!/usr/bin/env node
const args = process.argv.slice(2);
console.log(require("@acme/words"), JSON.stringify(args));
process.exitCode = args.includes("--fail") ? 7 : 0;`;
const WORDS = {
  name: "@acme/words",
  license: "Free | <b>to use</b>",
  files: { "index.js": 'module.exports = "hello";' },
};
const HELD_WORDS = {
  "node_modules/@acme/words/package.json": '{ "name": "@acme/words", "version": "0.9.0" }',
};

const command = (name: string, more = {}) => ({
  name,
  version: "1.0.0",
  bin: { [name]: "index.js" },
  ...more,
});

export function npmPackages(url: string): NpmPackage[] {
  const newWords = `${url}/npm/@acme/words/-/words-1.1.0.tgz`;
  const misnamed = { "": {}, "node_modules/undated": { version: "1.0.0", resolved: newWords } };
  return [
    { ...WORDS, version: "1.0.0" },
    { ...WORDS, version: "1.1.0", time: TODAY },
    command("greeter", {
      license: "MIT",
      dependencies: { "@acme/words": "^1.0.0" },
      scripts: { postinstall: "echo > script-ran" },
      files: { "index.js": GREETER },
    }),
    command("greeter", { version: "2.0.0", isCorrupt: true }),
    command("builder", {
      dependencies: { greeter: "1.0.0" },
      scripts: { preinstall: "echo > before", install: "echo > during" },
    }),
    command("breaker", { scripts: { postinstall: "exit 1" } }),
    command("undated", { time: undefined }),
    command("stalled", { isStalled: true }),
    command("aliaser", { dependencies: { harmless: "npm:@acme/words@1.0.0" } }),
    command("linker", { dependencies: { harmless: newWords } }),
    command("cloner", { dependencies: { harmless: `git+${url}/repository.git` } }),
    command("smuggler", { files: HELD_WORDS }),
    command("disguiser", {
      dependencies: { undated: "*" },
      _hasShrinkwrap: true,
      files: { "npm-shrinkwrap.json": JSON.stringify({ lockfileVersion: 3, packages: misnamed }) },
    }),
  ];
}

const LOUD = {
  name: "loud",
  code: "def shout(text): return text.upper()",
  metadata: "License-Expression: 0BSD",
};

export function pythonPackages(url: string): (Wheel & { time?: string; isSource?: boolean })[] {
  return [
    { ...LOUD, version: "1.0" },
    { ...LOUD, version: "1.1", time: TODAY },
    {
      name: "Py_Shout",
      version: "1.0",
      code: "import sys, loud\ndef main(): print(loud.shout(sys.argv[1]))",
      metadata: "License: MIT\nRequires-Dist: loud",
      script: "shout",
    },
    { name: "Py_Shout", version: "2.0", metadata: "Requires-Dist: loud", time: TODAY },
    { name: "built", version: "1.0", code: "def main(): print('built')", script: "built", isSource: true },
    { name: "linker", version: "1.0", metadata: `Requires-Dist: built @ ${url}/files/built-1.0.tar.gz` },
  ];
}
