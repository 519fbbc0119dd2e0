import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Corpus } from "../corpora/catalog.js";
import { copyCorpus, git } from "../corpora/fetch.js";
import { cached } from "../support/cache.js";
import { execute } from "../support/execute.js";
import { setUpAmk } from "../tools/amk.js";
import { toolEnvironment } from "../tools/environment.js";
import type { Answer, Verb } from "./questions.js";

export interface Answerer {
  name: string;
  /** Each gets its own copy of the corpus inside `folder`. */
  setUp(corpus: Corpus, folder: string): Promise<(verb: Verb, subject: string) => Answer>;
}

function amkWith(name: string, options: (verb: Verb) => string[]): Answerer {
  return {
    name,
    async setUp(corpus, folder) {
      const { index } = await setUpAmk(corpus, folder);
      const [kit = "", , ...place] = index.args;
      return (verb, subject) => ({
        text: execute({ ...index, args: [kit, verb, subject, ...options(verb), ...place] }),
        read: [],
      });
    },
  };
}

export const amk = amkWith("amk", () => []);
/** What it costs to leave nothing out. */
export const amkInFull = amkWith("amk, in full", (verb) => {
  if (verb === "file") return ["--full"];
  return verb === "impact" ? ["--depth", "1", "--limit", "1000"] : [];
});

const PYTHON_KIT = { name: "agent-memory-kit-cli", version: "0.6.4" };

export const pythonKit: Answerer = {
  name: `agent-memory-kit ${PYTHON_KIT.version}`,
  async setUp(corpus, folder) {
    const { name, version } = PYTHON_KIT;
    const installed = await cached(`packages/${name}-${version}`, (draft) => {
      const args = [
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--only-binary=:all:",
        "--target",
        draft,
        `${name}==${version}`,
      ];
      execute({ program: "python3", args });
    });
    const cwd = join(folder, "python-kit");
    await copyCorpus(corpus, cwd);
    const env = { ...toolEnvironment(folder), PYTHONPATH: installed };
    const run = (...args: string[]) =>
      execute({ program: "python3", args: ["-m", "agent_memory_kit", ...args], cwd, env });
    run("init", ".");
    return (verb, subject) => ({ text: run("query", verb, subject), read: [] });
  },
};

const FILES_READ = 6;

/** What an agent does with no index. `reads` is how many of the files that match it then reads whole. */
function grepAndRead(name: string, reads: number): Answerer {
  return {
    name,
    async setUp(corpus, folder) {
      const root = join(folder, "grep");
      await copyCorpus(corpus, root);
      const read = (paths: readonly string[]) =>
        paths.map((path) => ({ path, text: readFileSync(join(root, path), "utf8") }));

      return (verb, subject) => {
        if (verb === "file" && reads > 0) return { text: "", read: read([subject]) };
        const where =
          verb === "file"
            ? ["-h", "-e", patternFor(verb, subject), "--", subject]
            : ["-e", patternFor(verb, subject), "--", "*.py"];
        const text = git(root, "grep", "--line-number", "--extended-regexp", ...where);
        const paths = new Set(text.match(/^[^:\n]+\.py(?=:)/gm));
        return { text, read: read([...paths].slice(0, reads)) };
      };
    },
  };
}

function patternFor(verb: Verb, subject: string): string {
  const stem = basename(subject, ".py");
  const patterns: Record<Verb, string> = {
    def: `(class|def) ${subject}[(:]`,
    callers: `(^|[^A-Za-z0-9_])${subject}\\(`,
    file: "^ *(class|def|async def) ",
    impact: `^ *(from|import) (${subject.replace(/\.py$/, "").replaceAll("/", "\\.")}|\\.+${stem})( |$)`,
  };
  return patterns[verb];
}

export const grep = grepAndRead("grep alone", 0);
export const grepThenRead = grepAndRead("grep and read", FILES_READ);
