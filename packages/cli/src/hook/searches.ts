import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { projectPath } from "@amk/core/project";
import type { Call } from "../guard/script.js";
import type { Report } from "../hosts/adapter.js";
import type { Search } from "../hosts/tool-call.js";

const PROGRAMS = new Set(["ack", "ag", "egrep", "fgrep", "grep", "rg", "ugrep"]);
const MAX_NAMES = 3;

/** The options whose value is the next word. */
const TAKES_VALUE =
  /^(-[a-zA-Z]*[ABCMTdefgjmt]|--(regexp|file|glob|iglob|type(-not)?|(include|exclude)(-dir)?|max-(count|depth|columns)|(after-|before-)?context|sort))$/;
/** With these, the words after the options are not what is sought. */
const SEEKS_OTHERWISE = /^(-[a-zA-Z]*[vfL][a-zA-Z]*|--(invert-match|file|files|files-without-match))$/;

/** The syntax of a pattern that leaves the name in it as it is: boundaries, anchors, spaces and an opening bracket. */
const PADDING = /\\[b<>]|\\s[*+?]?| [*+]|^\^|\$$/g;
const NAME =
  /^(?:(?:export|async|class|const|def|enum|fn|func|function|interface|let|new|struct|trait|type|var) +)*(?:\.|<|->|::)?([A-Za-z_]\w{2,99}(?:\.[A-Za-z_]\w{0,99})?) *[(=:]?$/;

/** The identifiers that the agent has just searched the project for, with the host's tool or in the shell. */
export async function namesSought(report: Report, cwd: string, root: string): Promise<string[]> {
  const searches =
    report.type === "after-search"
      ? [report.search]
      : report.type === "after-tool" && report.call.kind === "shell"
        ? await searchesIn(report.call.command, resolve(cwd, report.call.folder ?? "."))
        : [];
  const names = searches
    .filter(({ paths }) => (paths.length > 0 ? paths : ["."]).some((path) => isIn(root, resolve(cwd, path))))
    .flatMap(({ patterns }) => patterns.flatMap(namesIn));
  return [...new Set(names)].slice(0, MAX_NAMES);
}

/** A dependency's code is not in the graph, so its names may mean something else. */
function isIn(root: string, path: string): boolean {
  const real = existsSync(path) ? realpathSync.native(path) : path;
  const inside = real === root ? "" : projectPath(root, real);
  return inside !== undefined && !/(^|\/)(node_modules|site-packages)(\/|$)/.test(inside);
}

function namesIn(pattern: string): string[] {
  if (pattern.length > 1_000) return [];
  const bare = pattern.replace(/^(?:\\b)?\((?:\?:)?([^()]*)\)(?:\\b|\\\()?$/, "$1");
  return bare.split(/\\?\|/).flatMap((alternative) => {
    const literal = alternative.replace(PADDING, " ").replace(/\\([.(])/g, "$1");
    return NAME.exec(literal.trim())?.[1] ?? [];
  });
}

async function searchesIn(command: string, cwd: string): Promise<Search[]> {
  const { readScript } = await import("../guard/script.js");
  const searches: Search[] = [];
  let folder = cwd;
  for (const call of readScript(command)) {
    if (call.program === "cd") folder = resolve(folder, call.args[0] ?? ".");
    const search = searchOf(call);
    const paths = search?.paths.length ? search.paths : ["."];
    if (search) searches.push({ ...search, paths: paths.map((path) => resolve(folder, path)) });
  }
  return searches;
}

function searchOf({ program, args, upstream, spellings, input }: Call): Search | undefined {
  const isGitGrep = program === "git" && args.find((word) => !word.startsWith("-")) === "grep";
  if (!isGitGrep && !PROGRAMS.has(program)) return undefined;
  const words = isGitGrep ? args.slice(args.indexOf("grep") + 1) : args;
  if (words.some((word) => SEEKS_OTHERWISE.test(word))) return undefined;

  const patterns: string[] = [];
  const operands: string[] = [];
  for (const [at, word] of words.entries()) {
    const before = words[at - 1] ?? "";
    if (/^(-[a-zA-Z]*e|--regexp)$/.test(before)) patterns.push(word);
    else if (word.startsWith("--regexp=")) patterns.push(word.slice("--regexp=".length));
    else if (!word.startsWith("-") && !TAKES_VALUE.test(before)) operands.push(word);
  }
  if (patterns.length === 0) patterns.push(...operands.splice(0, 1));
  // Without files, it filters another program's output. `xargs` turns that output into files.
  const isFilter = (upstream.length > 0 || input !== "") && spellings[0]?.[0] !== "xargs";
  // A path that the shell would expand may lead anywhere.
  const paths = operands.filter((path) => !/^[~$]/.test(path));
  return paths.length === 0 && (isFilter || operands.length > 0) ? undefined : { patterns, paths };
}
