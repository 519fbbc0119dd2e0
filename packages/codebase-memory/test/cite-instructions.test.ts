import { expect, test } from "vitest";
import { scratchRepository } from "../../../test/support/scratch.js";
import { openCodebaseMemory } from "@amk/codebase-memory";

const FILES = {
  "package.json": JSON.stringify({
    scripts: { dev: "next", "db:push": "x" },
    engines: { node: ">=20" },
    dependencies: { next: "^16.0.1", react: "19.1.0", openai: "^5.0.0" },
    devDependencies: { vitest: "^3.0.0", "@playwright/test": "^1.50.0", tailwindcss: "^4" },
  }),
  "pnpm-lock.yaml": "",
  ".gitignore": "/reports/\n",
  Makefile: "build lint: deps\n\ttrue\ndeploy-%:\n\ttrue\nNAME := a\n",
  justfile: "serve port='80':\n  true\n",
  "src/db.ts": "export const openPool = () => process.env.DATABASE_URL;\n",
  "src/mail_job.ts": "",
  "src/sync_job.ts": "",
  "src/logo.png": "",
  "scripts/seed.sh": "",
  "apps/web/package.json":
    '{ "name": "@shop/web", "scripts": { "e2e": "x" }, "dependencies": { "zod": "^3.2.0" } }',
  "apps/api/package.json":
    '{ "name": "@shop/api", "scripts": { "migrate": "x" }, "dependencies": { "zod": "^4.0.0" } }',
  "ml/pyproject.toml":
    '[project]\nname = "ml"\nrequires-python = ">=3.12"\ndependencies = ["django>=5.1,<6"]\n',
  "ml/uv.lock": "",
  "core/Cargo.toml": '[package]\nname = "shop-core"\n',
  "svc/go.mod": "module a\n\ngo 1.23\n",
};
const fence = (...lines) => ["```bash", ...lines, "```"].join("\n");

const STALE = [
  "Built with Next.js 15.",
  "Next 15 with the App Router",
  "Built with Next\u00a015.",
  `\`src/pool.ts\`${", ".repeat(40)}and more`,
  "- **Framework**: Next.js 15.x (App Router)",
  "| Tool | Version |\n|---|---|\n| React | 18 |",
  "We pin `react@18.3`.",
  "Styling: Tailwind CSS v3",
  "Requires Node 18+.",
  "Python 3.10 and Django",
  "Django 4.2 serves it.",
  "Go 1.20",
  "Run `pnpm typecheck` before you commit.",
  "Never commit without running `pnpm typecheck`.",
  "Don't forget to run `pnpm typecheck`.",
  "If you add a model, run `pnpm db:generate`.",
  "`pnpm run test:unit -- --watch`",
  "`cd apps/web && pnpm migrate`",
  "`pnpm --filter @shop/web migrate`",
  "`pnpm --filter admin e2e`",
  "`pnpm -C apps/api e2e`",
  "`cd frontend && pnpm dev`",
  fence("make test  # all of them"),
  fence("$ CI=1 make build docs"),
  "`just watch`",
  "`cargo test -p shop-cli`",
  fence("./scripts/setup.sh"),
  fence("python tools/train.py --fast"),
  fence("npm install"),
  "Use yarn, never bun.",
  "Package manager: npm",
  "`cd ml && poetry install`",
  "Set the `REDIS_URL` environment variable.",
  "Set `REDIS_URL` before you start.",
  fence("export MAIL_HOST=localhost"),
  "The pool is in `src/pool.ts`.",
  "When you change a query, update `src/pool.ts`.",
  "Add new queries to `src/pool.ts`.",
  "See @docs/style.md",
  "Call `closePool()` at the end.",
  "The `retryQuery` helper retries.",
  "`RefundJob` runs at night.",
  "Queries go through `openSharedPool`.",
  "```\nsrc/\n├── db.ts\n├── mail_job.ts\n└── cache.ts  # caching\n```",
];

