import { appendFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { namesSought } from "../src/hook/searches.js";
import { project, send, snapshot } from "./project.js";

const root = realpathSync(import.meta.dirname);

test.for([
  ["grep -rn cartTotal src", ["cartTotal"]],
  ["rg -t ts -A 3 '\\bcartTotal\\(' | head", ["cartTotal"]],
  ["cd src && git grep -n -e 'function cartTotal' -- '*.ts'", ["cartTotal"]],
  ["grep -rE --include '*.ts' '(cartTotal|Cart\\.add)' .", ["cartTotal", "Cart.add"]],
  ["grep -r 'cartTotal\\|addItem' .", ["cartTotal", "addItem"]],
  ["find . -name '*.ts' | xargs grep -l cartTotal", ["cartTotal"]],
  ["bash -lc 'rg \"def cart_total\\b\"'", ["cart_total"]],
  ["npm test | grep cartTotal", []],
  ["grep -rv cartTotal .", []],
  ["grep 'cart.*total' -r .", []],
  ["rg 'the cart is empty'", []],
  ["rg cartTotal ../elsewhere node_modules/cart ~/notes", []],
  ["rg --files src", []],
  ["echo grep cartTotal", []],
])("the names that `%s` seeks", async ([command, names]) => {
  expect(await namesSought({ type: "after-tool", call: { kind: "shell", command } }, root, root)).toEqual(
    names,
  );
});

test(
  "a search for a known name gets one line, once, and none from an index that is out of date",
  { tags: "slow" },
  async () => {
    const shop = project({
      "src/cart.ts": "export function cartTotal() {\n  return 1;\n}\n",
      "src/pay.ts": 'import { cartTotal } from "./cart";\nexport const owed = cartTotal();\n',
    });
    await shop.amk("init --host claude-code --hooks");
    await shop.amk("index");
    const { command } = shop.json(".claude/settings.json").hooks.PostToolUse[0].hooks[0];
    async function grep(session_id: string, pattern: string) {
      const event = {
        hook_event_name: "PostToolUse",
        session_id,
        cwd: shop.root,
        tool_name: "Grep",
        tool_input: { pattern },
      };
      const { stdout } = await send(command, event, shop.root, shop.env);
      return stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext;
    }
    expect(await grep("one", "cartTotal")).toBe(
      "amk: function cartTotal (src/cart.ts:1): 2 certain uses: src/pay.ts:1,2.",
    );
    expect([await grep("one", "cartTotal\\("), await grep("one", "unknownName")]).toEqual(["", ""]);

    const extra = join(shop.root, "src/extra.ts");
    writeFileSync(extra, 'import { cartTotal } from "./cart";\n');
    expect(await grep("three", "cartTotal")).toBe("");
    rmSync(extra);
    expect(await grep("three", "cartTotal")).toContain("2 certain uses");

    appendFileSync(join(shop.root, "src/pay.ts"), "export const again = cartTotal();\n");
    const index = () => snapshot(join(shop.root, ".agent/memory/graph"))["index.db"];
    const before = index();
    expect(await grep("two", "cartTotal")).toBe("");
    expect(index() === before).toBe(true);
  },
);
