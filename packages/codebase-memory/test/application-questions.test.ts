import { expect, test } from "vitest";
import { commandsOn } from "./support/commands.js";
import { history } from "./support/history.js";
import { open } from "./support/project.js";

const guard = (check: string, target: string) =>
  `export function guard(user) {\n  if (${check}) return;\n  redirect("${target}");\n}\n`;
const LOCALES = ["ar", "bg", "de", "en", "fr"];
const FILES = {
  "api.proto": 'syntax = "proto3";\nservice Feeds {\n  rpc GetFeedList(A) returns (A);\n}\n',
  "openapi.yaml": "paths:\n  /x:\n    get:\n      operationId: dropOldFeeds\n",
  "server.go":
    "package main\n\ntype S struct{}\n\nfunc (S) GetFeedList() {}\nfunc (S) DropOldFeeds() {}\nfunc (S) ReadOwnFile() {}\n",
  "client.ts":
    "export const all = (c) => [\n  c.getFeedList(),\n  c.dropOldFeeds(),\n  c.readOwnFile(),\n];\n",
  "search.py":
    "class Search:\n    def __init__(self, sort: str = None, done=None):\n        self.sort = sort or 'a'\n        self.done = done\n\n" +
    "def run(rows, any):\n    rows.sort()\n    any.done()\n    return any.sort\n",
  "page.tsx":
    "export interface Profile {\n  admin: string;\n}\nexport const Page = (p) => (\n  <p>\n    Sign in with admin accounts\n    {p.admin}\n  </p>\n);\n",
  ...Object.fromEntries(LOCALES.map((each) => [`locales/${each}.json`, `{\n  "host-tip": "${each}"\n}\n`])),
  "shop/views.py":
    'def voucher_index(request):\n    """Lists the vouchers."""\n    return render(request, "vouchers/index.html")\n',
  "shop/templates/vouchers/index.html": '<h1>Vouchers</h1>\n<a href="/orders">Link to orders</a>\n',
  "shop/templates/about.html": "<h1>About</h1>\n",
  "shop/expiry.py": "def voucher_expiry(voucher):\n    return voucher.expiry\n",
  "tests/test_shop.py": "def test_old_voucher():\n    assert voucher_expiry(1)\n",
  Makefile: "lint:\n\truff check\n\nstubs:\n\tbuf generate --template protobuf\n",
  "docs/api.md": "# API\n\n## Listing\n\nThe sort parameter orders the rows.\n",
};

test("the questions of a task in an application of several languages", async () => {
  const folder = history([
    ["Start", { ...FILES, "guard.ts": guard("user.isKnown && user.isActive", "/a") }],
    ["Check for an owner", { "guard.ts": guard("user.isKnown && user.isOwner", "/a") }],
    ["Go elsewhere", { "guard.ts": guard("user.isKnown && user.isOwner", "/b") }],
  ]);
  const { text, memory } = await commandsOn(FILES, async () => ({
    ...folder,
    memory: await open(folder.root),
  }));

  // `uses` gives a method's other spellings only where a schema ties them.
  for (const target of ["S.GetFeedList", "Feeds.GetFeedList"])
    expect.soft(await text("uses", { target })).toContain("client.ts:2 getFeedList");
  expect.soft(await text("uses", { target: "DropOldFeeds" })).toContain("client.ts:3 dropOldFeeds");
  expect.soft(await text("uses", { target: "ReadOwnFile" })).not.toContain("client.ts");

  // A call is no use of a plain field, and neither is the text between tags.
  expect
    .soft(await text("uses", { target: "Search.sort" }))
    .toContain("Possible: 1 (read)\n  search.py:9 run");
  expect.soft(await text("uses", { target: "Search.done" })).toContain("search.py:8 run");
  expect
    .soft(await text("uses", { target: "Profile.admin" }))
    .toContain("Possible: 1 (read)\n  page.tsx:7 Page");

  // `uses` leads with the main language, and gives as many places as were asked for.
  const page = await text("uses", { target: "host-tip", limit: 4 });
  expect.soft(page).toContain("Mentions: 5\n  locales/en.json:2");
  expect.soft(page).toContain("… 1 more: continue with --offset 4");

  // `find` favours tests, documents and build files when its words lead there.
  expect.soft(await text("find", { words: "voucher expiry" })).toMatch(/^shop\/expiry.py:1/);
  expect.soft(await text("find", { words: "test of voucher expiry" })).toMatch(/^tests\/test_shop.py:1/);
  expect
    .soft(await text("find", { words: "generate protobuf with buf" }))
    .toContain("Makefile:5  buf generate");
  expect
    .soft(await text("find", { words: "documentation of sort" }))
    .toContain("docs/api.md:5  The sort parameter");
  expect.soft(await text("find", { words: "voucher expiry" })).not.toContain("In documents");

  // `why` marks the commits that changed the very line.
  const past = await text("why", { target: "guard.ts:2" });
  expect.soft(past).toContain('"Check for an owner"  [changed line 2]');
  expect.soft(past).toContain('"Go elsewhere"\n');

  const items = await memory.brief("Fix the voucher index not linking to orders");
  expect(items.filter(({ heading }) => heading === "Templates")).toMatchObject([
    {
      place: "shop/templates/vouchers/index.html:2",
      text: expect.stringContaining("rendered by voucher_index"),
    },
  ]);
});
