// What one release stored opens, whole, in every later one. README.md says how to add a sample.
import { execFileSync } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { postgresUrl, queryServer } from "../support/postgres.js";
import { kitEntry } from "../support/run-amk.js";
import { amkIn, machineWith } from "./machine.js";
import { readTree, SAMPLES } from "./shelf.js";

type Machine = ReturnType<typeof machineWith>;

const TOTAL = "src/cart.js#total";
const byTitle = ({ items }) => Object.fromEntries(items.map((note) => [note.title, note]));

/** A file's digest then no longer vouches for a symbol, and its fingerprint must. */
const addComment = ({ edit }: Machine) => edit("shop/src/cart.js", (code) => `// In cents.\n${code}`);

const ENTRIES = [
  {
    kind: "fact",
    text: "`total()` in src/cart.js adds cents",
    files: ["src/cart.js"],
    tags: ["money"],
    sources: ["PR-7"],
    feedback: { helpful: 1 },
  },
  { kind: "fact", text: "Prices are euros", supersededBy: expect.any(String) },
  { kind: "reply", text: "Each price was rounded: 0,50 € was lost.", speaker: "assistant" },
  {
    kind: "prompt",
    text: "Why is the sum too low?",
    at: "2020-03-13T09:00:01.000Z",
    session: "one",
    host: "claude-code",
    branch: "main",
  },
];

async function expectEntries(machine: Machine) {
  expect((await machine.amk("session list")).items).toMatchObject(ENTRIES);
  addComment(machine);
  expect((await machine.amk("recall euros")).items).toMatchObject([
    { ...ENTRIES[0], code: [{ symbol: "total", state: "current" }] },
  ]);
}

async function expectLaterKinds({ amk, read }: Machine) {
  const { items } = await amk("session list --namespace service");
  expect(items.toSorted((a, b) => a.kind.localeCompare(b.kind))).toMatchObject([
    {
      text: "The plan is free",
      key: "plan",
      metadata: { seats: [1] },
      expiresAt: expect.stringMatching(/^2999/),
    },
    { kind: "rule", text: "Always use pnpm." },
  ]);
  await amk("session export ../again.jsonl --namespace service");
  expect(read("again.jsonl")).toMatch(/cents\.h not found[^]*make headers/);
}

