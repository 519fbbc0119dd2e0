import type { Finding } from "@amk/core";
import { dependencyReader } from "@amk/core/manifests";
import { quoted } from "../wording.js";
import type { WorkFile } from "../work/work.js";
import type { Check } from "./check.js";

export const dependencies: Check = {
  kind: "dependency",
  title: "New dependencies",
  find: ({ files }, leaveOut) =>
    files.flatMap((file): Finding[] => {
      const added = newDependencies(file);
      if (added)
        return added.map((name) => ({ path: file.path, line: lineOf(file, name), text: quoted(name) }));
      leaveOut(
        `the dependencies in ${file.path} were not compared, since one version of it cannot be parsed`,
      );
      return [];
    }),
};

/** The names that a manifest has gained, or `undefined` if one version of it cannot be parsed. */
export function newDependencies({ path, before = "", after }: WorkFile): string[] | undefined {
  const read = dependencyReader(path);
  if (!read || after === undefined || /(^|\/)(fixtures|testdata)\//.test(path)) return [];
  try {
    const namesIn = (text: string) =>
      new Set(read(text).flatMap(({ name, isLocal }) => (isLocal ? [] : name)));
    const known = namesIn(before);
    return [...namesIn(after)].filter((name) => !known.has(name));
  } catch {
    return undefined;
  }
}

/** The added line that names it. */
function lineOf({ hunks }: WorkFile, name: string): number {
  const wordsOf = (text: string) =>
    ` ${text
      .toLowerCase()
      .replace(/[^a-z\d]+/g, " ")
      .trim()} `;
  const wanted = wordsOf(name.slice(name.lastIndexOf(":") + 1));
  // `react` is also in `react-dom`, whose line is the longer.
  const [best] = hunks
    .flatMap(({ line, added }) => added.map((text, at) => ({ words: wordsOf(text), line: line + at })))
    .filter(({ words }) => words.includes(wanted))
    .sort((a, b) => a.words.replace(/\d/g, "").length - b.words.replace(/\d/g, "").length);
  return best?.line ?? hunks[0]?.line ?? 1;
}
