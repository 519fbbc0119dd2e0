import { existsSync } from "node:fs";
import { open as openOnChosenStore } from "../../session-memory/test/support.js";

export { TOKEN } from "../../session-memory/test/support.js";

/** Longer than an entry's text may be, and with white space that an entry's text would lose. */
export const PASTE = `  Why does this fail?\r\n${"\tat checkout (cart.js:7)\r\n".repeat(2_000)}`;

/** In SQLite, and again in PostgreSQL when the tests have a server. */
export const open = (path = ":memory:") => openOnChosenStore({ path });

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
