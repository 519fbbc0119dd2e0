import { describe, expect, test } from "vitest";
import { IS_THOROUGH } from "../support/fuzz.js";
import { attempt, HUGE } from "./attempt.js";
import { MEMORY_MB, runCapped } from "./capped.js";
import { CODE_LIMITS } from "./code.js";
import { MEMORY_LIMITS } from "./memory.js";
import { SETUP_LIMITS } from "./setup.js";

test.runIf(IS_THOROUGH)("the cap stops a process that fills memory outside the heap", async () => {
  const hog = `globalThis.kept = Buffer.alloc(${MEMORY_MB + 50} * 2 ** 20, 1); setTimeout(() => {}, 100_000);`;
  expect((await runCapped(["-e", hog])).status).not.toBe(0);
});

const LIMITS = [...CODE_LIMITS, ...MEMORY_LIMITS, ...SETUP_LIMITS];

describe.each(LIMITS.map((limit) => [limit.name, limit]))("%s", (_, limit) => {
  const { edge, step = 1, trial, says, status, statusAtEdge = 0, isQuick, isFileSize } = limit;
  const expectPast = async (size: number) =>
    expect(await attempt(trial(size))).toEqual({ status, output: expect.stringMatching(says) });

  test.runIf(isQuick || IS_THOROUGH)("just past the edge", () => expectPast(edge + step));

  test.runIf(IS_THOROUGH)("at the edge", async () => {
    expect(await attempt(trial(edge))).toEqual({
      status: statusAtEdge,
      output: expect.not.stringMatching(says),
    });
  });

  // Windows would write every byte.
  if (isFileSize) test.runIf(IS_THOROUGH && process.platform !== "win32")("at 3 GB", () => expectPast(HUGE));
});
