import { expect } from "vitest";
import { init, storedEntries, type Scenario } from "./scenario.js";

/** One of amk's commands, in a conversation that starts with memory to offer. */
export const command: Scenario = async (world) => {
  const { commandArgs, terminalArgs } = world.driver;
  await init(world);
  await world.amk(["remember", "--rule", "Always use pnpm."]);
  const words = "the rounding of taxes";
  const asked = Promise.withResolvers();
  const scripts = [{ steps: [{ text: "Finished.", before: asked.resolve }] }];
  const run = commandArgs
    ? await world.host(commandArgs("amk-start", words), scripts)
    : await world.host(terminalArgs(`/amk-start ${words}`), scripts, {
        inTerminalUntil: /Unknown command/,
        stop: asked.promise,
      });
  const stored = await storedEntries(world);

  return {
    command() {
      expect(run.first.text).toContain("If no task is given above");
      expect(run.first.text).toContain("Always use pnpm.");
      expect(stored.prompt).toEqual([expect.stringMatching(new RegExp(`^[/$]amk-start ${words}$`))]);
    },
  };
};
