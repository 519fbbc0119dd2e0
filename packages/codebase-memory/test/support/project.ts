import { expect, onTestFinished } from "vitest";
import { openCodebaseMemory } from "../../dist/index.js";
import { scratchFolder, scratchRepository, type Files } from "../../../../test/support/scratch.js";

/** An engine that is closed when the test ends. */
export async function open(root: string, options = {}) {
  const memory = await openCodebaseMemory({ root, ...options });
  onTestFinished(() => memory.close());
  return memory;
}

/** A folder without git, and an engine on it. */
export async function project(files: Files) {
  const folder = scratchFolder(files);
  return { ...folder, memory: await open(folder.root) };
}

export async function repository(files: Files) {
  const folder = scratchRepository(files);
  return { ...folder, memory: await open(folder.root) };
}

/** Removes the indentation that the lines of a template share, and its first line break. */
export function source(text: string) {
  const margin = /^\n( *)/.exec(text)?.[1] ?? "";
  return text.replaceAll(`\n${margin}`, "\n").replace(/^\n/, "").replace(/ +$/, "");
}

export function sources(files: Record<string, string>) {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, source(text)]));
}

/**
 * Checks that a project's certain calls are exactly those that its comments announce. A line that ends in
 * `→ name, path#Class.method` calls those; a name without a path is in the same file.
 */
export async function expectCalls(annotated: Record<string, string>) {
  const files = sources(annotated);
  const expected = Object.entries(files).flatMap(([path, text]) =>
    text.split("\n").flatMap((line, index) => {
      const targets = line.split("→ ")[1]?.split(", ") ?? [];
      return targets.map((target) => `${path}:${index + 1} ${/.#/.test(target) ? "" : `${path}#`}${target}`);
    }),
  );

  const { memory } = await project(files);
  const { calls } = await memory.graph();
  const found = calls.map(({ path, line, to }) => `${path}:${line} ${to.path}#${to.qualifiedName}`);
  expect(found.toSorted()).toEqual(expected.toSorted());
  expect((await memory.stats()).problems).toBe(0);
  return memory;
}

/** A file's symbols, each as `kind qualifiedName`. */
export async function symbolsOf(path: string, text: string) {
  const { memory } = await project({ [path]: source(text) });
  const { symbols } = await memory.graph();
  return symbols.map(({ kind, qualifiedName }) => `${kind} ${qualifiedName}`);
}
