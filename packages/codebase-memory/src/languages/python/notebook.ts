import { blank } from "../blank.js";
import type { Syntax } from "../description.js";
import { CELL_HEADING } from "../notebooks.js";
import { pythonSyntax } from "./syntax.js";

/** A magic that runs the statement after it. */
const RUNS_CODE = /%%?(?:time|timeit|prun|memit|debug|[lm]prun)(?: +-(?:[fm] [\w.]+|[a-z] ?\d*))* +(?=\S)/y;
/** A magic or a shell command with its continued lines, or a request for help such as `rows?`. */
const COMMAND = /(?:%%?[A-Za-z]|![^=\n])(?:.*\\\n)*.*|(?:\?{1,2} ?[\w.*]+|[\w.*]+\?{1,2}) *$/my;
/** The usual magics that IPython also takes without their `%`. */
const BARE_COMMAND = /(?:pip3?|conda|ls|ll|cd|cat|mkdir|rm|cp|mv|run|load|env|matplotlib) +[\w.~/"'$-].*/y;
const ASSIGNED = /\w[\w, ]{0,200}= *(?=[%!])/y;
/** Within a string or brackets, a `%` at the start of a line is Python's own. */
const TOKEN =
  /^# %%$|#.*|"{3}(?:\\[^]|[^\\])*?(?:"{3}|(?=\n# %%$)|$(?![^]))|'{3}(?:\\[^]|[^\\])*?(?:'{3}|(?=\n# %%$)|$(?![^]))|"(?:\\[^]|[^"\\\n])*"?|'(?:\\[^]|[^'\\\n])*'?|\\\n|[()[\]{}]|\n[ \t]*/gm;

function matchAt(pattern: RegExp, text: string, at: number): string {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0] ?? "";
}

/** Python of the same length for what IPython adds at the start of a statement. It is empty if there is nothing. */
function standIn(source: string, at: number): string {
  const assigned = matchAt(ASSIGNED, source, at);
  const start = at + assigned.length;
  const runner = matchAt(RUNS_CODE, source, start);
  if (runner) return assigned + (assigned ? "" : "0;").padEnd(runner.length);
  const command = matchAt(COMMAND, source, start) || matchAt(BARE_COMMAND, source, start);
  const isPython = /^\w+ +(?:in|is|if|and|or|not|[-/]=?) /.test(command);
  return command && !isPython ? `${assigned}0${blank(command.slice(1))}` : "";
}

function withoutMagics(source: string): string {
  let [code, depth] = ["", 0];
  const tokens = new RegExp(TOKEN);
  for (let token; (token = tokens.exec(source)?.[0]) !== undefined;) {
    if (token === CELL_HEADING) depth = 0;
    else if ("([{".includes(token)) depth++;
    else if (")]}".includes(token)) depth--;
    const python = token.startsWith("\n") && depth <= 0 ? standIn(source, tokens.lastIndex) : "";
    if (python === "") continue;
    code += source.slice(code.length, tokens.lastIndex) + python;
    tokens.lastIndex = code.length;
  }
  return code + source.slice(code.length);
}

/** Python with IPython's additions. */
export const notebookSyntax: Syntax = {
  ...pythonSyntax,
  isOtherLanguage: (source) => !source.startsWith(CELL_HEADING),
  otherLanguage: "has a kernel other than Python, or is not the JSON of a notebook in format 4",
  preprocess: withoutMagics,
  needsPreprocessing: true,
  partStart: new RegExp(`(?<=^${CELL_HEADING}\n)`, "m"),
  begin(root, build) {
    pythonSyntax.begin?.(root, build);
    build.isEntryPoint = true;
  },
};
