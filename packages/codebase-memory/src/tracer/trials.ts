import type { Closure } from "./values.js";

/** The functions that wait to be tried. Methods go last, when other functions have made and filled their objects. */
export class Trials<Details> {
  readonly #queues: { items: (Details & { closure: Closure })[]; next: number }[] = [
    { items: [], next: 0 },
    { items: [], next: 0 },
  ];

  add(item: Details & { closure: Closure }): void {
    const { scope, code } = item.closure;
    const isMethod = scope.kind === "class" || code.receiver?.type !== undefined;
    this.#queues[Number(isMethod)]?.items.push(item);
  }

  next(): (Details & { closure: Closure }) | undefined {
    const queue = this.#queues.find(({ items, next }) => next < items.length);
    return queue?.items[queue.next++];
  }
}
