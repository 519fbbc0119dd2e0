// The commits that changed a definition, by parsing its file before and after every commit that touched it.
import { definitionsIn, languageOf, type Definition } from "./parsers/definitions.js";
import { git, linesOf, textsAt } from "./past.js";

export interface Truth {
  changed: Set<string>;
  /** Merges whose definition is that of no parent. One may be listed, and need not be. */
  merges: Set<string>;
  /** The commits at which the language's parser rejects the file, as Python 3 does Python 2. */
  unjudged: Set<string>;
}

/** A definition that is renamed and changed at once must keep this share of its lines. */
const SHARED_LINES = 0.5;

export function truthOf(root: string, path: string, name: string): Truth {
  const truth: Truth = { changed: new Set(), merges: new Set(), unjudged: new Set() };
  const seen = new Set<string>();
  const lives = [{ from: "HEAD", path, name }];
  for (const life of lives) {
    const log = git(
      root,
      "log",
      "--full-history",
      "--simplify-merges",
      "--format=%H",
      life.from,
      "--",
      `:(literal)${life.path}`,
    );
    const ids = linesOf(log).filter((id) => !seen.has(`${id} ${life.path} ${life.name}`));
    const commits =
      ids.length > 0 ? linesOf(git(root, "rev-list", "--no-walk=unsorted", "--parents", ...ids)) : [];
    const definitionAt = definitionReader(
      root,
      life.path,
      life.name,
      commits.flatMap((each) => each.split(" ")),
    );
    const starts: string[] = [];

    for (const [id = "", ...parents] of commits.map((each) => each.split(" "))) {
      seen.add(`${id} ${life.path} ${life.name}`);
      // What came before the commit that added it is another definition of that name.
      if (starts.some((start) => git(root, "rev-list", "-1", id, `^${start}`) === "")) continue;
      const [after, ...before] = [id, ...parents].map(definitionAt);
      if (after === null || before.includes(null)) truth.unjudged.add(id);
      else if (!after || before.some((each) => each?.digest === after.digest)) continue;
      else if (parents.length > 1) truth.merges.add(id);
      // A second first commit copies the files in, and changes none.
      else if (parents.length === 0 && id !== ids.at(-1)) continue;
      else if (before[0]) truth.changed.add(id);
      else {
        const origin = parents.length > 0 ? originOf(root, id, life.path, after) : undefined;
        if (origin === null) truth.unjudged.add(id);
        else if (origin?.digest !== after.digest) truth.changed.add(id);
        if (origin) lives.push({ from: `${id}^`, ...origin });
        starts.push(id);
      }
    }
  }
  return truth;
}

function definitionReader(root: string, path: string, name: string, commits: readonly string[]) {
  const ids = [...new Set(commits)];
  const texts = textsAt(
    root,
    ids.map((id) => `${id}:${path}`),
  );
  const ownName = name.slice(name.lastIndexOf(".") + 1);
  const distinct = [...new Set(texts.flatMap((text) => (text?.includes(ownName) ? text : [])))];
  const parsed = definitionsIn(
    distinct.map((text) => ({ path, text })),
    name,
  );
  const byText = new Map(distinct.map((text, at) => [text, parsed[at] && parsed[at].at(-1)]));
  return (id: string) => byText.get(texts[ids.indexOf(id)] ?? "");
}

/** The definition that a commit removed and that the added one continues. `null` if the parser cannot tell. */
function originOf(root: string, id: string, path: string, added: Definition) {
  const touched = linesOf(git(root, "diff-tree", "-r", "--name-only", "--no-renames", `${id}^`, id));
  const paths = touched.filter((each) => languageOf(each) === languageOf(path));
  const filesAt = (commit: string) =>
    textsAt(
      root,
      paths.map((each) => `${commit}:${each}`),
    ).map((text, at) => ({ path: paths[at] ?? "", text: text ?? "" }));
  const [old, now] = [filesAt(`${id}^`), filesAt(id)];
  const [before, after] = [definitionsIn(old), definitionsIn(now)];

  const bodyOf = (text = "", { start, end }: Definition) =>
    text
      .split("\n")
      .slice(start - 1, end)
      .map((line) => line.trim())
      .filter((line) => /\w/.test(line));
  const lines = bodyOf(now[paths.indexOf(path)]?.text, added);
  const ownName = ({ name }: Definition) => name.slice(name.lastIndexOf(".") + 1);
  const candidates = old.flatMap((file, at) =>
    (before[at] ?? [])
      .filter(({ name }) => !after[at]?.some((each) => each.name === name))
      .map((removed) => {
        const others = bodyOf(file.text, removed);
        const shared =
          (2 * lines.filter((line) => others.includes(line)).length) / (lines.length + others.length);
        const signs = [
          removed.digest === added.digest,
          ownName(removed) === ownName(added),
          removed.name === added.name,
        ];
        return {
          path: file.path,
          name: removed.name,
          digest: removed.digest,
          score: shared + signs.filter(Boolean).length,
        };
      }),
  );
  const [best] = candidates.sort((a, b) => b.score - a.score);
  if (best && best.score >= SHARED_LINES) return best;
  const isUnread = (file: (typeof old)[number], at: number) =>
    before[at] === null && file.text.includes(ownName(added));
  return old.some(isUnread) ? null : undefined;
}
