import type { Command } from "../support/execute.js";

/** A call from the file `from` to the definition of `name` in the file `to`. Paths start at the root. */
export interface Edge {
  from: string;
  name: string;
  to: string;
}

/** A code graph tool, set up on its own copy of a corpus. */
export interface Tool {
  root: string;
  index: Command;
  callers(symbol: string): Command;
  /** Its MCP server, over stdio. */
  server: Command;
  /** The folder that holds the index. */
  indexFolder: string;
  /** Removes all that indexing wrote. */
  reset(): void;
  /** The calls in the index. */
  edges(): Edge[];
  /** What the index covers, in words. */
  coverage(): string;
}
