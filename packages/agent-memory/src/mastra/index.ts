import type { SessionMemory } from "@amk/session-memory";
import { MastraCompositeStore } from "@mastra/core/storage";
import type { Binding } from "../binding.js";
import { AmkMemoryStorage } from "./storage.js";

export { isAmkError } from "@amk/core";
export { memoryProcessor } from "./processor.js";
export { AmkMemoryStorage };

/** The `storage` of a Mastra `Memory`. To mix it with other domains, compose `AmkMemoryStorage` yourself. */
export function memoryStorage(memory: SessionMemory, options: Binding): MastraCompositeStore {
  return new MastraCompositeStore({ id: "amk", domains: { memory: new AmkMemoryStorage(memory, options) } });
}
