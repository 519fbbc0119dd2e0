import { afterAll, test } from "vitest";
import { CHECKS, LIMITS } from "./checks.js";
import { DRIVERS } from "./drivers/all.js";
import { command } from "./scenarios/command.js";
import { install } from "./scenarios/install.js";
import { PROJECT } from "./scenarios/scenario.js";
import { work } from "./scenarios/work.js";
import { makeWorld, PLACES } from "./world.js";

const SCENARIOS = { install, work, command };
const tokens = {};

for (const driver of DRIVERS) {
  for (const place of Object.keys(PLACES)) {
    for (const [name, scenario] of Object.entries(SCENARIOS)) {
      test.concurrent(`${driver.name} ${place} ${name}`, async ({ expect, onTestFinished }) => {
        const world = await makeWorld(driver, place, PROJECT, name);
        onTestFinished(() => world.close());
        const assertions = await scenario(world, {
          tokens: (added) => (tokens[driver.title] = { ...tokens[driver.title], [place]: added }),
        });

        const surprises = [];
        for (const [check, assertion] of Object.entries(assertions)) {
          const failure = await Promise.try(assertion).then(() => undefined, messageOf);
          const limit = LIMITS.find(
            (each) =>
              each.hosts.includes(driver.name) &&
              each.checks.includes(check) &&
              (each.place ?? place) === place,
          );
          const surprise = limit ? !failure && "It passes, so drop its limit." : failure;
          if (surprise) surprises.push(`${CHECKS[check]}: ${surprise}`);
        }
        expect(surprises.length, surprises.join("\n")).toBe(0);
      });
    }
  }
}

afterAll(() => {
  if (Object.keys(tokens).length === 0) return;
  console.log("Tokens that amk adds to the first request (o200k):");
  console.table(tokens);
});

function messageOf({ message, actual }): string {
  return typeof actual === "object" ? `${message}\n${JSON.stringify(actual).slice(0, 1_500)}` : message;
}