const SOUND = [
  "Next.js 16, React 19.1, Node 22, Python 3.12+, Django 5.2, React 18+ and Zod 3.",
  "We migrated from Next.js 14. Since React 18, effects run twice. Do the next 3 steps.",
  "Never use `npm install`; use `pnpm install`.",
  "Use pnpm, not npm or yarn. Do not run `yarn add x`.",
  "Avoid:\n\n- `npm install`\n- `src/old.ts`",
  fence("# Bad", "npm install", "", "# Good", "pnpm install"),
  "`npm install -g vercel`, `pnpm vitest run`, `pnpm playwright test`, `pnpm tsc`, `pnpm <script>`",
  "`pnpm dev`, `pnpm db:push`, `pnpm -r migrate`, `pnpm --filter web e2e`, `pnpm --filter './apps/*' e2e`",
  fence("cd apps/web && pnpm e2e", "cd apps/api && pnpm migrate", "pnpm dev", "./scripts/seed.sh"),
  "In the web app, run `pnpm e2e`.",
  "`make lint`, `make -j 4 build NAME=b`, `make deploy-prod`, `just serve 8080`, `cargo test -p shop-core`",
  "`cd ml && uv sync`",
  "Environment: `DATABASE_URL`, `NODE_OPTIONS` and `OPENAI_API_KEY`.",
  "`src/pool.ts` was removed, and `closePool()` no longer exists.",
  "Name tests `.test.ts`, in `snake_case`, e.g. `src/cart.test.ts`. Create `src/MyThing.ts`.",
  "See `/src/db.ts`, `src/db`, `logo.png`, `reports/a.html`, `dist/main.js` and `/api/users`.",
  "React's `useSyncExternalStore` suits it.",
  "<!-- `pnpm gone` -->",
  "React's `useAnExceedinglyLongNameThatAPatternMustNotTryInEveryPossibleWay` suits it.",
];

async function findings(repository, request) {
  const memory = await openCodebaseMemory({ root: repository.root });
  const { items } = await memory.cite({ limit: 500, ...request }).finally(() => memory.close());
  return items.filter(({ status }) => status === "wrong");
}

test("an instruction file's claims are checked, and its advice and examples are not", async () => {
  const texts = [...STALE, ...SOUND];
  const rules = texts.map((text, at) => [
    `.claude/rules/${at}.md`,
    at % 2 ? text : `\ufeff${text.replaceAll("\n", "\r\n")}`,
  ]);
  const shop = scratchRepository({ ...FILES, ...Object.fromEntries(rules), "apps/api/AGENTS.md": "Zod 3\n" });
  const wrong = await findings(shop, { file: shop.root });
  const countIn = (text) =>
    wrong.filter(({ file }) => file === `.claude/rules/${texts.indexOf(text)}.md`).length;
  expect(STALE.filter((text) => countIn(text) !== 1)).toEqual([]);
  expect(SOUND.filter((text) => countIn(text) > 0)).toEqual([]);
  expect(wrong).toContainEqual(
    expect.objectContaining({ file: "apps/api/AGENTS.md", detail: "apps/api/package.json has zod ^4.0.0" }),
  );

  // An answer is no instruction file, unless the caller says so.
  expect(await findings(shop, { text: STALE[0] })).toEqual([]);
  expect(await findings(shop, { text: STALE[0], instructions: true })).toHaveLength(1);
});

test("git's history tells an example that has gone from one that never was", async () => {
  const shop = scratchRepository({
    "AGENTS.md": "Write helpers like `oldTotal` or `madeUpTotal`.\n",
    "a.js": "export const oldTotal = 1;\n",
  });
  shop.commit();
  shop.write({ "a.js": "export const sum = 1;\n" });
  expect(await findings(shop, { file: `${shop.root}/AGENTS.md` })).toMatchObject([{ citation: "oldTotal" }]);
});
