import type { Ignore } from "ignore";
import { AmkError } from "../errors.js";
import { AGENT_IGNORE } from "./agent-ignore.js";

/** Longer than any path. A much longer line would not compile to a regular expression. */
const MAX_PATTERN_LENGTH = 5_000;
/** Each one multiplies the time to match a path by its depth. */
const MAX_GLOBSTARS = 3;

type NewMatcher = () => Ignore;

/** Where the patterns of an ignore file start, seen from the root. */
export interface Scope {
  /** For a file at or below the root: its folder, empty or ending in a slash. */
  prefix: string;
  /** For a file above the root: the way from its folder down to the root, ending in a slash. */
  descent: string;
}

/** What the last matching line says of a path. `rule` is `file:line:pattern`. */
export type Match = { ignored: true; rule: string } | { ignored: false };

/** One file in `.gitignore` syntax. It judges each path alone, leaving the folders above it to the walk. */
export class IgnoreFile {
  readonly #byDepth = new Map<number, Ignore>();
  readonly #rules: Ignore;

  /** Reads `path` under `folder`. `label` is how a rule's file is named to the user. */
  static async read(folder: string, path: string, scope: Scope, label = path): Promise<IgnoreFile> {
    // A git repository without `.agentignore` needs neither of these.
    const [{ default: ignore }, { readProjectText }] = await Promise.all([
      import("ignore"),
      import("../text/read-text.js"),
    ]);
    const newMatcher = () => ignore({ ignorecase: false, allowRelativePaths: true });
    const lines = readProjectText(folder, path).normalize().split("\n");
    const usable = lines.map((line) => (line.length > MAX_PATTERN_LENGTH ? "" : line));
    // To pass over a line here would show an agent what it was meant to hide.
    const costly = path.endsWith(AGENT_IGNORE) ? usable.findIndex(hasTooManyGlobstars) : -1;
    if (costly >= 0) {
      throw new AmkError(
        "invalid_settings",
        `${label}:${costly + 1} has more than ${MAX_GLOBSTARS} of "**/".`,
        {
          hint: "Write the pattern with fewer. This one could take hours to match.",
        },
      );
    }
    const cheap = usable.map((line) => (hasTooManyGlobstars(line) ? widened(line) : line));
    return new IgnoreFile(cheap, scope, label, newMatcher);
  }

  private constructor(
    readonly lines: readonly string[],
    private readonly scope: Scope,
    private readonly label: string,
    private readonly newMatcher: NewMatcher,
  ) {
    this.#rules = newMatcher().add(lines.map((pattern, index) => ({ pattern, mark: String(index + 1) })));
  }

  /** Other lines, read as if they stood in this file. */
  withLines(lines: readonly string[]): IgnoreFile {
    return new IgnoreFile(lines, this.scope, this.label, this.newMatcher);
  }

  /** `path` starts at the root, and lies below this file's folder. */
  match(path: string, isFolder: boolean): Match | undefined {
    // macOS may store an accent apart from its letter, though it was typed as one character.
    const local = (this.scope.descent + path.slice(this.scope.prefix.length)).normalize();
    const matcher = this.#matcherAt(local.split("/").length);
    const { ignored, unignored, rule } = matcher.test(isFolder ? `${local}/` : local);
    if (ignored) return { ignored, rule: `${this.label}:${rule?.mark}:${rule?.pattern}` };
    return unignored ? { ignored } : undefined;
  }

  /** Whether this file lies above the root and excludes it, or a folder on the way down to it. */
  excludesRoot(): boolean {
    return this.scope.descent !== "" && this.#rules.ignores(this.scope.descent);
  }

  /** `ignore` excludes whatever lies in an excluded folder, so every shallower folder is let back in. */
  #matcherAt(depth: number): Ignore {
    let matcher = this.#byDepth.get(depth);
    if (!matcher) {
      const shallower = Array.from({ length: depth - 1 }, (_, level) => `!/${"*/".repeat(level + 1)}`);
      matcher = this.newMatcher().add(this.#rules).add(shallower);
      this.#byDepth.set(depth, matcher);
    }
    return matcher;
  }
}

function hasTooManyGlobstars(line: string): boolean {
  return !line.startsWith("#") && line.split(/(?<=^!?|\/)\*{2,}\//).length - 1 > MAX_GLOBSTARS;
}

/** A cheap line in place of a costly one. It hides all that the original hides, and perhaps more. */
function widened(line: string): string {
  if (line.startsWith("!")) return "";
  return line.slice(0, line.indexOf("**/")) + line.slice(line.lastIndexOf("**/"));
}
