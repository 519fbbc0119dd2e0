import { execFileSync } from "node:child_process";
import { scratchFolder } from "../../../../test/support/scratch.js";

/** Each commit is a message, its files (`null` removes one), and its parents' numbers if not the commit before. */
export function importHistory(folder, commits) {
  const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const stream = commits.map(([message, files, parents], at) =>
    [
      parents?.length === 0 ? "reset refs/heads/main\n" : "",
      `commit refs/heads/main\nmark :${at + 1}\ncommitter A <a@example.com> ${1_700_000_000 + at * 60} +0000\n`,
      data(message),
      ...(parents ?? []).map((parent, position) => `${position === 0 ? "from" : "merge"} :${parent}\n`),
      ...Object.entries(files).map(([path, text]) =>
        text === null ? `D ${path}\n` : `M 100644 inline ${path}\n${data(text)}`,
      ),
    ].join(""),
  );
  folder.git("init", "--quiet", "--initial-branch", "main");
  execFileSync("git", ["fast-import", "--quiet"], { cwd: folder.root, input: stream.join("") });
  folder.git("reset", "--quiet", "--hard");
  return folder;
}

export const history = (commits) => importHistory(scratchFolder(), commits);
