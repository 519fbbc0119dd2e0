import { createHash } from "node:crypto";
import type { ServerFault } from "./faults.js";

/** A statement with more parameters inserts a batch, and is unlikely to come again as it is. */
const MAX_PARAMETERS = 24;
const MAX_STATEMENTS = 300;

/** A pooler has given another connection, which lacks the statement or has it already; or a migration has changed it. */
const UNFIT = ["26000", "42P05", "0A000"];

/** Names the statements that a connection should keep, since planning one costs the server more than running it. */
export class Statements {
  readonly #names = new Map<string, string>();
  #isOn = true;

  constructor(private readonly schema: string) {}

  nameOf(text: string, parameters: readonly unknown[]): string | undefined {
    if (!this.#isOn || parameters.length === 0 || parameters.length > MAX_PARAMETERS) return undefined;
    // From the text, so that a name means the same whichever program gave it to a pooler's connection.
    if (!this.#names.has(text) && this.#names.size < MAX_STATEMENTS)
      this.#names.set(
        text,
        `amk_${createHash("sha256").update(`${this.schema} ${text}`).digest("hex").slice(0, 32)}`,
      );
    return this.#names.get(text);
  }

  /** Stops naming statements if that is what caused `fault`, and says whether it did. */
  giveUpAfter(fault: ServerFault): boolean {
    const isCause = fault.wasNamed && UNFIT.includes(fault.state ?? "");
    if (isCause) this.#isOn = false;
    return isCause;
  }
}
