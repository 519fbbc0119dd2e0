import { scriptIndex, SHELLS, type Call } from "./script.js";

const DOWNLOADER = /^(curl|wget|fetch|https?|xh|iwr|irm|invoke-webrequest|invoke-restmethod)$/;
const INTERPRETER = /^(python[\d.]*|node|perl|ruby|php)$/;
const EVALUATOR = /^(eval|iex|invoke-expression)$/;
/** A module or code in the same word as its option, as in `-mjson.tool` or `-ne'print'`. */
const ATTACHED_PROGRAM = /^(-[mc]|-[a-z]*e|--(eval|print)=)./s;

const downloads = (calls: readonly Call[] = []) => calls.some(({ program }) => DOWNLOADER.test(program));

/** Whether the call runs, as a program, something that was downloaded. Handing it over as data is fine. */
export function runsDownload(call: Call): boolean {
  const { program, args, upstream, substituted } = call;
  if (EVALUATOR.test(program)) return downloads([...upstream, ...substituted.flat()]);

  const isShell = SHELLS.has(program);
  if (!isShell && !INTERPRETER.test(program) && program !== "source" && program !== ".") return false;
  if (isShell && scriptIndex(call) >= 0) return downloads(substituted[scriptIndex(call)]);

  // The first word that is no option names the program: a file, a module or the code itself.
  const isStdin = (argument: string) =>
    ["-", "/dev/stdin"].includes(argument) || (isShell && /^-[a-z]*s/.test(argument));
  const isOption = (argument: string, index: number) =>
    argument.startsWith("-") || /^-[a-z]*o$/.test(args[index - 1] ?? "");
  const source = args.findIndex((argument, index) => isStdin(argument) || !isOption(argument, index));
  if (source < 0)
    return downloads(upstream) && !args.some((argument) => !isShell && ATTACHED_PROGRAM.test(argument));
  return downloads(isStdin(args[source] ?? "") ? upstream : substituted[source]);
}