const OPENERS: Record<string, (machine: Machine) => Promise<void>> = {
  async "settings/v1"({ amk, attempt, path }) {
    expect(await amk("stats")).toMatchObject({ files: 1, callsIndexed: false });
    expect((await attempt("notes search cents")).data.error.code).toBe("plan_required");
    expect(await amk("spec scaffold cents --lite")).toMatchObject({ isPrivate: false });
    expect((await amk("remember", "cents ".repeat(200))).truncated).toBe(true);
    await amk("init --yes --guard --host claude-code --skills spec-first");
    const call = { hook_event_name: "PreToolUse", tool_name: "Bash", session_id: "one", cwd: path("shop") };
    const input = JSON.stringify({ ...call, tool_input: { command: "terraform destroy" } });
    const options = { cwd: path("shop"), input, encoding: "utf8" } as const;
    expect(execFileSync(process.execPath, [kitEntry, "hook", "claude-code"], options)).toContain('"deny"');
  },

  async "tool-registry/v1"({ amk }) {
    expect(await amk("tools plan greeter")).toMatchObject({
      origin: "project",
      purl: "pkg:npm/greeter@1.0.0",
      summary: "Greets.",
      program: "greet",
      installScripts: true,
      usage: expect.stringContaining("--loud"),
      risk: { reasons: expect.arrayContaining([expect.stringContaining("It shouts.")]) },
    });
  },

  async "policy/v1"({ attempt }) {
    const { policy } = (await attempt("tools plan npm:greeter@1.0.0")).data;
    expect(policy).toMatchObject({
      allowed: false,
      minimumReleaseAgeDays: 7,
      needsTerminal: true,
      mirror: "https://packages.example.com/npm/",
      reasons: [expect.stringContaining("pkg:npm/greeter@1.0.0")],
    });
    expect(await attempt("recall cents")).toMatchObject({ status: 3 });
  },

  async "notes/v1"({ amk }) {
    const notes = byTitle(await amk("notes list --all --full"));
    const [euros, cents] = [notes["Prices are euros"], notes["Prices are cents"]];
    expect(notes).toMatchObject({
      "Prices are cents": {
        kind: "decision",
        status: "live",
        provenance: "verified",
        key: "money.unit",
        value: "cent",
        created: "2020-03-14",
        validFrom: "2020-03-01",
        reviewBy: "2999-01-01",
        supersedes: [euros.id],
        evidence: ["0.1 + 0.2"],
        tags: ["money"],
        anchors: [TOTAL, "src/rates.txt", "src/*.js"],
        body: "Sums must be exact.\n\n## Rejected alternatives\n\n- Decimals: slow",
        freshness: "current",
      },
      "Prices are euros": { status: "superseded", supersededBy: cents.id },
      "Totals are billed": {
        kind: "hazard",
        appliesTo: ["src/**"],
        owner: "@shop/billing",
        enforcement: "review",
      },
      "Caching totals": { kind: "dead-end", status: "settled", resolvedBy: "#7" },
      "Round each price": {
        status: "retracted",
        retractedBecause: "It loses cents",
        validUntil: "2999-01-01",
      },
      "Moving to cents": { kind: "story", reused: [{ outcome: "helped", quote: "Floats drift" }] },
      "合計 first": { scope: "personal", repos: ["shop"], body: "Read it.", freshness: "current" },
    });
    // A citation in a story or a pull request must keep its meaning.
    expect(euros.cite).toBe("prices-are-euros-zyqscx@a85bdc5d");
    const { earlier } = await amk(`notes show ${notes["Moving to cents"].reused[0].note}`);
    expect(earlier.text).toContain("Floats drift.");
  },

  async "compiled-notes/v1"({ amk }) {
    await amk("notes check");
    const { changed, included } = await amk("notes compile --dry-run");
    expect(changed).toBe(false);
    expect(included).toHaveLength(3);
  },

  async "research-plan/v1"({ amk, edit }) {
    // A plan lapses after a day.
    edit("shop/.agent/memory/notes/plan.json", (plan) => plan.replace(/(?<="at":)\d+/, `${Date.now()}`));
    await amk("notes add --kind story --title Cents --body Done.");
    const [{ body }] = (await amk("notes list --all --full")).items;
    expect(body).toContain(
      '## Plan before searching\n\nRound each price.\n\n## Searches\n\n- "rounding": nothing',
    );
  },

  async "fingerprints/v1"({ amk }) {
    const [{ code }] = (await amk("notes list")).items;
    expect(code).toHaveLength(12);
    expect(code.filter(({ state }) => state !== "current")).toEqual([]);
  },

  async "session-store/v2"(machine) {
    const { amk } = machine;
    await expectEntries(machine);
    expect((await amk("session list --namespace reviewer")).items).toMatchObject([
      { text: "Reviews are on Fridays" },
    ]);
    expect((await amk("signal list --state all")).items).toMatchObject([
      { text: "Write the docs", state: "pending" },
      {
        text: "Review the cart",
        state: "acked",
        topic: "review",
        claimedBy: "reviewer",
        result: "It is sound",
      },
    ]);
    expect((await amk("run list --state completed")).items).toMatchObject([
      { goal: "Try decimals", outcome: "abandoned", summary: "Too slow" },
    ]);
    expect(await amk("run show")).toMatchObject({
      run: { goal: "Move to cents", begunBy: "planner" },
      items: [{ kind: "checkpoint", text: "The cart is done", files: ["src/cart.js"] }],
    });
  },

  async "session-store/v3"(machine) {
    await OPENERS["session-store/v2"](machine);
    await expectLaterKinds(machine);
  },

  async "session-postgres/v1"(machine) {
    const project = `sample_${randomBytes(6).toString("hex")}`;
    await queryServer(machine.read("dump.sql").replaceAll("amk_sample", `amk_${project}`));
    const onServer = amkIn(machine.root, {
      AMK_SESSION_POSTGRES_URL: postgresUrl,
      AMK_SESSION_POSTGRES_PROJECT: project,
    });
    await OPENERS["session-store/v3"]({ ...machine, ...onServer });

    // A new version fails here until it has a sample.
    const { rows } = await queryServer(`SELECT version FROM amk_${project}.amk_format`);
    expect(samples).toContain(`session-postgres/v${rows[0].version}`);
  },

  async "session-export/v2"(machine) {
    await OPENERS["session-export/v1"](machine);
    await machine.amk("session import ../service.jsonl --namespace service");
    await expectLaterKinds(machine);
  },

  async "session-export/v1"(machine) {
    expect(await machine.amk("session import ../export.jsonl")).toMatchObject({ added: 4, brokenLines: 0 });
    await expectEntries(machine);
  },

  async "specs/v1"(machine) {
    addComment(machine);
    const evidence = {
      output: "passed",
      anchors: [{ anchor: TOTAL, state: "current" }],
      tests: [{ state: "current" }],
    };
    expect((await machine.amk("spec list --all")).items).toMatchObject([
      {
        slug: "cents",
        isPrivate: true,
        criteria: [
          { id: "AC1", text: "Totals are exact.", state: "verified", evidence },
          { id: "AC2", state: "open", reason: expect.stringContaining("process.exit(1)") },
        ],
      },
      { slug: "refunds", archived: true },
    ]);
  },

  async "spec-copies/v1"({ amk }) {
    expect((await amk("spec list")).lost).toMatchObject([{ slug: "cents" }]);
    await amk("spec restore cents");
    expect((await amk("spec status cents")).criteria).toMatchObject([
      { id: "AC1", text: "Totals are exact.", state: "verified" },
      { id: "AC2", state: "open" },
    ]);
  },

  async "learning/v1"({ amk }) {
    expect(await amk("recap show")).toMatchObject({
      title: "Cents",
      summary: "Adds prices in cents.",
      assumptions: ["One currency"],
      verified: ["tests"],
      files: { items: [{ path: "src/cart.js", status: "added", symbols: [{ qualifiedName: "total" }] }] },
    });
    expect((await amk("recap due")).items).toMatchObject([
      { topic: "Rounding", quizzes: 2, lastResult: "understood", anchors: [TOTAL], due: "scheduled" },
    ]);
    expect(await amk("recap familiarity")).toEqual({ level: "veteran" });
  },

  async "installed-tools/v1"({ amk, path }) {
    expect(await amk("tools audit")).toMatchObject({
      findings: [],
      events: [{ type: "approved" }, { type: "installed" }, { type: "ran" }],
      tools: [{ name: "greeter", keep: true, packages: [{ name: "@acme/words" }, { license: "MIT" }] }],
    });
    await amk("tools uninstall greeter");
    expect(readdirSync(path("home/tools/installs"))).toEqual([]);
    expect(await amk("tools audit")).toMatchObject({ findings: [], ledger: { head: { seq: 4 } } });
  },

  async "build-history/v1"({ amk }) {
    expect(await amk("drift")).toMatchObject({
      total: 2,
      since: expect.stringMatching(/^2020-03-14/),
      grew: { items: [{ path: "src/tax", files: 1, lines: 1, symbols: 1 }] },
    });
  },

  async "usage/v1"({ amk }) {
    expect(await amk("usage --days 36500")).toMatchObject({
      unreadable: 0,
      items: [
        { name: "def", via: "cli", count: 2, failed: 0, tokens: 142 },
        { name: "file", count: 1, failed: 1 },
      ],
    });
  },

  async "semantic/v1"({ attempt }) {
    expect((await attempt("semantic status")).data).toMatchObject({ enabled: true, modelState: "missing" });
  },

  async "init-receipt/v1"({ amk, path, read, write, remove }) {
    // The user's own receipt is filed under the project's path, and names files in full.
    const filed = `home/projects/${readdirSync(path("home/projects"))[0]}`;
    const receipt = JSON.parse(read(filed));
    receipt.files = {
      [path("shop/.git/info/exclude")]: receipt.files["/tmp/amk-sample/shop/.git/info/exclude"],
    };
    const name = createHash("sha256").update(path("shop")).digest("hex").slice(0, 16);
    remove(filed);
    write({ [`home/projects/${name}.json`]: JSON.stringify(receipt) });

    expect(await amk("uninstall")).toMatchObject({ complete: true, problems: [] });
    expect(read("shop/.git/info/exclude")).toBe("*.log\n");
    remove("shop/.git");
    expect(readTree(path("shop"))).toEqual(readTree(path("before")));
    expect(readdirSync(path("."))).not.toContain("home");
  },

  async "retired-kit/v1"({ amk, path, remove }) {
    expect(await amk("uninstall")).toMatchObject({ complete: true, problems: [] });
    remove("shop/.git");
    expect(readTree(path("shop"))).toEqual(readTree(path("before")));
  },

  async "backup/v1"(machine) {
    const { amk, path } = machine;
    const restored = async (archive: string) => {
      const { items, leftOut } = await amk(`restore --yes ../${archive}`);
      expect(leftOut).toEqual([]);
      return new Set(items.map(({ item }) => item));
    };
    const items = ["personal-notes", "recaps", "specs", "tool-ledger"];
    expect(await restored("backup.tar.gz.age --identity ../key.txt")).toEqual(new Set(items));
    expect(await restored("backup.tar.gz")).toEqual(
      new Set([...items, "session-store", "quizzes", "familiarity"]),
    );

    expect((await amk("session list")).items).toMatchObject(ENTRIES);
    expect(Object.values(readTree(path("home/notes"))).join()).toContain("title: 合計 first");
    expect((await amk("spec status cents")).criteria[0].state).toBe("verified");
  },

  async "passphrase-backup/v1"({ root, path, read }) {
    const { amk } = amkIn(root, { AMK_BACKUP_PASSPHRASE: read("passphrase.txt") });
    expect(await amk("restore --yes ../backup.tar.gz.age")).toMatchObject({ leftOut: [] });
    expect(Object.values(readTree(path("home/notes"))).join()).toContain("title: 合計 first");
  },
};

const samples = readdirSync(SAMPLES).flatMap((format) =>
  readdirSync(join(SAMPLES, format)).map((version) => `${format}/${version}`),
);

test("every sample has a test", () => expect(new Set(Object.keys(OPENERS))).toEqual(new Set(samples)));

/** One loads a dozen grammars, and the other's key is slow to derive by design. */
const SLOW = /^(fingerprints|passphrase-backup)\//;

for (const sample of samples) {
  const skip = sample.startsWith("session-postgres/") && !postgresUrl;
  test(
    `${sample} opens whole`,
    { tags: SLOW.test(sample) ? ["slow"] : [], ...(skip && { skip }) },
    async () => {
      expect.hasAssertions();
      await OPENERS[sample](machineWith(sample));
    },
  );
}
