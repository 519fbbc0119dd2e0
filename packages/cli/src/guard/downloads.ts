import { onlyChecksSyntax, programIndex, scriptIndex, SHELLS, type Call } from "./script.js";

const DOWNLOADER = /^(curl|wget|fetch|https?|xh|iwr|irm|invoke-webrequest|invoke-restmethod)$/;
const INTERPRETER = /^(python[\d.]*|node|bun|deno|perl|ruby|php)$/;
const EVALUATOR = /^(eval|iex|invoke-expression)$/;
/** A module or code in the same word as its option, as in `-mjson.tool` or `-ne'print'`. */
const ATTACHED_PROGRAM = /^(-[mc]|-[a-z]*e|--(eval|print)=)./s;

const isWebClient = ({ program, args }: Call) => program === "new-object" && /webclient/i.test(args.join());
const downloads = (calls: readonly Call[] = []) =>
  calls.some((call) => DOWNLOADER.test(call.program) || isWebClient(call));

/** Whether the call runs, as a program, something that was downloaded. Handing it over as data is fine. */
export function runsDownload(call: Call): boolean {
  const { program, args, upstream, substituted } = call;
  if (EVALUATOR.test(program)) return downloads([...upstream, ...substituted.flat()]);

  if (onlyChecksSyntax(call)) return false;
  const isShell = SHELLS.has(program);
  if (!isShell && !INTERPRETER.test(program) && program !== "source" && program !== ".") return false;
  if (isShell && scriptIndex(call) >= 0) return downloads(substituted[scriptIndex(call)]);

  const source = programIndex(call);
  if (source >= 0) return downloads(substituted[source]);
  // What follows the name of standard input is the script's, and no option of the interpreter.
  const stdinAt = args.findIndex((argument) => ["-", "/dev/stdin"].includes(argument));
  const options = stdinAt < 0 ? args : args.slice(0, stdinAt);
  return downloads(upstream) && (isShell || !options.some((option) => ATTACHED_PROGRAM.test(option)));
}
