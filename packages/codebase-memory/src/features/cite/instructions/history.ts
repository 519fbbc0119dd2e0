// Git knows two things that the working tree does not: what is ignored, and what was there when a line was written.
import { runGit } from "@amk/core/git";
import type { Claim } from "./claim.js";

/** Each commit costs a search of its whole tree. */
const MAX_COMMITS = 6;
const NOT_CODE = ["md", "mdc", "mdx", "rst", "txt"].map((extension) => `:!*.${extension}`);

/** Drops the paths that git ignores, and settles the doubts about what has gone since `document` named it. */
export async function withHistory(
  root: string,
  { path: document, text }: { path?: string; text: string },
  claims: readonly Claim[],
): Promise<Claim[]> {
  const pathsOf = ({ missing }: Claim) =>
    missing && "paths" in missing ? missing.paths.filter((path) => !/^(\.\.|\/|$)/.test(path)) : [];
  // With a slash too, since a rule for folders does not match a path that is not there.
  const asked = claims
    .flatMap(pathsOf)
    .map((path) => `./${path}\0./${path}/\0`)
    .join("");
  const answer = asked && (await runGit(root, ["check-ignore", "--no-index", "--stdin", "-z"], asked));
  const ignored = new Set(answer?.split("\0").map((path) => path.replace(/^\.\/|\/$/g, "")));
  const kept = claims.filter((claim) => !pathsOf(claim).some((path) => ignored.has(path)));

  const doubts = kept.filter(({ status, missing }) => status === "unchecked" && missing);
  if (doubts.length === 0 || document === undefined) return kept;
  const written = await commitsOfLines(root, document);
  const lines = text.split(/\r\n?|\n/);
  const commitOf = ({ line }: Claim) => written.get(lines[line - 1]?.trim() ?? "");
  const gone = new Set<Claim>();
  for (const commit of [...new Set(doubts.flatMap((claim) => commitOf(claim) ?? []))].slice(0, MAX_COMMITS)) {
    const own = doubts.filter((claim) => commitOf(claim) === commit);
    const nameOf = ({ missing }: Claim) => (missing && "name" in missing ? [missing.name] : []);
    const [names, paths] = [own.flatMap(nameOf), own.flatMap(pathsOf)];
    const search = [
      "grep",
      "-IFwoh",
      "--no-color",
      "--no-line-number",
      "--no-column",
      ...names.flatMap((name) => ["-e", name]),
      commit,
      "--",
      ...NOT_CODE,
      ":!*rules",
    ];
    const listing = ["ls-tree", "--name-only", commit, "--", ...paths.map((path) => `./${path}`)];
    const found = [
      names.length > 0 && (await runGit(root, search)),
      paths.length > 0 && (await runGit(root, listing)),
    ];
    const then = new Set(found.flatMap((output) => (output || "").split("\n")));
    for (const claim of own)
      if ([...nameOf(claim), ...pathsOf(claim)].some((each) => then.has(each))) gone.add(claim);
  }
  const detail = "it was in the project when this line was written, and is gone";
  return kept.map((claim) => (gone.has(claim) ? { ...claim, status: "wrong", detail } : claim));
}

/** The commit that brought each line, by its text. To blame the working tree, git would run the repository's filters. */
async function commitsOfLines(root: string, document: string): Promise<Map<string, string>> {
  const blame = await runGit(root, [
    "blame",
    "--porcelain",
    "--no-textconv",
    "-w",
    "HEAD",
    "--",
    `./${document}`,
  ]);
  const lines = (blame ?? "").matchAll(/^([\da-f]{40,64}) \d[^]*?^\t(.*)/gm);
  return new Map([...lines].map(([, commit = "", line = ""]) => [line.trim(), commit]));
}
