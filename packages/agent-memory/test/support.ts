import { existsSync } from "node:fs";
import { openSessionMemory } from "@amk/session-memory";
import { onTestFinished } from "vitest";

// Put together here, so that no scanner takes this file for a leak.
export const TOKEN = ["ghp", "a1B2c3D4e5F6g7H8i9J0".repeat(2)].join("_");
/** Longer than an entry's text may be, and with white space that an entry's text would lose. */
export const PASTE = `  Why does this fail?\r\n${"\tat checkout (cart.js:7)\r\n".repeat(2_000)}`;

export async function open(path = ":memory:") {
  const memory = await openSessionMemory({ path });
  onTestFinished(() => memory.close());
  return memory;
}

/** Whether to skip the tests that need one of the large frameworks. Says why, if so. */
export function lacks(framework: string, node = 22): boolean {
  const skip = (cause: string) => {
    process.stderr.write(`Skipped the tests with ${framework}, ${cause}.\n`);
    return true;
  };
  if (Number.parseInt(process.versions.node) < node) return skip(`which needs Node ${node}`);
  if (!process.env.AMK_TEST_SLOW && !process.env.AMK_TEST_THOROUGH)
    return skip("which is large. Set AMK_TEST_SLOW=1");
  if (existsSync(new URL("../frameworks/node_modules", import.meta.url))) return false;
  throw new Error('The large frameworks are not installed. Run the tests with "npm test".');
}
