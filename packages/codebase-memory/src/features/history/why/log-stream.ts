// The commits that touch some files, newest first, as git finds them.
import { StringDecoder } from "node:string_decoder";
import { startGit, type RunningGit } from "@amk/core/git";
import { ifRegular } from "../commits.js";

/** One file in one commit. */
export interface LogEntry {
  id: string;
  time: number;
  parents: string[];
  path: string;
  /** The file's contents in each parent. */
  before: (string | undefined)[];
  after: string | undefined;
}

/** Only `git log` simplifies a file's history as it goes. These undo each setting that would change its output. */
const SETTINGS = ["log.follow=false", "log.showSignature=false", "diff.relative=false"];
const OPTIONS = [
  ..."--root --raw -z --no-abbrev --no-renames --no-color --no-textconv --no-ext-diff --no-notes".split(" "),
  ..."-O/dev/null --encoding=UTF-8 --ignore-submodules".split(" "),
  "--format=%ct %H %P",
];

export const literalPath = (path: string) => `:(top,literal)${path}`;

export class LogStream implements AsyncIterable<LogEntry> {
  /** How many commits git has named so far. */
  commitsRead = 0;
  readonly #git: RunningGit;

  /** With `commits`, it reads those in place of a walk. */
  constructor(folder: string, selection: readonly string[], commits?: readonly string[]) {
    const settings = SETTINGS.flatMap((setting) => ["-c", setting]);
    const command = commits ? ["diff-tree", "--stdin", "--always", "-r"] : ["log"];
    this.#git = startGit(folder, [...settings, ...command, ...OPTIONS, ...selection]);
    if (commits) this.#git.end(`${commits.join("\n")}\n`);
  }

  get succeeded(): Promise<boolean> {
    return this.#git.succeeded;
  }

  stop(): void {
    this.#git.stop();
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<LogEntry, undefined> {
    let header: string[] = [];
    let change: string[] | undefined;
    for await (const field of this.#fields()) {
      if (change) {
        // A mode for each parent and for the commit, then as many ids, then the status.
        const count = (change.length - 1) / 2;
        const blobs = change.slice(count, -1).map((blob, at) => ifRegular(change?.[at], blob));
        const [time, id = "", ...parents] = header;
        change = undefined;
        yield {
          id,
          time: Number(time),
          parents,
          path: field,
          before: blobs.slice(0, -1),
          after: blobs.at(-1),
        };
      } else if (/^\s*:/.test(field)) change = field.replace(/^\s*:+/, "").split(" ");
      else if (field.trim() !== "") {
        header = field.trim().split(" ");
        this.commitsRead++;
      }
    }
  }

  async *#fields(): AsyncGenerator<string> {
    const decoder = new StringDecoder();
    let rest = "";
    for await (const chunk of this.#git.output) {
      const fields = (rest + decoder.write(chunk)).split("\0");
      rest = fields.pop() ?? "";
      yield* fields;
    }
  }
}
