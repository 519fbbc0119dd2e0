import { expect } from "vitest";
import { init, storedEntries, type Scenario } from "./scenario.js";

/** One of amk's commands, in a conversation that starts with memory to offer. */
export const command: Scenario = async (world) => {
  const { commandArgs } = world.driver;
  if (!commandArgs) return { command: () => expect.fail("The driver knows no way to run a command.") };
  await init(world);
  await world.amk(["remember", "--rule", "Always use pnpm."]);
  const words = "the rounding of taxes";
  const run = await world.host(commandArgs("amk-start", words), [{ steps: [{ text: "Done." }] }]);
  const stored = await storedEntries(world);

  return {
    command() {
      expect(run.first.text).toContain("If no task is given above");
      expect(run.first.text).toContain("Always use pnpm.");
      expect(stored.prompt).toEqual([expect.stringMatching(new RegExp(`^[/$]amk-start ${words}$`))]);
    },
  };
};
