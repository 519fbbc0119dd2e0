import { expect, test } from "vitest";
import { ask, at, openMarket } from "./market.js";

const TAX = "src/core/tax.js";
const LISTS = ["Tests to run", "Dependents", "Gaps"];

export function changeTests() {
  test("it leads with the tests and their command, then the old names, and has the CLI's counts", async () => {
    const { page, totalOf, expectIn } = await openMarket("change");
    const [changed, gaps] = [
      await ask("changed", { base: "HEAD" }),
      await ask("recap gaps", { base: "HEAD" }),
    ];
    const totals = {
      "Tests to run": changed.impact.tests.total,
      "Still uses an old name": changed.leftovers.total,
      Gaps: gaps.total,
      "Changed symbols": changed.total,
      Dependents: changed.impact.total,
      "Routes reached": changed.impact.routes.total,
      "Changed files": changed.files.total,
    };
    const titles = await page
      .locator("aside section")
      .evaluateAll((all) => all.map((each) => each.ariaLabel));
    expect(titles).toEqual(Object.keys(totals));
    for (const [title, total] of Object.entries(totals))
      expect([title, await totalOf(title)]).toEqual([title, total]);
    await expectIn("Tests to run", changed.commands.items[0].command);
    await expectIn("Still uses an old name", "oldRound is now newRound");
  });

  test("a changed function, file or folder shows what it reaches, and nothing that another change does", async () => {
    const { page, go, totalOf, expectIn, expectTitle } = await openMarket(at("change", TAX));
    const textOf = (name: string) => page.getByRole("region", { name, exact: true }).innerText();
    await page.getByRole("group").getByRole("link", { name: "rate," }).click();
    await expectTitle("rate");
    const impact = await ask("impact", { target: `${TAX}#rate` });
    expect([await totalOf("Tests to run"), await totalOf("Dependents")]).toEqual([2, impact.total]);
    expect(impact.tests.total).toBe(2);
    await expectIn("Changed symbols", `2 test files · ${impact.total} dependents`);
    expect(await textOf("Tests to run")).toMatch(/node --test(?!.*log\.test)/s);
    await expectIn("Routes reached", "POST /checkout");
    expect(await page.getByRole("region", { name: "Still uses an old name" }).count()).toBe(0);

    for (const path of [TAX, "src/core", "src"]) {
      await go(at("change", path));
      for (const list of LISTS) expect([path, list, (await totalOf(list)) > 0]).toEqual([path, list, true]);
      expect([path, await totalOf("Tests to run")]).toEqual([path, path === "src" ? 3 : 2]);
    }
  });

  test("gaps and old names attach to the symbol that caused them, even one that is gone", async () => {
    const { page, go, expectTitle, expectIn, expectText, totalOf } = await openMarket("change");
    const gaps = () => page.getByRole("region", { name: "Gaps" }).innerText();
    await page.getByRole("region", { name: "Changed symbols" }).getByRole("link", { name: "legacy" }).click();
    await expectTitle("legacy");
    await expectIn("Dependents", "footer");
    expect(await page.getByRole("region", { name: "Still uses an old name" }).innerText()).not.toContain(
      "is now",
    );
    expect(await gaps()).toContain("Gone");

    await go(at("change", TAX, "newRound"));
    await expectIn("Still uses an old name", "src/web/receipt.js:2");
    expect(await gaps()).toContain("Renamed and overdue");
    await go(at("change", TAX, "rate"));
    for (const part of ["ask the accountant", "Stale", "AC1"]) expect(await gaps()).toContain(part);
    expect(await totalOf("Gaps")).toBe(3);
    for (const [name, title] of [
      ["Stale", "Stale"],
      ["AC1", "Specs"],
    ]) {
      await page.getByRole("region", { name: "Gaps" }).getByRole("link", { name }).click();
      await expectTitle(title);
      await page.goBack();
    }
    await go(at("change", TAX, "lonely"));
    expect([await totalOf("Gaps"), await gaps()]).toEqual([1, expect.stringContaining("no test is seen")]);

    await go(at("change", "src/web/steps.js"));
    await expectText("Nothing changed here.");
    await expectIn("Dependents", "three");
  });
}
