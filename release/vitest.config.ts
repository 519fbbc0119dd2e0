import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    root: import.meta.dirname,
    include: ["test/*.test.ts"],
    globalSetup: ["test/support/registry.ts"],
    setupFiles: ["../test/support/isolate.ts"],
    maxWorkers: "100%",
    // Installing from git builds the whole kit.
    testTimeout: 900_000,
    // Removing a large node_modules can be slow too.
    hookTimeout: 120_000,
  },
});
