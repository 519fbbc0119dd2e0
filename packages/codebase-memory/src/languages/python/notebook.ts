import type { Syntax } from "../description.js";
import { CELL_HEADING } from "../notebooks.js";
import { pythonSyntax } from "./syntax.js";

/** A magic that runs the statement after it. */
const RUNS_CODE = /%(?:time|timeit|prun|memit|debug)(?: +-[a-z] ?\d*)* +(?=\S)(?<=(^[ \t]*|= *)%.*)/gm;
/** A magic or a shell command with its continued lines, which may be the value of an assignment. */
const COMMAND = /(?:%%?[A-Za-z]|![^=\n])(?<=^[ \t]*(?:[\w, ]+= *)?[%!]+.)(?:.*\\\n)*.*/gm;
/** `rows?` and `?rows` ask for help. */
const HELP = /^\?{1,2}[\w.]+$|^[\w.]+\?{1,2}$/gm;

const asValue = (text: string) => "0".padEnd(text.length);

/** Python with IPython's additions. */
export const notebookSyntax: Syntax = {
  ...pythonSyntax,
  isOtherLanguage: (source) => !source.startsWith(CELL_HEADING),
  otherLanguage: "has a kernel other than Python, or is not the JSON of a notebook in format 4",
  preprocess: (source) =>
    source
      .replace(RUNS_CODE, (magic, before: string) => (before.includes("=") ? "" : "0;").padEnd(magic.length))
      .replace(COMMAND, asValue)
      .replace(HELP, asValue),
  begin(root, build) {
    pythonSyntax.begin?.(root, build);
    build.isEntryPoint = true;
  },
};
