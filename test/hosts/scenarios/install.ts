import { expect } from "vitest";
import { CONTRACT, init, type Scenario } from "./scenario.js";

/** The same short conversation with amk, and after `uninstall`. */
export const install: Scenario = async (world, report) => {
  const greet = () => world.converse("Say hello.", { steps: [{ text: "Hello from the model." }] });
  await init(world);
  const wired = await greet();
  await world.amk(["uninstall", "--yes"]);
  const bare = await greet();
  report.tokens(wired.first.tokens - bare.first.tokens);

  return {
    contract: () => expect(wired.first.count(CONTRACT)).toBe(1),
    uninstall() {
      expect(bare).toMatchObject({ status: 0, output: expect.stringContaining("Hello from the model.") });
      expect(bare.first.text + JSON.stringify(bare.first.tools)).not.toMatch(/(?<![a-z\d])amk(?![a-z\d])/);
    },
  };
};
