/** Sums by position, which remembers the positions it has touched so that reading and clearing it is cheap. */
export class Tally {
  readonly #sums: Float32Array;
  readonly #touched: Int32Array;
  #count = 0;

  constructor(size: number) {
    this.#sums = new Float32Array(size);
    this.#touched = new Int32Array(size);
  }

  /** How many positions have a sum. */
  get count(): number {
    return this.#count;
  }

  /** The `index`th position to have been touched. */
  position(index: number): number {
    return this.#touched[index] ?? 0;
  }

  get(position: number): number {
    return this.#sums[position] ?? 0;
  }

  /** `amount` must be above zero. */
  add(position: number, amount: number): void {
    const sum = this.#sums[position] ?? 0;
    if (sum === 0) this.#touched[this.#count++] = position;
    this.#sums[position] = sum + amount;
  }

  clear(): void {
    for (let index = 0; index < this.#count; index++) this.#sums[this.position(index)] = 0;
    this.#count = 0;
  }
}
