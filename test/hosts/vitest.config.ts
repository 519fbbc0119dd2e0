import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    root: import.meta.dirname,
    include: ["*.test.ts"],
    reporters: ["verbose"],
    fileParallelism: false,
    maxConcurrency: Number(process.env.AMK_TEST_HOSTS_AT_ONCE ?? 2),
    // Each run of a host has a limit of its own.
    testTimeout: 1_800_000,
  },
});
