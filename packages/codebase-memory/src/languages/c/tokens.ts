import { blank } from "../blank.js";

export interface Token {
  text: string;
  start: number;
}

const TOKEN =
  /\/\/(?:\\\r?\n|.)*|\/\*[^]*?(?:\*\/|$(?![^]))|#(?<=^[ \t]*#)(?:\\\r?\n|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|.)*|R"(\w*)\([^]*?\)\1"|"(?:\\[^]|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\d[\w']*|[\w$\u0080-\uffff]+|::|->|\S/gm;

/** Splits code into tokens and leaves out the comments. A whole directive is one token. */
export function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  for (const { 0: text, index: start } of source.matchAll(TOKEN)) {
    if (!text.startsWith("//") && !text.startsWith("/*")) tokens.push({ text, start });
  }
  return tokens;
}

/** Collects edits that do not change the length of the text. */
export class SourceEditor {
  readonly #edits = new Map<number, string>();

  constructor(private readonly source: string) {}

  blank(tokens: readonly Token[]): void {
    for (const { text, start } of tokens) this.#edits.set(start, blank(text));
  }

  replace({ text, start }: Token, replacement: string): void {
    this.#edits.set(start, replacement.padEnd(text.length));
  }

  /** Puts a semicolon in place of the white space after the tokens, unless a directive needs that line break. */
  endStatement(tokens: readonly Token[]): void {
    const last = tokens.at(-1);
    const end = last ? last.start + last.text.length : -1;
    if (/^(?:[ \t\r]|\n(?!\s*#))/.test(this.source.slice(end, end + 80))) this.#edits.set(end, ";");
  }

  toString(): string {
    let text = "";
    for (const [start, edit] of [...this.#edits].sort(([a], [b]) => a - b))
      text += this.source.slice(text.length, start) + edit;
    return text + this.source.slice(text.length);
  }
}
