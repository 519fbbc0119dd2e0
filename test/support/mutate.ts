/** A whole number below `bound`. */
export type Random = (bound: number) => number;

export function seeded(seed: number): Random {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

export const pick = <Item>(random: Random, items: readonly Item[]) => items[random(items.length)];

const CHARACTERS = Array.from("\"'`\\/#*?|&;:,.-=<>()[]{}$%@!^~ \t\n\r\0\x1b\ufeff\u2028\u202e\u0301é字😀");
const SEQUENCES = "\r\n \ud83d ---\n ```\n <!-- --> /* // ../ ${ $( $& %E0 &a *a".split(" ");
const MARKS = [...CHARACTERS, ...SEQUENCES];
const NAMES = ["", "__proto__", "constructor", "toString", "null", "true", "İ", "..", "*", "[]", "{}"];
const NUMBERS = "0 -1 1.5 1e999 4294967296 99999999999999999999 0000-00-00 2026-02-31 9999-12-31".split(" ");
const WORDS = [...NAMES, ...NUMBERS];
const VALUES = [null, true, 0, -1, 1.5, 2 ** 53, 1e308, [], [null], [[]], {}, { toString: 1 }, ...WORDS];

function spanOf(random: Random, text: string, longest: number) {
  const start = random(text.length + 1);
  const end = start + 1 + random(longest);
  return [text.slice(0, start), text.slice(start, end), text.slice(end)];
}

function replaceOne(random: Random, text: string, pattern: RegExp, change: (found: string) => string) {
  const match = pick(random, [...text.matchAll(pattern)]);
  return match
    ? text.slice(0, match.index) + change(match[0]) + text.slice(match.index + match[0].length)
    : text;
}

/** Replaces or drops one value, at any depth. */
function alterValue(random: Random, value: unknown): unknown {
  const keys = typeof value === "object" && value !== null ? Object.keys(value) : [];
  if (typeof value === "string" && random(2) === 0) return mutate(random, value);
  if (keys.length === 0 || random(8) === 0) return pick(random, [undefined, ...VALUES]);
  const key = pick(random, keys);
  const altered = alterValue(random, value[key]);
  return Array.isArray(value) ? value.with(Number(key), altered) : { ...value, [key]: altered };
}

/** Most changes to the text of JSON only break its syntax, so this one goes inside. */
function alterJson(random: Random, text: string) {
  return replaceOne(random, text, /^\{.*\}$/gm, (line) => {
    try {
      return JSON.stringify(alterValue(random, JSON.parse(line))) ?? "";
    } catch {
      return line;
    }
  });
}

function alterText(random: Random, text: string): string {
  const [before, span, after] = spanOf(random, text, pick(random, [1, 3, 12, 80]));
  const changes = [
    () => before + after,
    () => before + pick(random, MARKS) + span + after,
    () => before + pick(random, MARKS) + after,
    () => before + spanOf(random, text, 80)[1] + span + after,
    () => replaceOne(random, text, /\w+/g, () => pick(random, WORDS)),
    () => replaceOne(random, text, /\d+|(?<=[:=] ).*/g, () => pick(random, WORDS)),
    () => replaceOne(random, text, /.*\n/g, (line) => line.repeat(2 * random(2))),
    // Long runs find deep recursion, and patterns that backtrack.
    () => before + pick(random, [span.slice(0, 4), pick(random, MARKS)]).repeat(3_000) + span + after,
    () => (random(3) > 0 ? before : Array.from({ length: random(60) }, () => pick(random, MARKS)).join("")),
  ];
  return pick(random, changes)();
}

/** `text` with one to three changes, from a slip of the hand to junk. */
export function mutate(random: Random, text: string): string {
  let changed = text;
  for (let left = pick(random, [1, 1, 2, 3]); left > 0; left--) {
    const isJson = /^\{".*\}$/m.test(changed) && random(5) > 0;
    changed = isJson ? alterJson(random, changed) : alterText(random, changed);
  }
  return changed;
}
