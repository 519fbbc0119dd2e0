// Makes true claims of a real instruction file false, in place, so that the wording around each is its author's.
// It finds them with patterns of its own, and not with amk's.

export const KINDS = ["task", "version", "manager", "variable", "path", "symbol"] as const;
export type Kind = (typeof KINDS)[number];

export interface Project {
  files: readonly string[];
  /** Whether any code has this word. */
  spells(word: string): boolean;
}

export interface Planted {
  text: string;
  /** The kind of claim on each changed line. */
  lines: Map<number, Kind>;
}

const MAX_PER_FILE = 5;
const PRODUCTS =
  "Next\\.js|React|Vue|Nuxt|TypeScript|Tailwind(?: CSS)?|Vite|Rails|Spring Boot|Node(?:\\.js)?|Java|Python|Go|Express|Prisma|Electron";

interface Mutation {
  pattern: RegExp;
  /** The match made false, or `undefined` if it is not known to be true. */
  falsify(match: string, project: Project): string | undefined;
}

const MUTATIONS: Record<Kind, Mutation> = {
  task: {
    pattern:
      /(?<=(?:^|`)\s*(?:(?:npm|pnpm|yarn|bun) run|pnpm|make|just|task) )(?!run|install|add|exec|dlx|i\b)[a-z][\w:-]+/,
    falsify: (name) => `${name}-each`,
  },
  version: {
    pattern: new RegExp(`(?<=\\b(?:${PRODUCTS})\\W{1,4}v?)\\d+(?:\\.\\d+)?(?![\\d+]|\\.\\d\\+)`),
    falsify(version) {
      const [major = 0, minor] = version.split(".").map(Number);
      return major <= 3 && minor !== undefined && minor > 3 ? `${major}.${minor - 3}` : `${major - 1}`;
    },
  },
  manager: {
    pattern: /(?<=^|`)(?:pnpm|npm|bun|uv)(?= (?:install|ci|sync)\s*(?:$|`|#))/,
    falsify: (tool) => (tool === "uv" ? "poetry" : "yarn"),
  },
  variable: {
    pattern: /(?<=^|`)[A-Z]+(?:_[A-Z]+)+(?=[`=])/,
    falsify: (name, project) => (project.spells(name) ? `${name}_LEVEL` : undefined),
  },
  path: {
    pattern: /(?<=`)[\w.-]+(?:\/[\w.-]+)+\.\w+(?=`)/,
    falsify: (path, { files }) =>
      files.some((file) => file.endsWith(path)) ? path.replace(/(?=\.\w+$)/, "-base") : undefined,
  },
  symbol: {
    pattern: /(?<=`)[A-Za-z][a-z]+(?:[A-Z][a-z]+)+(?=(?:\(\))?`)/,
    falsify: (name, project) =>
      project.spells(name) ? name.replace(/(?<=[a-z])(?=[A-Z])/, "Shared") : undefined,
  },
};

/** Changes at most one claim on a line. */
export function plant(document: string, project: Project): Planted {
  const lines = new Map<number, Kind>();
  const text = document.split("\n").map((line, index) => {
    for (const kind of KINDS) {
      // amk reports a wrong package manager once in a file.
      const limit = kind === "manager" ? 1 : MAX_PER_FILE;
      if ([...lines.values()].filter((each) => each === kind).length >= limit) continue;
      const changed = line.replace(
        MUTATIONS[kind].pattern,
        (match) => MUTATIONS[kind].falsify(match, project) ?? match,
      );
      if (changed === line) continue;
      lines.set(index + 1, kind);
      return changed;
    }
    return line;
  });
  return { text: text.join("\n"), lines };
}
