import { expect, test } from "vitest";
import { scratchFolder } from "../../test/support/scratch.js";
import { race } from "../src/recall/signal-race.js";

test(
  "eight processes racing for 1,000 signals, some killed, never share one and lose none",
  { tags: "slow" },
  async () => {
    const result = await race(scratchFolder().root, 1_000);
    expect(result).toMatchObject({ overlaps: 0, wrongAcks: 0, lost: 0, failed: 0 });
    expect(result.killed).toBeGreaterThanOrEqual(2);
    expect(result.claims).toBeGreaterThan(1_000);
  },
);
