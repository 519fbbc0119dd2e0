import type { IgnoreFile, Match } from "./ignore-file.js";

export const AGENT_IGNORE = ".agentignore";

interface Layer {
  file: IgnoreFile;
  reinclusions: Reinclusion[];
}

/** A `!` line, and the folders that must be searched for it. */
interface Reinclusion {
  line: string;
  /** Whether it may match at any depth, as `!*.ts` does. */
  floats: boolean;
  /** Matches the folders that it spells out: `a/` and `a/b/` for `!a/b/**`. */
  named: IgnoreFile;
  /** Matches the folders that it reaches by wildcards alone. */
  spanned: IgnoreFile;
}

/** The `.agentignore` files in force in one folder. Unlike git's, they can reach into an excluded folder. */
export class AgentIgnore {
  static readonly NONE = new AgentIgnore([]);

  private constructor(private readonly layers: readonly Layer[]) {}

  /** Adds files that overrule those so far. */
  with(files: readonly IgnoreFile[]): AgentIgnore {
    const layers = files.map((file) => ({
      file,
      reinclusions: file.lines.filter(isReinclusion).map((line) => readReinclusion(file, line)),
    }));
    return new AgentIgnore([...this.layers, ...layers]);
  }

  /** The innermost file that matches decides. */
  match(path: string, isFolder: boolean): Match | undefined {
    return this.layers.reduceRight<Match | undefined>(
      (match, { file }) => match ?? file.match(path, isFolder),
      undefined,
    );
  }

  /** Whether a `!` line could match something below `folder`. */
  reincludesBelow(folder: string): boolean {
    return this.layers.some(({ reinclusions }) =>
      reinclusions.some(({ named, spanned }) => named.match(folder, true) ?? spanned.match(folder, true)),
    );
  }

  /** These rules without the `!` lines that do not spell `folder` out. */
  naming(folder: string): AgentIgnore {
    return this.#keeping(({ named }) => named.match(folder, true) !== undefined);
  }

  /** These rules without the `!` lines that apply anywhere and do not spell `folder` out. */
  aimedAt(folder: string): AgentIgnore {
    return this.#keeping(({ named, floats }) => !floats || named.match(folder, true) !== undefined);
  }

  /** Whether a line excludes the path, even if a later `!` line undoes that. */
  everExcludes(path: string, isFolder: boolean): boolean {
    return this.#keeping(() => false).match(path, isFolder) !== undefined;
  }

  #keeping(wanted: (reinclusion: Reinclusion) => boolean): AgentIgnore {
    const layers = this.layers.map((layer) => {
      const reinclusions = layer.reinclusions.filter(wanted);
      if (reinclusions.length === layer.reinclusions.length) return layer;
      const kept = new Set(reinclusions.map(({ line }) => line));
      // Blanked rather than removed, so that the others keep their line numbers.
      const lines = layer.file.lines.map((line) => (isReinclusion(line) && !kept.has(line) ? "" : line));
      return { file: layer.file.withLines(lines), reinclusions };
    });
    return new AgentIgnore(layers);
  }
}

/** Each folder on a line's way becomes a pattern, so the cost grows with the square of their number. */
const MAX_DEPTH = 64;

const isReinclusion = (line: string) => line.startsWith("!");

function readReinclusion(file: IgnoreFile, line: string): Reinclusion {
  const pattern = line.slice(1).trimEnd().replace(/\/$/, "");
  const parts = pattern.includes("/") ? pattern.replace(/^\//, "").split("/") : ["**", pattern];

  const named: string[] = [];
  const spanned: string[] = [];
  for (const [index, part] of parts.slice(0, MAX_DEPTH).entries()) {
    const folders = `/${parts.slice(0, index + 1).join("/")}/`;
    if (part === "**") spanned.push(`${folders}*/`);
    else if (part === "*") spanned.push(folders);
    else named.push(folders);
  }
  return { line, floats: parts[0] === "**", named: file.withLines(named), spanned: file.withLines(spanned) };
}
