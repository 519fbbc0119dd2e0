// A regular expression tries each way to share a path among a glob's wildcards and braces, one after another.
// This follows all of them at once, so its work is bounded by the glob's length times the path's.

/** From the offsets in `file` that the glob has reached, in rising order, to those that it reaches next. */
type Step = (file: string, offsets: number[]) => number[];

const TOKEN = /(?<=^|[/{,])\*\*\/|\/\*\*(?=$|[,}])|\*+|\\?[^]/g;

/** Whether a regular expression for the glob could backtrack for long. */
export function isIntricate(glob: string): boolean {
  return (glob.match(/\*+/g)?.length ?? 0) > 2 || glob.indexOf("{") !== glob.lastIndexOf("{");
}

export function intricateMatcher(glob: string): (file: string) => boolean {
  const whole = sequence(glob.match(TOKEN) ?? []);
  return (file) => whole(file, [0]).at(-1) === file.length;
}

function sequence(tokens: readonly string[]): Step {
  const steps: Step[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const options = tokens[at] === "{" ? optionsAt(tokens, at) : [];
    steps.push(options.length > 1 ? anyOf(options.map(sequence)) : stepOf(tokens[at] ?? ""));
    if (options.length > 1) at += options.flat().length + options.length;
  }
  return (file, start) =>
    steps.reduce((offsets, step) => (offsets.length > 0 ? step(file, offsets) : offsets), start);
}

/** What the commas part in the braces that open at `start`. None if they never close. */
function optionsAt(tokens: readonly string[], start: number): string[][] {
  const options: string[][] = [[]];
  let depth = 0;
  for (const token of tokens.slice(start + 1)) {
    if (token === "}" && depth === 0) return options;
    if (token === "{") depth++;
    if (token === "}") depth--;
    if (token === "," && depth === 0) options.push([]);
    else options.at(-1)?.push(token);
  }
  return [];
}

function anyOf(options: readonly Step[]): Step {
  return (file, offsets) =>
    [...new Set(options.flatMap((option) => option(file, offsets)))].sort((one, other) => one - other);
}

function stepOf(token: string): Step {
  if (token === "**/") return folders;
  if (token === "/**") return below;
  if (token.startsWith("*")) return restOfName;
  const fits = (file: string, at: number) =>
    token === "?" ? !endsName(file, at) : file[at] === token.at(-1);
  return (file, offsets) => offsets.filter((at) => fits(file, at)).map((at) => at + 1);
}

const endsName = (file: string, at: number) => at === file.length || file[at] === "/";

function folders(file: string, offsets: number[]): number[] {
  const given = new Set(offsets);
  const reached: number[] = [];
  for (let at = offsets[0] ?? Infinity; at <= file.length; at++) {
    if (given.has(at) || file[at - 1] === "/") reached.push(at);
  }
  return reached;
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
