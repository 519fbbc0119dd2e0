import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { afterAll, test } from "vitest";
import { CHECKS, limitOn } from "./checks.js";
import { DRIVERS } from "./drivers/all.js";
import { command } from "./scenarios/command.js";
import { install } from "./scenarios/install.js";
import { PROJECT } from "./scenarios/scenario.js";
import { work } from "./scenarios/work.js";
import { renderTable } from "./table.js";
import { makeWorld, PLACES } from "./world.js";

const SCENARIOS = { install, work, command };
const PAGE = resolve(import.meta.dirname, "../../docs/hosts.md");
const TABLE = /(?<=<!-- results:begin -->\n\n)[^]*(?=\n\n<!-- results:end -->)/;

const places = Object.keys(PLACES);
const results = new Map<string, boolean>();
const tokens = {};
const TOKEN_LIMITS = { "claude-code": 800, codex: 800 };

for (const driver of DRIVERS) {
  for (const place of places) {
    for (const [name, scenario] of Object.entries(SCENARIOS)) {
      test.concurrent(`${driver.name} ${place} ${name}`, async ({ expect, onTestFinished }) => {
        const world = await makeWorld(driver, place, PROJECT, name);
        onTestFinished(() => world.close());
        const assertions = await scenario(world, {
          tokens: (added) => (tokens[driver.title] = { ...tokens[driver.title], [place]: added }),
        });

        expect
          .soft(tokens[driver.title]?.[place] ?? 0)
          .toBeLessThanOrEqual(TOKEN_LIMITS[driver.name] ?? 1_800);

        const surprises = [];
        for (const [check, assertion] of Object.entries(assertions)) {
          const failure = await Promise.try(assertion).then(() => undefined, messageOf);
          results.set(`${driver.name} ${place} ${check}`, failure === undefined);
          const surprise = limitOn(driver.name, check)
            ? !failure && "It passes, so drop its limit."
            : failure;
          if (surprise) surprises.push(`${CHECKS[check]}: ${surprise}`);
        }
        expect(surprises.length, surprises.join("\n")).toBe(0);
      });
    }
  }
}

test("docs/hosts.md has these results", async ({ expect, skip }) => {
  skip(
    results.size < DRIVERS.length * places.length * Object.keys(CHECKS).length,
    "Not every check has run.",
  );
  const table = renderTable((host, check) =>
    places.every((place) => results.get(`${host} ${place} ${check}`)),
  );
  await expect(readFileSync(PAGE, "utf8").replace(TABLE, () => table)).toMatchFileSnapshot(PAGE);
});

afterAll(() => {
  if (Object.keys(tokens).length === 0) return;
  console.log("Tokens that amk adds to the first request (o200k):");
  console.table(tokens);
});

function messageOf({ message, actual }): string {
  return typeof actual === "object" ? `${message}\n${JSON.stringify(actual).slice(0, 1_500)}` : message;
}
