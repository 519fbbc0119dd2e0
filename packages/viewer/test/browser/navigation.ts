import { expect, test } from "vitest";
import { at, openMarket } from "./market.js";

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true };

export function navigationTests() {
  test("Back, Forward and reloading keep filters, open lists, scrolling and the theme", async () => {
    const { page, events, visit, go, follow, expectTitle, expectText } = await openMarket("notes", {
      viewport: { width: 1200, height: 500 },
    });
    const filter = page.getByRole("searchbox");
    await filter.fill("overdue");
    await follow("Renamed and overdue");
    await expectTitle("Renamed and overdue");
    await page.goBack();
    await expect.poll(() => filter.inputValue()).toBe("overdue");

    await visit("Routes");
    await filter.fill("checkout");
    await page.getByText("1 more caller").click();
    await follow("payAgain");
    await expectTitle("payAgain");
    await page.goBack();
    await expectText("src/web/client.js:2");
    expect(await filter.inputValue()).toBe("checkout");

    await go(at("map", "src/many.js"));
    await page.getByRole("button", { name: "Show 52 more" }).click();
    const link = page.locator("aside").getByRole("link", { name: "filler50" });
    await link.scrollIntoViewIfNeeded();
    const scrolled = () => page.locator("aside").evaluate(({ scrollTop }) => scrollTop);
    const position = await scrolled();
    expect(position).toBeGreaterThan(500);
    await link.click();
    await expectTitle("filler50");
    expect(await scrolled()).toBe(0);
    for (const step of ["goBack", "goForward", "goBack"]) await page[step]();
    await expectTitle("many.js");
    expect(await scrolled()).toBe(position);

    await page.getByRole("button", { name: "Use the dark theme" }).click();
    await page.waitForFunction(() => history.state.numbers["main aside"] > 0);
    await page.reload();
    events.splice(1);
    await page.getByRole("button", { name: "Use the light theme" }).waitFor();
    expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(
      "rgb(19, 20, 23)",
    );
    expect(await scrolled()).toBe(position);
  });

  test("on a phone, a tap in a list shows its result, and Back returns to the list", async () => {
    const { page, go, expectTitle } = await openMarket("notes", PHONE);
    const scrolled = () => page.evaluate(() => scrollY);
    const taps = [
      ["notes", "Guarded", "Guarded"],
      [at("map", "src/core/tax.js", "rate"), "Cart.total", "Cart.total"],
      ["change", "lonely", "lonely"],
      ["routes", "checkout", "checkout"],
      [at("dependencies", "src"), "web/", "web/"],
    ];
    for (const [hash, name, title] of taps) {
      await go(hash);
      const link = page.locator("main a:not(.tile)", { hasText: new RegExp(`^${name}`) }).first();
      await link.scrollIntoViewIfNeeded();
      const before = await scrolled();
      await link.tap();
      await expectTitle(title);
      const { y } = await page.getByRole("heading", { level: 1 }).boundingBox();
      expect([hash, y >= 0 && y < 200]).toEqual([hash, true]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
      await page.goBack();
      await expect.poll(scrolled).toBe(before);
    }

    await go(at("map", "src/core/tax.js"));
    await page.evaluate(() => scrollTo(0, 100));
    await page.getByRole("group").getByRole("link", { name: "rate," }).tap();
    await expectTitle("rate");
    expect(await scrolled()).toBe(100);
  });

  test("Escape and the arrows work after a search, inside a class, and in the other drawings", async () => {
    const { page, go, expectTitle, follow } = await openMarket("map");
    const focused = () => page.locator(":focus").getAttribute("aria-label");
    const press = (key: string) => page.keyboard.press(key);
    await page.keyboard.type("/Cart.total\n");
    await expectTitle("Cart.total");
    await press("ArrowRight");
    const beside = await focused();
    expect(beside).toMatch(/^(constructor|clear|size),/);
    await press("ArrowDown");
    expect(await focused()).not.toBe(beside);
    const [name] = (await focused()).split(",");
    await press("Enter");
    await expectTitle(`Cart.${name}`);
    for (const title of ["Cart", "cart.js", "core"]) {
      await press("Escape");
      await expectTitle(title);
    }
    for (const title of ["cart.js", "Cart", "Cart.total"]) {
      await press("Enter");
      await expectTitle(title);
    }

    // The first Escape only closes the search, and a search may lead to where the reader already is.
    await page.keyboard.type("/zebra");
    await press("Escape");
    await page.keyboard.type("/Cart.total\n");
    await expectTitle("Cart.total");
    await press("Escape");
    await expectTitle("Cart");

    await go("notes");
    await follow("Twenty");
    await expectTitle("Twenty");
    await press("Escape");
    await expectTitle("Notes");
    await go(at("dependencies", "src"));
    for (const key of ["ArrowDown", "Enter"]) await press(key);
    await expectTitle("web/");
    await press("Escape");
    await expectTitle("Dependencies");
  });
}
