/** A quick 64-bit hash of a stream of numbers and text. It detects change; it does not resist forgery. */
export class Hasher {
  #low = 0x243f6a88;
  #high = 0x13198a2e;

  number(value: number): this {
    const low = Math.imul(this.#low ^ value, 0x9e3779b1);
    const high = Math.imul(this.#high + value, 0x85ebca77);
    this.#low = low ^ (low >>> 15);
    this.#high = ((high ^ (high >>> 13)) + this.#low) | 0;
    return this;
  }

  text(text: string, start = 0, end = text.length): this {
    for (let at = start; at < end; at++) this.number(text.charCodeAt(at));
    // No character is negative, so one text cannot run into the next.
    return this.number(-1);
  }

  /** 32 of the bits, unsigned. */
  get short(): number {
    return this.#high >>> 0;
  }

  get hex(): string {
    const digits = (half: number) => (half >>> 0).toString(16).padStart(8, "0");
    return digits(this.#high) + digits(this.#low);
  }
}

export function shortHash(text: string): number {
  return new Hasher().text(text).short;
}
