import { expect, test } from "vitest";
import { snapshotIn } from "../project.js";
import { ask, market, openMarket } from "./market.js";

export function memoryTests() {
  test("every note that the gate fails needs a look, and a hazard has its owner and control", async () => {
    const { page, go, expectText, expectIn } = await openMarket("notes");
    const reports = [await ask("notes check"), await ask("notes check", { scope: "personal" })];
    const failing = new Set(
      reports.flatMap(({ items }) =>
        items.filter((each) => each.severity === "error").flatMap(({ id }) => id ?? []),
      ),
    );
    const links = await page
      .getByRole("region", { name: "Need a look" })
      .getByRole("link")
      .evaluateAll((all) => all.map(({ hash }) => hash));
    expect(new Set(links)).toEqual(new Set([...failing].map((id) => `#notes?id=${String(id)}`)));
    await expectIn("Need a look", "Overdue\nreview overdue");
    await expectIn("Faults in other files", ".agent/notes/torn.md");

    await go(`notes?id=${market.ids.Overdue}`);
    await expectText("Its review was due on 2020-01-01");
    await go(`notes?id=${market.ids.Guarded}`);
    await expectText("Owner\n@payments\nControl\ntests/far.test.js");
    await go(`notes?id=${market.ids.Unguarded}`);
    await expectText("This hazard has no owner and no enforcing control.");
  });

  test("the standing rules are listed, and what no longer holds is marked before it is opened", async () => {
    const { page, expectIn, totalOf } = await openMarket("conversations");
    await expectIn("Standing rules", "Always use pnpm");
    await expectIn("Standing rules", "1 other rule is superseded, expired or marked as wrong");
    expect(await totalOf("Standing rules")).toBe(1);
    const summaryOf = (hasText: string) => page.locator("summary", { hasText }).innerText();
    expect(await page.locator("details[open]", { hasText: "version 14" }).count()).toBe(0);
    expect(await summaryOf("version 14")).toContain("superseded");
    expect(await summaryOf("version 16")).not.toContain("superseded");
    expect(await summaryOf("Fridays")).toContain("marked as wrong");
  });

  test("a shared page has no rule, no personal note's fault, and no path of this machine", () => {
    const [own, shared] = [market.html, market.sharedHtml].map((html) => JSON.stringify(snapshotIn(html)));
    expect(own).toMatch(/hush/i);
    expect(shared).toContain("review-overdue");
    for (const secret of [/hush/i, market.home, market.root]) expect(shared).not.toMatch(secret);
  });
}
