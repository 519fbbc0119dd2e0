import { expect, test } from "vitest";
import { ask, at, ODD, openMarket } from "./market.js";

const SYMBOLS = [
  ["src/core/tax.js", "rate"],
  ["src/core/cart.js", "Cart"],
  ["src/core/cart.js", "Cart.constructor"],
  ["src/core/cart.js", "Cart.total"],
  [ODD, "quoted"],
];

export function factTests() {
  test("a symbol's callers, callees, uses by tier and history have the CLI's counts", async () => {
    const { page, go, totalOf, expectIn } = await openMarket("map");
    for (const [path, name] of SYMBOLS) {
      await go(at("map", path, name));
      const target = `${path}#${name}`;
      const uses = await ask("uses", { target });
      expect({
        name,
        callers: await totalOf("Callers"),
        callees: await totalOf("Callees"),
        tiers: (await page.locator(".tier .end").allInnerTexts()).map(Number),
        commits: await totalOf("History"),
      }).toEqual({
        name,
        callers: (await ask("callers", { symbol: target })).total,
        callees: (await ask("callees", { symbol: target })).total,
        tiers: [uses.total, uses.possible.total, uses.mentions.total],
        commits: (await ask("why", { target })).total,
      });
    }

    await go(at("map", "src/core/tax.js", "rate"));
    // One caller calls it on two lines.
    expect(await totalOf("Callers")).toBe(3);
    await page.getByText("Mentions").click();
    await expectIn("Uses", "settings.yml:1");
    await expectIn("History", "not yet committed\nDouble the <b>rate</b>");
    await go(at("map", "src/core/cart.js", "Cart.total"));
    await page.getByText("Possible").click();
    await expectIn("Uses", "src/web/steps.js:5");
    await go("map");
    await expectIn("Most called", "rate\n3 callers");
  });

  test("a route names who calls it, and the file that closes a cycle has its import's line", async () => {
    const { page, go, follow, expectText, expectTitle, expectIn } = await openMarket("routes");
    await expectText("No caller is known");
    await page.getByRole("searchbox").fill("payagain");
    await page.getByText("1 more caller").click();
    await expectText("src/web/client.js:1");
    await follow("payAgain");
    await expectTitle("payAgain");

    await go(at("dependencies", "src"));
    await expectIn("What closes them", "src/core/cart.js:3\nuses src/web/log.js");
  });

  test("search takes a name or a place as code, a manual or a stack trace writes it", async () => {
    const { page } = await openMarket("map");
    const first = {
      "shop/billing/invoice.py:6": [
        "shop.billing.invoice.render",
        "invoice.render",
        "billing.render",
        "shop.billing.invoice.render(text)",
        "shop::billing::invoice::render",
        "invoice.py#render",
        "invoice.py:7",
        'File "/srv/app/shop/billing/invoice.py", line 7, in render',
      ],
      "shop/mail/letter.py:1": ["shop.mail.letter.render", "example.com/org/shop/mail.render"],
      "src/core/cart.js:9": [
        "total()",
        "`Cart.total()`",
        "Cart#total",
        "Cart::total",
        "Cart->total",
        "(*Cart).total",
        "this.total();",
        "src/core/cart.js:11",
        "./src/core/cart.js:11:5",
        "cart.js:10-12",
        "cart.js#L11",
        "cart.js(11,5)",
        "src\\core\\cart.js:11",
        "/home/me/market/src/core/cart.js:11",
      ],
      "src/core/cart.js": ["cart.js:2", "cart.js:900", "./src/core/cart.js"],
      "shop/billing/invoice.py": ["shop/billing/invoice.py", "shop.billing.invoice"],
      "src/core": ["src/core", "src/core/", "./src/core", "core", "src.core"],
      [`${ODD}:1`]: [`${ODD}:2`, "quoted()"],
    };
    const found = await page.evaluate(async (queries) => {
      const input = document.querySelector("[role=combobox]");
      const results = [];
      for (const query of queries) {
        input.value = query;
        input.dispatchEvent(new Event("input"));
        await new Promise((done) => setTimeout(done));
        results.push([query, document.querySelector("[role=option] .detail")?.textContent]);
      }
      return results;
    }, Object.values(first).flat());
    expect(found).toEqual(
      Object.entries(first).flatMap(([place, queries]) => queries.map((each) => [each, place])),
    );

    await page.getByRole("combobox").fill("size()");
    await expect
      .poll(() => page.locator("[role=option] .name").allInnerTexts())
      .toEqual(["Who calls size()", "Cart.size"]);
  });
}
