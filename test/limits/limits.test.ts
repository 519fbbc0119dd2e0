import { describe, expect, test } from "vitest";
import { IS_THOROUGH } from "../support/fuzz.js";
import { attempt, HUGE } from "./attempt.js";
import { MEMORY_MB, runCapped } from "./capped.js";
import { CODE_LIMITS } from "./code.js";
import type { Limit } from "./limit.js";
import { MEMORY_LIMITS } from "./memory.js";
import { SETUP_LIMITS } from "./setup.js";

test.runIf(IS_THOROUGH)("the cap stops a process that fills memory outside the heap", async () => {
  const hog = `globalThis.kept = Buffer.alloc(${MEMORY_MB + 50} * 2 ** 20, 1); setTimeout(() => {}, 100_000);`;
  expect((await runCapped(["-e", hog])).status).not.toBe(0);
});

const LIMITS = [...CODE_LIMITS, ...MEMORY_LIMITS, ...SETUP_LIMITS];

async function expectPast({ trial, status, says }: Limit, size: number) {
  expect(await attempt(trial(size))).toEqual({ status, output: expect.stringMatching(says) });
}

describe.each(LIMITS.map((limit) => [limit.name, limit]))("%s", (_, limit) => {
  const { edge, step = 1, trial, says, statusAtEdge = 0, isQuick } = limit;

  test.runIf(isQuick || IS_THOROUGH)("just past the edge", () => expectPast(limit, edge + step));

  test.runIf(IS_THOROUGH)("at the edge", async () => {
    expect(await attempt(trial(edge))).toEqual({
      status: statusAtEdge,
      output: expect.not.stringMatching(says),
    });
  });
});

// Windows would write every byte.
test.runIf(IS_THOROUGH && process.platform !== "win32").each(LIMITS.filter(({ isFileSize }) => isFileSize))(
  "$name, at 3 GB",
  (limit) => expectPast(limit, HUGE),
);
