// Most commits to a file leave a given symbol's text alone, and finding that text again saves a parse.
import { COMMENT_LINE } from "../../../model/project-text.js";
import { indentOf } from "./excerpt.js";
import { hasSameGrammar, linesOf, type Sighting } from "./subject.js";
import type { Part, Version } from "./versions.js";

/** The nearest line of code on one side, and whether a blank line lies between. */
interface Neighbour {
  line: string;
  isApart: boolean;
}

interface Occurrence {
  at: number;
  above: Neighbour;
  below: Neighbour;
}

export class Verbatim {
  readonly #part: Part;
  readonly #version: Version;
  readonly #text: string;
  readonly #own: Occurrence | undefined;
  /** Where its file repeats the text, only the neighbours tell the copies apart. */
  readonly #isRepeated: boolean;

  constructor(sighting: Sighting) {
    this.#part = sighting.part;
    this.#version = sighting.version;
    this.#text = `\n${linesOf(sighting).join("\n")}\n`;
    const text = padded(sighting.version);
    const all = this.#occurrencesIn(text);
    const own = all.find(({ at }) => lineAt(text, at) === sighting.part.startLine);
    this.#isRepeated = all.length > 1;
    this.#own = own && all.filter((each) => hasSameNeighbours(each, own)).length === 1 ? own : undefined;
  }

  /** The same symbol, if `version` has its text with nothing beside it that could be a part of it. */
  findIn(version: Version): Sighting | undefined {
    const own = hasSameGrammar(version, this.#version) ? this.#own : undefined;
    // A constant without a value takes its meaning from those above it.
    if (!own || (this.#part.kind === "constant" && !/[=:]/.test(this.#text))) return undefined;
    const text = padded(version);
    const all = this.#occurrencesIn(text);
    const [found, ...others] = all.filter((each) =>
      this.#isRepeated || all.length > 1 ? hasSameNeighbours(each, own) : this.#standsAlone(each, own),
    );
    if (!found || others.length > 0) return undefined;
    const startLine = lineAt(text, found.at);
    const endLine = startLine + this.#part.endLine - this.#part.startLine;
    return { version, part: { ...this.#part, startLine, endLine } };
  }

  #standsAlone({ above, below }: Occurrence, own: Occurrence): boolean {
    const isOther = ({ line, isApart }: Neighbour) => isApart && !line.includes(this.#part.name);
    return (
      (above.line === own.above.line || isOther(above)) &&
      (below.line === own.below.line ||
        (isOther(below) && indentOf(below.line) <= indentOf(this.#text.slice(1))))
    );
  }

  #occurrencesIn(text: string): Occurrence[] {
    const found: Occurrence[] = [];
    for (let at = text.indexOf(this.#text); at >= 0; at = text.indexOf(this.#text, at + 1)) {
      const end = at + this.#text.length - 1;
      found.push({ at, above: neighbour(text, at, -1), below: neighbour(text, end, 1) });
    }
    return found;
  }
}

const padded = ({ text }: Version) => `\n${text}\n`;

function hasSameNeighbours(one: Occurrence, other: Occurrence): boolean {
  return one.above.line === other.above.line && one.below.line === other.below.line;
}

/** `from` is the place of a line break. */
function neighbour(text: string, from: number, direction: 1 | -1): Neighbour {
  let isApart = false;
  for (let at = from; direction > 0 ? at < text.length - 1 : at > 0;) {
    const next = direction > 0 ? text.indexOf("\n", at + 1) : text.lastIndexOf("\n", at - 1);
    const line = text.slice(Math.min(at, next) + 1, Math.max(at, next));
    if (line.trim() === "") isApart = true;
    else if (!COMMENT_LINE.test(line)) return { line, isApart };
    at = next;
  }
  return { line: "", isApart: true };
}

/** The number of the line that follows the line break at `offset` of a padded text. */
function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = 0; at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}
