import { CODE, installGreeter, sample } from "./workshop.js";

const json = (value: object) => `${JSON.stringify({ version: 1, ...value }, null, 2)}\n`;

// People write these three, so each sets all that can be set.
sample("settings/v1", /^shop\/(src\/|\.agent\/amk\.json)/, async ({ write }) => {
  const settings = json({
    codebase: { calls: false, maxFileBytes: 100_000, maxFiles: 1000 },
    session: { capture: true, inject: false, maxEntryLength: 1000, maxTurns: 100, maxAgeDays: 30 },
    notes: { compileTokens: 300, research: true },
    spec: { share: true, requireEvidence: true },
    hooks: { budget: 300 },
    guard: {
      forcePush: "ask",
      hardReset: "deny",
      pipeToShell: "deny",
      credentials: "deny",
      tools: "off",
      installs: "off",
      deny: ["terraform destroy"],
      ask: ["git push"],
      allow: ["git reset --hard"],
    },
  });
  write({ ...CODE, "shop/.agent/amk.json": `// Comments are allowed.\n${settings}` });
});

sample("tool-registry/v1", /tools\.json$/, async ({ write }) => {
  const tool = {
    name: "greeter",
    package: "npm:greeter@1.0.0",
    summary: "Greets.",
    keywords: ["welcome"],
    kind: "command",
    program: "greet",
    usage: "--loud",
    caution: "It shouts.",
    installScripts: true,
  };
  write({ "shop/.agent/tools.json": json({ tools: [tool] }) });
});

sample("policy/v1", /policy\.json$/, async ({ write }) => {
  const policy = {
    contact: "security@example.com",
    allow: ["pkg:npm/*"],
    deny: ["pkg:npm/greeter@1.0.0"],
    mirrors: { npm: "https://packages.example.com/npm/", pypi: "https://packages.example.com/simple/" },
    minimumReleaseAgeDays: 7,
    approval: "terminal",
    installScripts: false,
    sessionMemory: false,
  };
  write({ "home/policy.json": json(policy) });
});

const INSTALLED =
  /^home\/tools\/(ledger\.jsonl(\.head)?|installs\/greeter\/(receipt|env-\w+\/package)\.json)$/;

sample("installed-tools/v1", INSTALLED, installGreeter);

sample("build-history/v1", /^shop\/(src|\.agent\/memory\/history)\//, async ({ amk, write }) => {
  write(CODE);
  await amk("index");
  write({ "shop/src/tax/rate.js": "export const RATE = 19;\n" });
  await amk("index");
});

sample("usage/v1", /\/usage\//, async ({ amk, attempt, write }) => {
  write(CODE);
  await amk("def total");
  await amk("def total");
  await attempt("file missing.js");
});

sample("semantic/v1", /enabled\.json$/, ({ amk }) =>
  amk("semantic enable --from", process.env.AMK_TEST_MODEL),
);

/** What the user had before. A copy is kept in `before/`. */
const OWN_FILES = {
  "AGENTS.md": "# Shop\r\n\r\nPrices are cents.",
  ".claude/settings.json": '{\n  // Ours.\n  "permissions": { "allow": ["Read"] }\n}\n',
  ".codex/config.toml": '# Ours.\napproval_policy = "never"\n',
};
const SET_UP = /^(before\/|home\/projects\/|shop\/\.git\/info\/exclude|shop\/(?!\.git\/|\.agent\/memory\/))/;

const PYTHON_KIT = {
  ".agent/skills/codebase-memory/query.py": "print()\n",
  ".agent/skills/codebase-memory/SKILL.md": "---\nname: codebase-memory\ndescription: Theirs\n---\nText\n",
  ".mcp.json": '{ "mcpServers": { "kit": { "args": [".agent/skills/mcp-bridge/server.py"] } } }\n',
};

sample(
  "retired-kit/v1",
  /^(before\/|shop\/\.git\/amk\/retired\/|shop\/(?!\.git\/|\.agent\/memory\/))/,
  async ({ amk, write }) => {
    for (const [path, text] of Object.entries(PYTHON_KIT))
      write({ [`shop/${path}`]: text, [`before/${path}`]: text });
    await amk("init --yes --migrate --skills dev-recap --host codex");
  },
);

sample("init-receipt/v1", SET_UP, async ({ amk, write }) => {
  for (const [path, text] of Object.entries(OWN_FILES))
    write({ [`shop/${path}`]: text, [`before/${path}`]: text });
  write({ "shop/.git/info/exclude": "*.log\n" });
  await amk("init --yes --skills dev-recap --host claude-code --host codex --hooks --mcp");
  await amk("init --yes --private --host cursor --mcp");
});
