import type { SessionMemory } from "@amk/session-memory";
import { bind, type Binding } from "../binding.js";
import { parseCommand } from "./commands.js";
import { Files } from "./files.js";

export { isAmkError } from "@amk/core";

/** Runs one command. It resolves to the tool's result, or rejects with an `AmkError` whose message is for the model. */
export type MemoryCommandHandler = (command: unknown) => Promise<string>;

/** Fits `betaMemoryTool` of Anthropic's SDK. `execute` takes any of the commands, for other ways to call the model. */
export type MemoryHandlers = Record<
  "view" | "create" | "str_replace" | "insert" | "delete" | "rename" | "execute",
  MemoryCommandHandler
>;

/** The commands of Anthropic's memory tool, `memory_20250818`, on files that are kept as facts. */
export function memoryHandlers(memory: SessionMemory, options: Binding): MemoryHandlers {
  const files = new Files(bind(memory, options, {}));
  // A model's parallel calls may depend on one another, such as a `create` and then an `insert`.
  let last: Promise<unknown> = Promise.resolve();
  const execute: MemoryCommandHandler = (command) => {
    const run = () => files.run(parseCommand(command));
    const result = last.then(run, run);
    last = result;
    return result;
  };
  return {
    execute,
    view: execute,
    create: execute,
    str_replace: execute,
    insert: execute,
    delete: execute,
    rename: execute,
  };
}
