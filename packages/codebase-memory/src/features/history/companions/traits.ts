// The kind of each change to a file, and the declarations that it lay in, as git's hunks name them.
import { COMMENT_LINE } from "../../../model/project-text.js";

/** Only comments or blank lines changed. */
export const COSMETIC = "cosmetic";

export const PATCH_OPTIONS =
  "-r -p -U0 -w --no-renames --no-ext-diff --no-textconv --ignore-submodules --relative".split(" ");
/** A larger file is data, and git then compares none of its lines. */
export const PATCH_SETTINGS = ["-c", "core.quotePath=false", "-c", "core.bigFileThreshold=400k"];

const NAME_LENGTH = 60;

/**
 * For each modified file of a patch: its kind of change first, then each declaration, alone and with the kind of change
 * in it. A trait is `KIND`, `:DECLARATION` or `KIND:DECLARATION`.
 */
export function traitsIn(patch: string): Map<string, string[]> {
  const traits = new Map<string, string[]>();
  for (const file of patch.split(/^diff --git /m).slice(1)) {
    const [header = "", ...hunks] = file.split(/\n@@ [^@]* @@/);
    const path = /\n\+\+\+ "?b\/(.*?)["\t]*$/.exec(header)?.[1];
    if (path === undefined || header.includes("\n--- /dev/null")) continue;
    const own = new Set<string>();
    let [added, removed] = [0, 0];
    for (const hunk of hunks) {
      const [heading = "", ...lines] = hunk.split("\n");
      const code = lines.filter((line) => line.slice(1).trim() !== "" && !COMMENT_LINE.test(line.slice(1)));
      const count = (sign: string) => code.filter((line) => line.startsWith(sign)).length;
      const [more, fewer] = [count("+"), count("-")];
      [added, removed] = [added + more, removed + fewer];
      const name = declarationIn(heading);
      if (more + fewer > 0) own.add(`:${name}`).add(`${kindOf(more, fewer)}:${name}`);
    }
    traits.set(path, [added + removed === 0 ? COSMETIC : kindOf(added, removed), ...own]);
  }
  return traits;
}

function kindOf(added: number, removed: number): string {
  return added > removed ? "grown" : added < removed ? "shrunk" : "edited";
}

/** The words before the parameters, which change while the declaration stays. A method's receiver is passed over. */
function declarationIn(heading: string): string {
  const words = /[\p{L}\p{N}_$ ]+/u.exec(heading.replace(/ \([^)]*\)(?= \w)/, ""))?.[0] ?? "";
  return words.trim().slice(0, NAME_LENGTH);
}
