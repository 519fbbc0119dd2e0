import { AmkError, isError, messageOf, systemErrorCode } from "@amk/core";

/** A connection's own faults, a shutdown, too many connections, and a transaction that stood idle for too long. */
const DISCONNECTION = /^(?:08|57P0|53300|25P03)/;
/** A serialization failure, or a deadlock. */
const CONFLICT = /^40(?:001|P01)$/;
export const LOCK_TIMEOUT = "55P03";

/** What the server or the driver threw, apart from what a transaction's own work throws. It keeps only the words. */
export class ServerFault extends Error {
  /** The SQLSTATE. It is undefined when the server did not answer. */
  readonly state: string | undefined;

  constructor(
    error: unknown,
    /** Whether it came from a statement that the connection was to keep. */
    readonly wasNamed = false,
  ) {
    // The error for a host with several addresses has a code and no message.
    super(messageOf(error) || systemErrorCode(error));
    const isServers = isError(error) && "severity" in error && "code" in error;
    this.state = isServers ? String(error.code) : undefined;
  }

  get isDisconnection(): boolean {
    return this.state === undefined || DISCONNECTION.test(this.state);
  }

  get isConflict(): boolean {
    return CONFLICT.test(this.state ?? "");
  }
}

const EXPLANATIONS: [state: RegExp, code: string, what: string, hint: string][] = [
  [/^(?:55P03|57014|40)/, "store_busy", "is locked by another process", "Try again when it has finished."],
  [/^28/, "store_unreachable", "refused the login", "Check the user and the password in the URL."],
  [/^3D/, "store_unreachable", "has no such database", "Create the database, or correct the URL."],
  [
    /^42501/,
    "store_unwritable",
    "is closed to this user",
    "Grant the user CREATE on the database, or make it the owner of that schema and its tables.",
  ],
  [/^25006/, "store_unwritable", "cannot be written", "Connect to the primary server, not to a standby."],
  [/^53100/, "disk_full", "has no room", "Free some space on the server. What was stored before is intact."],
  [
    /^54000/,
    "invalid_input",
    "cannot index so long a name",
    "Keep a namespace together with a session's name, or with a key, below 2,600 bytes. Nothing was changed.",
  ],
];

export function explainFault(fault: ServerFault, store: string): AmkError {
  const [, code, what, hint] = EXPLANATIONS.find(([state]) => state.test(fault.state ?? "")) ?? [];
  const explained = (as: string, problem: string, fix: string) =>
    new AmkError(as, `The session store ${store} ${problem} (${fault.message}).`, { hint: fix });

  if (code && what && hint) return explained(code, what, hint);
  return fault.isDisconnection
    ? explained("store_unreachable", "cannot be reached", "Check the URL, and that the server is running.")
    : explained("store_unreadable", "could not be read or written", "The server's log may say more.");
}

export function unconfirmed(fault: ServerFault, store: string): AmkError {
  return new AmkError(
    "write_unconfirmed",
    `The session store ${store} did not confirm a write (${fault.message}).`,
    { hint: "All of it was stored, or none. Look for it once the server is back, before you repeat it." },
  );
}

export function damaged(store: string): AmkError {
  return new AmkError("store_damaged", `The session store ${store} lacks a table that amk made.`, {
    hint: "Restore the schema from a backup. Or drop it, and amk will start a new one.",
  });
}
