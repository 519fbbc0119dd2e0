import type { ModelRequest } from "./model/request.js";
import type { Exchange } from "./model/server.js";

/** One run of a host, as the model saw it. */
export class Conversation {
  constructor(
    readonly exchanges: Exchange[],
    /** `null` if the host had to be stopped. */
    readonly status: number | null,
    readonly output: string,
  ) {}

  /** The first request that offered tools. */
  get first(): ModelRequest {
    return this.#found(
      this.exchanges.find(({ request }) => request.tools.length > 0),
      "no first request",
    );
  }

  /** The request that the named step answered. */
  before(name: string): ModelRequest {
    return this.#found(this.exchanges[this.#indexOf(name)], `no request for "${name}"`);
  }

  /** The same agent's next request, which holds the result of the named step. */
  after(name: string): ModelRequest {
    const [own, ...later] = this.exchanges.slice(this.#indexOf(name));
    return this.#found(
      later.find(({ script }) => script === own.script),
      `no request after "${name}"`,
    );
  }

  /** How many more times the model reads `words` after the named step than before it. */
  added(name: string, words: string): number {
    return this.after(name).count(words) - this.before(name).count(words);
  }

  #indexOf(name: string): number {
    const index = this.exchanges.findIndex(({ step }) => step?.name === name);
    return index < 0 ? this.exchanges.length : index;
  }

  #found(exchange: Exchange | undefined, lack: string): ModelRequest {
    if (exchange) return exchange.request;
    throw new Error(`The host sent ${lack}. It exited with ${this.status}:\n${this.output.slice(-1_000)}`);
  }
}
