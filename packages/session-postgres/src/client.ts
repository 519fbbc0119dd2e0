import type { PostgresValue } from "@amk/core";
import { ServerFault } from "./faults.js";
import { ignoreEvent, type Answer, type Pool, type PoolClient } from "./pool.js";

/** int8, int2, int4, float4, float8 and numeric. */
const NUMBER_TYPES = new Set([20, 21, 23, 700, 701, 1700]);
const BYTEA_TYPE = 17;

/** Given with each query, since a program may have told `pg` to parse its own results in another way. */
const types = {
  getTypeParser(type: number): (text: string) => unknown {
    if (type === BYTEA_TYPE) return (text) => Buffer.from(text.slice("\\x".length), "hex");
    return NUMBER_TYPES.has(type) ? Number : String;
  },
};

/** One connection, out of its pool. Whatever goes wrong on it is thrown as a `ServerFault`. */
export class Client {
  readonly #client: PoolClient;
  /** A network that drops packets in silence reports no error, so an answer is awaited only for this long. */
  readonly #answerWaitMs: number;
  #isBroken = false;

  private constructor(client: PoolClient, answerWaitMs: number) {
    this.#client = client;
    this.#answerWaitMs = answerWaitMs;
    client.on("error", ignoreEvent);
  }

  static async from(pool: Pool, waitMs: number, answerWaitMs: number): Promise<Client> {
    // `pg` throws at once for some faults in a URL.
    const connecting = Promise.resolve().then(() => pool.connect());
    try {
      return new Client(await within(waitMs, connecting), answerWaitMs);
    } catch (error) {
      connecting.then((late) => late.release(), ignoreEvent);
      throw new ServerFault(error);
    }
  }

  /** Without parameters, `text` may be several statements. The answer is that of the last. */
  async query<Row>(
    text: string,
    parameters: readonly PostgresValue[] = [],
    name?: string,
  ): Promise<Answer<Row>> {
    try {
      const config = { text, values: parameters.map(withoutNul), name, types };
      const answers = [await within(this.#answerWaitMs, this.#client.query(config))].flat();
      return answers.at(-1) ?? { command: "", rowCount: 0, rows: [] };
    } catch (error) {
      const fault = new ServerFault(error, name !== undefined);
      this.#isBroken ||= fault.isDisconnection;
      throw fault;
    }
  }

  async rollBack(): Promise<void> {
    if (!this.#isBroken) await this.query("ROLLBACK").catch(() => (this.#isBroken = true));
  }

  release(): void {
    this.#client.release(this.#isBroken);
    if (!this.#isBroken) this.#client.off("error", ignoreEvent);
  }
}

/** PostgreSQL's text cannot hold a NUL. No stored text has one, but what is looked for may. */
function withoutNul(value: PostgresValue): unknown {
  if (Array.isArray(value)) return value.map(withoutNul);
  return typeof value === "string" ? value.replaceAll("\0", "\ufffd") : value;
}

function within<Result>(milliseconds: number, work: Promise<Result>): Promise<Result> {
  if (milliseconds === Infinity) return work;
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`no answer in ${milliseconds / 1000} s`)), milliseconds);
    work.finally(() => clearTimeout(timer)).then(resolve, reject);
  });
}
