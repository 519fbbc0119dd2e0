import { openCodebaseMemory } from "@amk/codebase-memory";
import { skill } from "@amk/codebase-memory/skill";
import { composeSkills } from "@amk/core";
import { briefSkill } from "@amk/core/brief";
import { readFileSync, rmSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder, scratchRepository } from "../../../test/support/scratch.js";

test("a brief puts what a task names before what it only describes, with callers and tests", async () => {
  const { root } = scratchFolder({
    "shop/text.py": "def wrap(text):\n    return text\n",
    "shop/gifts.py": "def wrap(gift):\n    return gift\n",
    "shop/lines.py": "def long_lines_crash():\n    pass\n",
    "shop/misc.py": "def unrelated():\n    pass\n",
    "shop/mail.py": "from shop.text import wrap\n\ndef send():\n    wrap('a')\n",
    "tests/test_text.py": "import shop.text\n",
    "tests/test_mail.py": "from shop.text import wrap\n\ndef test_body():\n    wrap('a')\n",
  });
  const memory = await openCodebaseMemory({ root });
  onTestFinished(() => memory.close());

  const items = await memory.brief("Long lines crash text.wrap().");
  expect(items[0]).toMatchObject({
    place: "shop/text.py:1",
    details: ["used by: shop/mail.py:4 send", "tests: tests/test_mail.py:4"],
  });
  expect(items[1]?.place).toBe("shop/lines.py:1");
  expect((await memory.brief("Tidy misc.py"))[0]?.place).toBe("shop/misc.py:1");
  expect(await memory.brief("?!")).toEqual([]);
});

const SECRET = `ghp_${"a1B2c3".repeat(6)}`;
const SHOP = {
  "shop/pick.py": `def choose(name):\n    if name == "zebra-nine":\n        raise ValueError("ledger is frozen until audit")\n    return send(name, "${SECRET}")\n`,
  "shop/ledger.py": "def audit_ledger(frozen):\n    return frozen\n",
  "shop/cart.py": "def remove(item):\n    pass\n\ndef remove_all():\n    remove(1)\n",
  "shop/page.py": `def render(page):\n${"    page.draw()\n".repeat(70)}    link = page.slug\n${"    page.draw()\n".repeat(70)}`,
  "shop/setup.py": "def expected_behavior(environment, version, browser):\n    pass\n",
  "web/pay.js": "export function charge() {\n  return 1;\n}\n\nexport function refund() {\n  return 2;\n}\n",
  "CONTRIBUTING.md":
    "\uFEFF# Contributing\r\n\r\nBe kind.\r\n\r\n## Integration tests\r\n\r\nRun them with:\r\n\r\n```sh\r\n# needs docker\r\nmake e2e\r\n```\r\n",
  "CHANGELOG.md": "# Run the integration tests\n",
};

function briefing(project = scratchFolder(SHOP)) {
  const kit = composeSkills({ root: project.root, skills: [briefSkill, skill] });
  onTestFinished(() => kit.close());
  const brief = async (task, budget?) => (await kit.run("brief", { task, budget })).text;
  const first = async (task) => (await kit.run("brief", { task })).data.sections[0].items[0]?.code[0];
  return { ...project, kit, brief, first };
}

test("a brief finds bodies, messages, tracebacks and links, and shows the lines that matter", async () => {
  const { kit, brief, first, path } = briefing();
  const message = await brief("ValueError: ledger is frozen until audit");
  expect(message).toMatch(/^Code.*\nshop\/pick.py:1 .*\n.*\n.*\n {2}3\| {8}raise ValueError/);
  expect(message).not.toContain(SECRET);
  expect((await kit.run("find", { words: "zebra-nine" })).text).toBe("shop/pick.py:1  def choose(name)");

  const slug = await brief("Remove slug");
  expect(slug).toMatch(/^Code.*\nshop\/page.py:1 .*ends at line 142[^]*72\| {4}link = page.slug/);
  expect(slug).not.toContain("cart.py");
  expect(slug.split("\n").length).toBeLessThan(25);

  const template =
    "\n### Expected behavior\n<!-- remove item -->\n**Environment**\n- Browser: any\n- Version: 2";
  for (const [text, symbol] of [
    ["    at refund (/srv/app/web/pay.js:2:10)", "refund"],
    ["See https://example.com/o/shop/blob/main/web/pay.js#L6", "refund"],
    [
      '  File "C:\\app\\shop\\cart.py", line 1, in remove\n  File "C:\\app\\shop\\pick.py", line 90, in choose',
      "choose",
    ],
    ["The slug is empty.", "render"],
  ])
    expect(await first(`It crashes\n${text}${template}`)).toMatchObject({ symbol });

  await kit.close();
  expect(readFileSync(path(".agent/memory/graph/index.db"), "latin1")).not.toMatch(/zebra|until|docker/);
});

