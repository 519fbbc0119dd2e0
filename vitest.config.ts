import { readdirSync } from "node:fs";
import { defineConfig } from "vitest/config";

const wantsSlowTests = Boolean(process.env.AMK_TEST_SLOW || process.env.AMK_TEST_THOROUGH);

// With this set, each start of Node takes three times as long. `ownEnvironment` gives it back to the tests that need it.
process.env.REAL_EXTRA_CA_CERTS ??= process.env.NODE_EXTRA_CA_CERTS ?? "";
delete process.env.NODE_EXTRA_CA_CERTS;

const FOLDERS = [
  ...readdirSync(new URL("packages", import.meta.url)).map((name) => `packages/${name}/test`),
  "test",
  "evals/test",
  "examples/test",
];
/** These mock a module, or watch the parser pool, so each needs a process of its own. */
const ISOLATED = [
  "packages/cli/test/backup.test.ts",
  "packages/codebase-memory/test/{parser-pool,resilience}.test.ts",
  "test/limits/quiet-limits.test.ts",
];
/** "npm run test:hosts" runs these. */
const REAL_HOSTS = "test/hosts/**";

const ON_POSTGRES = {
  extends: true as const,
  test: {
    name: "session-memory on PostgreSQL",
    include: ["packages/agent-memory/test/*.test.ts", "packages/session-memory/test/**/*.test.ts"],
    env: { AMK_TEST_STORE: "postgres" },
    isolate: false,
  },
};

export default defineConfig({
  test: {
    // A folder's other files share their processes, so that the packages and the parser are loaded once. Sharing more
    // widely is slower, because a process that has grown large takes long to start git or Node.
    projects: [
      ...FOLDERS.map((folder) => ({
        extends: true as const,
        test: {
          name: folder,
          include: [`${folder}/**/*.test.ts`],
          exclude: [...ISOLATED, REAL_HOSTS],
          isolate: false,
        },
      })),
      // Session memory's tests again, with each store in PostgreSQL. Those that are about files skip themselves.
      ...(process.env.AMK_TEST_POSTGRES ? [ON_POSTGRES] : []),
      { extends: true, test: { name: "isolated", include: ISOLATED } },
    ],
    unstubEnvs: true,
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
