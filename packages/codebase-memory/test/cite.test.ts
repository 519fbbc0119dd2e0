import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { kitEntry } from "../../../test/support/run-amk.js";
import { scratchFolder } from "../../../test/support/scratch.js";
import { project, sources } from "./support/project.js";

const SHOP = sources({
  "src/cart.ts": `
    import { round } from "./money";
    export class Cart {
      total() {
        const subTotal = response.json();
        return round(subTotal);
      }
    }
    export class GiftCart extends Cart {}
    export function emptyCart() {}
    `,
  "src/money.ts": "export const round = (amount) => amount;\n",
  "app/(shop)/[id]/page.tsx": "export default function Page() {}\n",
  "docs/my notes.md": "See [the cart](../src/cart.ts#L2) and [nothing](gone.md).\n",
  ".env": "KEY=1\n",
});

const RIGHT = [
  "It is in src/cart.ts:3.",
  "(src/cart.ts:2-7), really",
  "`cart.ts:3:5`",
  "**./src/cart.ts#L3-L6**",
  String.raw`src\cart.ts:9`,
  "`src/cart.ts#Cart.total`",
  "`src/cart.ts::emptyCart`",
  "`Cart.total()` at `src/cart.ts:4`",
  "src/cart.ts:5 (`round`)",
  "`subTotal` in src/cart.ts:4",
  "`emptyCart` is defined in [src/cart.ts:9](src/cart.ts#L9)",
  "`GiftCart.total`",
  "`Cart#total`",
  "`src/`",
  "`docs/my notes.md`",
  "[notes](docs/my%20notes.md#top)",
  "`app/(shop)/[id]/page.tsx:1`",
  "in app/(shop)/[id]/page.tsx:1, too",
  "```\n  at total (src/cart.ts:4:9)\n```",
];

const WRONG = {
  "src/cart.ts:10": undefined,
  "src/cart.ts:0": undefined,
  "src/cart.ts:7-3": undefined,
  "`src/money.ts`, line 4": undefined,
  "lib/cart.ts:3": "src/cart.ts",
  "see src/mony.ts.": "src/money.ts",
  "`src/cart.js`": "src/cart.ts",
  "`src/models/`": undefined,
  "`emptyCart` at src/cart.ts:3": "emptyCart at src/cart.ts:9",
  "`emptyCart` at src/cart.ts:90": "emptyCart at src/cart.ts:9",
  "src/money.ts:1 — `Cart.total`": "Cart.total at src/cart.ts:3",
  "`emptyCart()` in `src/money.ts`": "emptyCart at src/cart.ts:9",
  "`src/money.ts#emptyCart`": "emptyCart at src/cart.ts:9",
  "`src/money.ts#nothing`": undefined,
  "`Cart.totl`": "Cart.total at src/cart.ts:3",
  "`Cart.emptyCart()`": "emptyCart at src/cart.ts:9",
  "`emptyCarts()`": "emptyCart at src/cart.ts:9",
};

const UNCHECKED = ["`subTotal`", "`response.json`", "`.env:1`", "../other/a.ts:3"];

const NOT_CITED = [
  "Node.js, and/or TCP/IP at 10:30, e.g. v1.2.3 on localhost:3000 or example.com:8080.",
  "https://example.com/src/gone.ts:3 and [a page](https://example.com/a.md) and [here](#top)",
  "`npm test`, `true`, `--json`, `src/*.ts`, `@scope/name`, `<path>:<line>`, `application/json`",
  "```ts\nimport { newThing } from './new/file.ts';\n`notYet()`\n```",
];

test("cite tells right citations from wrong ones, and suggests the right place", async () => {
  const { memory } = await project(SHOP);
  const verdicts = async (text: string) => {
    const { items } = await memory.cite({ text });
    return [text, ...items.map(({ status, suggestions }) => [status, ...suggestions.slice(0, 1)].join(" "))];
  };

  const expected = [
    ...RIGHT.map((text) => [text, "right"]),
    ...Object.entries(WRONG).map(([text, near]) => [text, near ? `wrong ${near}` : "wrong"]),
    ...UNCHECKED.map((text) => [text, "unchecked"]),
    ...NOT_CITED.map((text) => [text]),
  ];
  expect(await Promise.all(expected.map(([text]) => verdicts(text)))).toEqual(expected);
});

test("the engine reads only the project's own files, and a document's links start at its folder", async () => {
  const { memory } = await project(SHOP);
  expect(await memory.cite({ file: "docs/my notes.md" })).toMatchObject({ right: 1, wrong: 1 });
  await expect(memory.cite({ file: ".env" })).rejects.toMatchObject({ code: "file_unreadable" });
  await expect(memory.cite({ file: "../answer.md" })).rejects.toMatchObject({ code: "outside_root" });
  await expect(memory.cite({})).rejects.toMatchObject({ code: "invalid_input" });

  const noise = ["`", "](", "a.", "a::", "(", ":1,", " ", "]"]
    .map((piece) => piece.repeat(40_000))
    .join("\n");
  expect((await memory.cite({ text: noise })).wrong).toBe(0);
});

test("amk cite reads a pipe or any file, and exits 1 on a wrong citation", { tags: "slow" }, () => {
  const { root } = scratchFolder(SHOP);
  const answer = scratchFolder({
    "answer.md": "Sums are in src/cart.ts:3.\r\n`emptyCart` is at src/cart.ts:2.\r\n",
  });
  const cite = (args: string[], input = "") =>
    spawnSync(process.execPath, [kitEntry, "cite", ...args], { cwd: root, input, encoding: "utf8" });

  expect(cite([], "src/cart.ts:3")).toMatchObject({
    status: 0,
    stdout: "1 citation: 1 right, 0 wrong, 0 unchecked\n",
  });
  expect(cite([answer.path("answer.md")])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/answer\.md:2 .*Try: emptyCart at src\/cart\.ts:9\n/),
  });
  expect(cite([])).toMatchObject({ status: 2, stderr: expect.stringContaining("empty") });
});

test("a name is found after the digits that it is glued to", async () => {
  const { memory } = await project({ "app.py": `flags["2fa_enabled"] = fetch("/a%20nextPage")\n` });
  const { items } = await memory.cite({ text: "`lastPage`, `fa_enabled` and `nextPage`" });
  expect(items.map(({ status }) => status)).toEqual(["wrong", "unchecked", "unchecked"]);
});
