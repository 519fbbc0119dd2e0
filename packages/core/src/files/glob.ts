// A regular expression for a glob with several wildcards can backtrack for minutes, and a repository supplies the globs.
// This matcher tracks every possible position at once, so its work grows only in proportion to the glob's length.

/** Takes the offsets in `file` that the glob has reached, in rising order, and returns those that it reaches next. */
type Step = (file: string, offsets: number[]) => number[];

const TOKEN =
  /(?<=^|[/{,])\*\*\/|\/\*\*(?=$|[,}])|(?<=^|[/{,])\*\*(?=$|[,}])|[?*+@!]\([^()]*\)|\([^()|]*\|[^()]*\)|\*|\[[!^]?(?:\\.|[^\]\\/])+\]|[^*?+@!([{},\\/]+|\\?[^]/g;

/** An extglob such as `+(a|b)`. It cannot hold another one, so repetition is never nested. */
const EXTGLOB = /^([?*+@!]?)\((.*)\)$/s;
const CLASS = /^\[([!^]?)(.+)\]$/s;

/** Compiles a glob with `*`, `**`, `?`, `[a-z]`, `{a,b}`, extglobs and backslash escapes. Wildcards match a leading dot too. */
export function globMatcher(glob: string): (file: string) => boolean {
  const whole = sequence(glob.match(TOKEN) ?? []);
  // Comparing the literal ends first rejects most paths cheaply.
  const start = glob.replace(/\/?[*?+@!([{\\][^]*/, "");
  const end = glob.split(/[*?)\]}\\/]/).at(-1) ?? "";
  return (file) => file.startsWith(start) && file.endsWith(end) && whole(file, [0]).at(-1) === file.length;
}

function sequence(tokens: readonly string[]): Step {
  const steps: Step[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const alternatives = tokens[at] === "{" ? alternativesAt(tokens, at) : [];
    steps.push(alternatives.length > 1 ? anyOf(alternatives.map(sequence)) : stepOf(tokens[at] ?? ""));
    if (alternatives.length > 1) at += alternatives.flat().length + alternatives.length;
  }
  return (file, start) =>
    steps.reduce((offsets, step) => (offsets.length > 0 ? step(file, offsets) : offsets), start);
}

/** The comma-separated alternatives of the brace group at `start`. There are none if it never closes. */
function alternativesAt(tokens: readonly string[], start: number): string[][] {
  const alternatives: string[][] = [[]];
  let depth = 0;
  for (const token of tokens.slice(start + 1)) {
    if (token === "}" && depth === 0) return alternatives;
    if (token === "{") depth++;
    if (token === "}") depth--;
    if (token === "," && depth === 0) alternatives.push([]);
    else alternatives.at(-1)?.push(token);
  }
  return [];
}

function anyOf(alternatives: readonly Step[]): Step {
  return (file, offsets) => union(alternatives.map((alternative) => alternative(file, offsets)));
}

function union(lists: readonly number[][]): number[] {
  const [first = [], ...rest] = lists.filter((list) => list.length > 0);
  return rest.length === 0 ? first : [...new Set(first.concat(...rest))].sort((one, other) => one - other);
}

function extglob(operator: string, alternatives: string): Step {
  const once = anyOf(alternatives.split("|").map((glob) => sequence(glob.match(TOKEN) ?? [])));
  const repeated: Step = (file, offsets) => {
    const reached = new Set(once(file, offsets));
    for (const at of reached) for (const next of once(file, [at])) reached.add(next);
    return [...reached].sort((one, other) => one - other);
  };
  const except = (file: string, start: number) => {
    const matched = new Set(once(file, [start]));
    return restOfName(file, [start]).filter((at) => !matched.has(at));
  };
  const step = operator === "+" || operator === "*" ? repeated : once;
  if (operator === "!") return (file, offsets) => union(offsets.map((start) => except(file, start)));
  return operator === "?" || operator === "*"
    ? (file, offsets) => union([offsets, step(file, offsets)])
    : step;
}

function stepOf(token: string): Step {
  const [, operator = "", alternatives] = EXTGLOB.exec(token) ?? [];
  if (alternatives !== undefined) return extglob(operator, alternatives);
  if (token === "**/") return folders;
  if (token === "/**") return below;
  if (token === "**") return (file, offsets) => restOfName(file, folders(file, offsets));
  if (token.startsWith("*")) return restOfName;
  if (token !== "?" && !CLASS.test(token)) {
    const text = token.replace(/^\\(?=.)/s, "");
    return (file, offsets) => offsets.filter((at) => file.startsWith(text, at)).map((at) => at + text.length);
  }
  const accepts = characterTest(token);
  return (file, offsets) => offsets.filter((at) => accepts(file.charAt(at))).map((at) => at + 1);
}

/** Tests one character for a class such as `[a-z]`, or for `?`. The character is empty at the end of the path. */
function characterTest(token: string): (character: string) => boolean {
  const [, negation, members] = CLASS.exec(token) ?? [];
  const ranges = [...(members ?? "").matchAll(/\\?(.)(?:-\\?(.))?/gs)];
  const isListed = (character: string) =>
    ranges.some(([, from = "", to = from]) => from <= character && character <= to);
  return (character) => character !== "" && character !== "/" && isListed(character) === (negation === "");
}

const endsName = (file: string, at: number) => at === file.length || file[at] === "/";

function folders(file: string, offsets: number[]): number[] {
  const reached = offsets.slice(0, 1);
  for (let at = file.indexOf("/", offsets[0]); at >= 0; at = file.indexOf("/", at + 1)) reached.push(at + 1);
  return offsets.length > 1 ? union([offsets, reached]) : reached;
}

function below(file: string, offsets: number[]): number[] {
  const reached: number[] = [];
  for (let at = offsets.find((each) => endsName(file, each)) ?? Infinity; at <= file.length; at++) {
    if (endsName(file, at)) reached.push(at);
  }
  return reached;
}

function restOfName(file: string, offsets: number[]): number[] {
  const reached: number[] = [];
  for (let at of offsets) {
    if (at <= (reached.at(-1) ?? -1)) continue;
    while (!endsName(file, at)) reached.push(at++);
    reached.push(at);
  }
  return reached;
}