test("a brief answers from documents, admits weak evidence, and follows edits", async () => {
  const { brief, first, write, path } = briefing();
  const question = "how do I run the integration tests";
  expect(await brief(question)).toMatch(
    /^Documents.*\nCONTRIBUTING.md:5 {2}"Integration tests"\n[^]*11\|make e2e/,
  );
  expect(await brief(question)).not.toContain("CHANGELOG");
  const weak = await brief("Autoscale the kubernetes pods of each zebra");
  expect(weak).toMatch(/^Code \[weak evidence/);
  expect(weak.split("\n").length).toBeLessThan(6);

  rmSync(path("CONTRIBUTING.md"));
  write({
    "docs/dev.rst": "Integration tests\n=================\n\nRun tox.\n",
    "shop/cart.py": "def scale():\n    return 'kubernetes pods'\n",
  });
  expect(await brief(question)).toMatch(/docs\/dev.rst:1 {2}"Integration tests"/);
  write({ "docs/dev.rst": "Nothing\n=======\n" });
  expect(await brief(question)).not.toContain("Documents");
  expect(await first("Autoscale the kubernetes pods")).toMatchObject({ symbol: "scale" });
});

test("a template's words, and words that any report has, lead nowhere", async () => {
  const { brief, first } = briefing();
  const setup = "### Browser\n\nledger\n\nA clear and concise description of what you expected to happen.";
  for (const opening of [
    "### Bug Summary",
    "**Describe the bug**",
    "<!-- Audit\nthe ledger -->",
    "__What happened?__",
  ]) {
    const text = await brief(`${opening}\r\n\r\nThe page slug is wrong\r\n\r\n${setup}`);
    expect(text).toMatch(/^Code \[all current\]\nshop\/page.py:1 /);
    expect(text).not.toMatch(/ledger|setup.py/);
  }
  expect(await first("# Wrong refund in this version\n\nPlease look.")).toMatchObject({ symbol: "refund" });

  expect(await brief("Fix the expected behavior")).toMatch(/^Code \[weak evidence/);
  expect(await brief("Remove environment")).toMatch(/^Code \[all current\]\nshop\/setup.py:1 /);
  const link = await brief("Wrong behavior https://example.com/o/shop/blob/main/web/pay.js#L6");
  expect(link).toMatch(/^Code \[all current\]\nweb\/pay.js:5 /);
  expect(link).not.toContain("setup.py");
});

test("a Go frame leads to its function, though the lines have moved", async () => {
  const source = "package jobs\n\nfunc Start() {\n\tprintln(1)\n}\n\nfunc (w *W) Run() {\n}\n";
  const { kit } = briefing(scratchFolder({ "jobs/w.go": source }));
  const task = "panic: nil\n\nexample.com/app/jobs.(*W).Run(0xc0, 0x1)\n\t/go/src/app/jobs/w.go:4 +0x2a5";
  expect((await kit.run("brief", { task })).data.sections[0].items[0].place).toBe("jobs/w.go:7");
});

test("words are indexed only for a question that ranks, and edits leave what a full build gives", async () => {
  const { root, write, path } = scratchFolder(SHOP);
  const steps = new Set();
  const memory = await openCodebaseMemory({ root, onProgress: ({ step }) => steps.add(step) });
  onTestFinished(() => memory.close());
  await memory.callers("remove");
  expect(steps).not.toContain("Indexing words");
  await memory.find("ledger");
  expect(steps).toContain("Indexing words");

  rmSync(path("shop/ledger.py"));
  write({ "shop/books.py": SHOP["shop/ledger.py"], "shop/cart.py": "def remove(ledger):\n    pass\n" });
  await memory.callers("remove");
  write({ "web/pay.js": `// Pays the ledger.\n${SHOP["web/pay.js"]}`, "README.md": "# The frozen ledger\n" });
  const task = "Remove an item from the frozen ledger";
  const answers = async () => [await memory.rank(task), await memory.brief(task)];
  const afterEdits = await answers();
  await memory.index({ full: true });
  expect(await answers()).toEqual(afterEdits);
});

test("a lookup prefers the symbol that has all of its words", async () => {
  const { kit } = briefing(
    scratchFolder({
      "a.py": 'def parse(text):\n    """Parse, and parse again."""\n    return parse(text)\n',
      "b.py": 'def read(text):\n    """Parse the date of a header."""\n',
      "c.py": "def stamp(date, header):\n    return date, header\n",
    }),
  );
  expect((await kit.run("find", { words: "parse date header" })).text).toMatch(/^b.py:1 /);
});

test("of two like files, the one whose commits have the task's words comes first", async () => {
  const code = "def layout(box):\n    return box\n";
  const { first, write, git } = briefing(scratchRepository({ "a.py": code, "b.py": code }));
  write({ "b.py": `${code}\n` });
  git("commit", "-qam", "Stop labels from overlapping");
  expect(await first("Labels overlap in the layout")).toMatchObject({ path: "b.py" });
});

test("of like files, those that the matching tests or the named code use come first", async () => {
  const twin = (name) => `def ${name}(amount):\n    return round_discount(amount)\n`;
  const memory = await openCodebaseMemory({
    root: scratchFolder({
      "shop/a.py": twin("first"),
      "shop/m.py": twin("second"),
      "shop/z.py": twin("third"),
      "shop/till.py": "from shop.m import second\n\ndef ring_up():\n    second(1)\n",
      "tests/test_voucher.py": "from shop.z import third\n\ndef test_voucher_discount():\n    third(1)\n",
    }).root,
  });
  onTestFinished(() => memory.close());
  const firstTwin = async (task) =>
    (await memory.rank(task)).items.find(({ path }) => /^shop\/.\.py$/.test(path))?.path;

  expect(await firstTwin("The amount is rounded down")).toBe("shop/a.py");
  expect(await firstTwin("A voucher's amount is rounded down")).toBe("shop/z.py");
  expect(await firstTwin("ring_up() rounds the amount down")).toBe("shop/m.py");
});
