import { matcherOf, type Checkout } from "@amk/core/anchors";
import type { Omission } from "@amk/core/project";

/** In the order that GitHub looks, and then GitLab's own place. */
const LOCATIONS = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"];

export interface CodeOwners {
  path: string;
  /** In lower case. */
  ownersOf(file: string): string[];
}

/** Why the file that counts cannot be read, if this checkout leaves it out. */
export function omittedCodeOwners(checkout: Checkout): Omission | undefined {
  const path = LOCATIONS.find(
    (each) => checkout.typeOf(each) === "file" || checkout.omissionsOf(each).length > 0,
  );
  return path === undefined ? undefined : checkout.omissionsOf(path)[0];
}

export function readCodeOwners(checkout: Checkout): CodeOwners | undefined {
  const path = LOCATIONS.find((location) => checkout.typeOf(location) === "file");
  if (path === undefined) return undefined;

  let sectionOwners: string[] = [];
  const rules = (checkout.textOf(path) ?? "").split("\n").flatMap((line) => {
    const text = line.replace(/(^|\s)#.*/, "").trim();
    // GitLab's `[Section] @owner` gives an owner to the lines below it that name none.
    const section = /^\^?\[[^\]]+\](?:\[\d+\])?(?=\s|$)(.*)/.exec(text);
    if (section) sectionOwners = section[1]?.match(/\S+/g) ?? [];
    const [pattern, ...owners] = text.match(/(?:\\.|\S)+/g) ?? [];
    if (section || pattern === undefined) return [];
    return [{ matches: ruleMatcher(pattern), owners: owners.length > 0 ? owners : sectionOwners }];
  });

  return {
    path,
    // The last rule that matches decides, even if it names nobody.
    ownersOf: (file) =>
      rules.findLast(({ matches }) => matches(file))?.owners.map((owner) => owner.toLowerCase()) ?? [],
  };
}

/** As in .gitignore, except that `docs/*` does not reach into the folders below. */
function ruleMatcher(pattern: string): (file: string) => boolean {
  const bare = pattern
    .replace(/\\(.)/g, "$1")
    .replace(/^\/|\/$/g, "")
    .replace(/[{}]/g, "\\$&");
  const isRooted = /\/./.test(pattern) || pattern === "/";
  // Both globs start with a wildcard, since a plain path would stand for a folder too. The files get a folder for it.
  const glob = `?/${isRooted ? bare || "**" : `**/${bare}`}`;
  const itself = pattern.endsWith("/") ? [] : [glob];
  const below = pattern.endsWith("/*") ? [] : [`${glob}/**/*`];
  const matchers = [...itself, ...below].map(matcherOf);
  return (file) => matchers.some((matches) => matches(`_/${file}`));
}
