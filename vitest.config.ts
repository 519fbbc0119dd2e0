import { defineConfig } from "vitest/config";

const wantsSlowTests = Boolean(process.env.AMK_TEST_SLOW || process.env.AMK_TEST_THOROUGH);

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts", "packages/*/test/**/*.test.ts", "{evals,examples}/test/**/*.test.ts"],
    setupFiles: ["test/support/isolate.ts"],
    tags: [
      {
        name: "slow",
        description: "Takes several seconds. Set AMK_TEST_SLOW=1 to run it.",
        skip: !wantsSlowTests,
      },
    ],
    // Tests run the built packages as Node would, workers and all.
    server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
    // The default leaves one core idle, which on a small machine is half of them.
    maxWorkers: "100%",
    // Generous: tests start git and Node, and assert nothing about time.
    testTimeout: 180_000,
    hookTimeout: 120_000,
  },
});
