// For the questions that the graph cannot settle alone: the index keeps no text, so they read the files.
import { readProjectSource } from "../indexer/source-files.js";
import { readSearchable } from "../indexer/searchable-text.js";
import { memoize } from "./memoize.js";
import { WORD, WordFinder } from "./word-finder.js";

export interface Mention {
  name: string;
  path: string;
  line: number;
  /** The whole line. */
  text: string;
}

const MAX_BYTES = 2_000_000;
/** With more words than this, the files' filters rule out too few of them to be worth asking. */
const MAX_FILTERED = 50;
export const PROSE_FILE =
  /\.(md|markdown|rst|adoc|txt|po|pot)$|(^|\/)(README|CHANGELOG|CHANGES|NEWS|LICEN[CS]E|AUTHORS)$/i;

export { COMMENT_LINE } from "../facts/comment-line.js";

export function wordsIn(text: string): string[] {
  return text.match(WORD) ?? [];
}

// This is not a member of `Model`, because most queries read no file and should not load the text decoders.
export const projectText = memoize(
  (model) => new ProjectText(model.root, model.listing.files, (words) => model.filesThatMayHave(words)),
);

/** The text of the files that the ignore rules let an agent see, and of no others. */
export class ProjectText {
  readonly paths: ReadonlySet<string>;
  readonly #lines = new Map<string, string[] | undefined>();

  constructor(
    private readonly root: string,
    files: readonly { path: string }[],
    private readonly filesThatMayHave?: (words: readonly string[]) => string[],
  ) {
    this.paths = new Set(files.map(({ path }) => path));
  }

  /** `undefined` for a file that is not listed, not text, or too large. */
  linesOf(path: string): string[] | undefined {
    if (!this.#lines.has(path)) this.#lines.set(path, this.#read(path)?.replace(/\n$/, "").split("\n"));
    return this.#lines.get(path);
  }

  /** Each line of code, settings or templates that has one of `names` as a word. Prose is left out. */
  *mentionsOf(names: ReadonlySet<string>): Generator<Mention> {
    const finder = new WordFinder(names);
    let likely: Set<string> | undefined;
    let filtered = MAX_FILTERED * 2;
    for (const path of this.paths) {
      if (names.size === 0) return;
      // The caller takes out the names that it has found, and the common ones go first.
      if (this.filesThatMayHave && names.size * 2 <= filtered) {
        likely = new Set(this.filesThatMayHave([...names].filter(Boolean)));
        filtered = names.size;
      }
      if (likely && !likely.has(path)) continue;
      const content = (!PROSE_FILE.test(path) && readSearchable(this.root, path)) || "";
      let [line, start, end] = [0, 0, -1];
      for (const { word: name, offset } of finder.in(content)) {
        if (!names.has(name)) continue;
        for (; end < offset; line++) {
          start = end + 1;
          end = content.indexOf("\n", start);
          if (end < 0) end = content.length;
        }
        yield { name, path, line, text: content.slice(start, end) };
      }
    }
  }

  #read(path: string): string | undefined {
    try {
      return this.paths.has(path) ? readProjectSource(this.root, path, MAX_BYTES) : undefined;
    } catch {
      return undefined;
    }
  }
}
