// Answers each message with the callers of that symbol. It never closes its engine.
import { openCodebaseMemory } from "../../dist/index.js";

const memory = await openCodebaseMemory({ root: process.argv[2] });
process.on("message", (symbol) => {
  void memory.callers(symbol).then(({ items }) => process.send(items.map(({ from }) => from)));
});
