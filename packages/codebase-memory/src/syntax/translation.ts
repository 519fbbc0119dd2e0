/** Code that is written for a file of markup, and that knows where each of its parts came from. */
export class Translation {
  code = "";
  /** For each character of the code, its offset in the file. That of added text is negated bitwise. */
  readonly origins: number[] = [];
  #reached = 0;

  constructor(readonly original: string) {}

  copy(start: number, end: number): this {
    this.code += this.original.slice(start, end);
    for (let at = start; at < Math.min(end, this.original.length); at++) this.origins.push(at);
    this.#reached = Math.max(start, end - 1);
    return this;
  }

  /** Adds text that the file does not have. A symbol in it is placed at `near`, and a name in it is no use. */
  add(text: string, near = this.#reached): this {
    this.code += text;
    for (let left = text.length; left > 0; left--) this.origins.push(~near);
    return this;
  }

  append(other: Translation): this {
    this.code += other.code;
    for (const origin of other.origins) this.origins.push(origin);
    return this;
  }
}
