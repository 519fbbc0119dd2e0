/** Programs that run the rest of their arguments, and those of their options that take a value. */
const WRAPPERS = new Map<string, string[]>([
  ["sudo", ["-u", "-g", "-C", "-D", "-h", "-p", "--user", "--group"]],
  ["doas", ["-u"]],
  ["env", ["-u", "-C", "--unset", "--chdir"]],
  ["nice", ["-n"]],
  ["timeout", ["-s", "-k", "--signal", "--kill-after"]],
  ["xargs", ["-I", "-L", "-n", "-P", "-d", "-a"]],
  ["npx", ["-p", "--package"]],
  ["uv run", ["-p", "--python", "--with", "--project", "--directory"]],
  ["conda run", ["-n", "-p", "--name", "--prefix"]],
  ...["builtin", "command", "exec", "nohup", "setsid", "stdbuf", "time"].map(withoutOptions),
  ...["corepack", "bundle exec", "pdm run", "pipenv run", "poetry run"].map(withoutOptions),
]);

/** The command, its packages and its launcher. */
export const AMK = /(^|[\\/])amk(\.c?js)?$|^@amk\/(cli|kit)(@|$)/;

const LAUNCHERS = new Set(["node", "npm", "npx", "pnpm", "pnpx", "yarn", "bun", "bunx", "deno"]);

function withoutOptions(name: string): [string, string[]] {
  return [name, []];
}

export function programOf(word: string): string {
  if (/^\$\{?SHELL\}?$/.test(word)) return "sh";
  return word
    .replace(/^.*[\\/]/, "")
    .toLowerCase()
    .replace(/\.(exe|cmd)$/, "");
}

/** Where each program starts in `words`: any wrappers, and last the one that is really run. */
export function programStarts(words: readonly string[], start = 0): number[] {
  const program = programOf(words[start] ?? "");
  const second = words[start + 1] ?? "";
  const handedOn = commandOfAmk(words, start);
  if (handedOn !== undefined) return [start, ...programStarts(words, handedOn)];

  const valued = WRAPPERS.get(program) ?? WRAPPERS.get(`${program} ${second}`);
  // `command -v` only looks a program up.
  if (!valued || (program === "command" && /^-v$/i.test(second))) return [start];

  const isValued = (letter: string) => valued.includes(`-${letter}`);
  // In `-Eu` the value is the next word, and in `-uroot` it is not.
  const takesValue = (word = "") =>
    valued.includes(word) ||
    (/^-[a-z]+$/i.test(word) && word.split("").findIndex(isValued) === word.length - 1);
  let next = start + (WRAPPERS.has(program) ? 1 : 2);
  // Options, variables and durations.
  while (/^(-|\w+=|[\d.]+[smhd]?$)/.test(words[next] ?? "")) next += takesValue(words[next]) ? 2 : 1;
  return [start, ...programStarts(words, next)];
}

/** `amk spec verify … -- COMMAND` runs what follows the dashes, however amk itself was started, and nothing else. */
function commandOfAmk(words: readonly string[], start: number): number | undefined {
  const isAmk = (word = "") => programOf(word) === "amk" || AMK.test(word);
  const program = programOf(words[start] ?? "");
  if (!isAmk(words[start]) && !LAUNCHERS.has(program)) return undefined;

  let at = words.findIndex((word, index) => index >= start && isAmk(word));
  for (const word of ["spec", "verify", "--"]) at = at < 0 ? at : words.indexOf(word, at + 1);
  if (at < 0) return undefined;
  // `npm exec` and `npm run` keep the first pair of dashes for themselves.
  const isForNpm = program === "npm" && words.indexOf("--", start) === at;
  return Math.max(at, isForNpm ? words.indexOf("--", at + 1) : at) + 1;
}
