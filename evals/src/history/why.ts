import { readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { openCodebaseMemory } from "@amk/codebase-memory";
import { shuffled } from "../support/shuffle.js";
import { formatTable, formatVerdict } from "../support/table.js";
import { percent, requireFolders } from "./shared.js";
import { definitionsIn, languageOf } from "./parsers/definitions.js";
import { git, linesOf, withClone } from "./past.js";
import { truthOf, type Truth } from "./truth.js";

const TARGET = 0.95;
const SYMBOLS = 100;

const HELP = `Usage: npm run eval -- why FOLDER... [--symbols N] [--seed N] [--verbose]

Compares the commits of "amk why" and of "git log -L" with those that changed a symbol by its language's own parser.
Each folder is a clone, with its history, in Go, Python or TypeScript. The ${SYMBOLS} symbols are shared among them.`;

class Score {
  listed = 0;
  right = 0;
  wanted = 0;
  found = 0;

  /** Returns the commits that are wrong, and those that are missed. */
  add(commits: readonly string[], { changed, merges, unjudged }: Truth) {
    const judged = commits.filter((id) => !unjudged.has(id));
    const wrong = judged.filter((id) => !changed.has(id) && !merges.has(id));
    const missed = [...changed].filter((id) => !commits.includes(id));
    this.listed += judged.length;
    this.right += judged.length - wrong.length;
    this.wanted += changed.size;
    this.found += changed.size - missed.length;
    return { wrong, missed };
  }

  get cells(): string[] {
    return [percent(this.right, this.listed), percent(this.found, this.wanted)];
  }
}

export async function run(args: string[]): Promise<boolean> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      help: { type: "boolean" },
      verbose: { type: "boolean" },
      symbols: { type: "string", default: String(SYMBOLS) },
      seed: { type: "string", default: "1" },
    },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }
  requireFolders(positionals, HELP);

  const all = { amk: new Score(), git: new Score() };
  const rows: string[][] = [];
  for (const [position, folder] of positionals.entries()) {
    const count = Math.ceil((Number(values.symbols) - position) / positionals.length);
    const own = { amk: new Score(), git: new Score() };
    await withClone(folder, async (root) => {
      const memory = await openCodebaseMemory({ root });
      try {
        for (const { path, name, start, end } of sample(root, count, Number(values.seed))) {
          const truth = truthOf(root, path, name);
          const listed = (await memory.why(`${path}#${name}`)).items.map(({ commit }) => commit);
          const byLines = git(root, "log", "--no-patch", "--format=%H", `-L${start},${end}:${path}`).match(
            /^\w{40,}$/gm,
          );
          for (const each of [own, all]) each.git.add(byLines ?? [], truth);
          all.amk.add(listed, truth);
          const { wrong, missed } = own.amk.add(listed, truth);
          const short = (ids: string[]) => ids.map((id) => id.slice(0, 8)).join(" ") || "none";
          if (values.verbose && wrong.length + missed.length > 0)
            console.log(`${path}#${name}: wrong ${short(wrong)}; missed ${short(missed)}`);
        }
      } finally {
        await memory.close();
      }
      const name = `${basename(resolve(folder))} ${git(root, "rev-parse", "--short=8", "HEAD")}`;
      rows.push([name, String(count), ...own.amk.cells, ...own.git.cells]);
    });
  }
  rows.push(["All", values.symbols, ...all.amk.cells, ...all.git.cells]);
  console.log(
    formatTable(["Repository", "Symbols", "why: right", "found", "git log -L: right", "found"], rows),
  );
  const isMet = all.amk.right >= TARGET * all.amk.listed && all.amk.found >= TARGET * all.amk.wanted;
  console.log(`\nAt least ${TARGET * 100}% right and found: ${formatVerdict(isMet)}`);
  return isMet;
}

const NOT_WRITTEN_CODE = /(^|[/_.])(tests?|spec|vendor|generated|min|d)[/_.]/;

/** One definition from each of `count` files in the repository's main language. */
function sample(root: string, count: number, seed: number) {
  const paths = linesOf(git(root, "ls-files")).filter(
    (path) => languageOf(path) && !NOT_WRITTEN_CODE.test(path),
  );
  const [main = []] = ["go", "py", "ts"]
    .map((language) => paths.filter((path) => languageOf(path) === language))
    .sort((a, b) => b.length - a.length);
  const files = shuffled(main, (path) => `${seed} ${path}`)
    .slice(0, count * 3)
    .map((path) => ({ path, text: readFileSync(join(root, path), "utf8") }));
  return definitionsIn(files)
    .flatMap((definitions, at) => {
      const unique = definitions?.filter(
        ({ name }) => definitions.filter((each) => each.name === name).length === 1,
      );
      const [chosen] = shuffled(unique ?? [], ({ name }) => `${seed} ${name}`);
      return chosen ? { ...chosen, path: files[at]?.path ?? "" } : [];
    })
    .slice(0, count);
}
