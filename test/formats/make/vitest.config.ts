import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/formats/make/*.make.ts"],
    setupFiles: ["test/support/isolate.ts"],
    // Every sample is made in the same folder.
    fileParallelism: false,
    testTimeout: 600_000,
  },
});
