import { openViewer } from "@amk/viewer";
import { expect, test } from "vitest";
import { scratchFolder, scratchRepository } from "../../../../test/support/scratch.js";
import { MARKUP } from "../project.js";
import { htmlOf, open, VIEWS } from "./page.js";

/** The page of a large project, of which it holds one symbol. */
async function summaryOf(path: string, qualifiedName: string) {
  const file = {
    path,
    language: "Go",
    lines: 9,
    symbols: 90_000,
    isTest: false,
    generated: false,
    uses: [],
  };
  const symbol = { file: 0, qualifiedName, kind: "function", line: 1, endLine: 3, signature: "" };
  const symbols = { items: [{ ...symbol, callers: 7, callees: 0 }], total: 90_000 };
  const read = async (name: string) =>
    name === "graph summary" ? { files: [file], symbols, calls: [] } : undefined;
  const viewer = await openViewer({ root: scratchFolder().root, read });
  return (await viewer.render()).html;
}

export function viewTests() {
  test("search leads to a symbol, its callers and its callees, and Back returns", async () => {
    const { page, expectTitle, expectIn } = await open();
    await page.keyboard.press("/");
    await page.keyboard.type("TOTAL billing");
    await page.keyboard.press("Enter");
    await expectTitle("Cart.total");
    await expectIn("Callers", "src/web/server.ts:5");

    await page.getByRole("region", { name: "Callees" }).getByRole("link", { name: "price" }).click();
    await expectTitle("price");
    await expectIn("Callers", "price.test.ts, top level");
    await expectIn("Notes", "Prices are rounded");
    await page.goBack();
    await expectTitle("Cart.total");

    await page.getByRole("combobox").fill("zebra");
    expect(await page.getByRole("status").innerText()).toContain("No name matches");
  });

  test("the map goes down to a symbol by pointer, and in and out by keyboard", async () => {
    const { page, expectTitle, follow } = await open({ hash: "map" });
    const tile = (name: string) => page.getByRole("group").getByRole("link", { name: `${name},` });
    for (const name of ["src", "billing", "cart.ts", "Cart"]) {
      await tile(name).click({ position: { x: 12, y: 8 } });
      await expectTitle(name);
    }
    await follow("total");
    await expectTitle("Cart.total");

    await page.getByRole("navigation", { name: "Path" }).getByRole("link", { name: "billing" }).click();
    await expectTitle("billing");
    await page.getByRole("group").getByRole("link").first().focus();
    for (const key of ["ArrowRight", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await expectTitle("price.ts");
    await page.keyboard.press("Escape");
    await expectTitle("billing");
    expect(await page.locator(":focus").getAttribute("aria-label")).toContain("price.ts");
  });

  test("the keyboard starts at the top, and keeps its place after a search or a link", async () => {
    const { page, expectTitle } = await open({ hash: "notes" });
    await expect.poll(() => page.title()).toContain("Notes");
    await page.keyboard.press("Tab");
    expect(await page.locator(":focus").innerText()).toBe("Skip to the content");

    await page.keyboard.type("/total billing\n");
    await expectTitle("Cart.total");
    await page.locator("aside:focus").waitFor();
    await page.getByRole("region", { name: "Callees" }).getByRole("link").press("Enter");
    await expectTitle("price");
    await page.locator("aside:focus").waitFor();
  });

  test("dependencies mark a cycle, and name the file that closes it", async () => {
    const { page, expectIn, follow } = await open({ hash: "dependencies?path=src" });
    await expectIn("Cycles", "billing/");
    await expectIn("Cycles", "web/");
    expect(await page.getByRole("img", { name: "In a cycle" }).count()).toBe(2);
    await follow("billing/");
    await expectIn("Used by", "web/");
    const link = page.getByRole("region", { name: "Uses" }).locator("details");
    if ((await link.getAttribute("open")) === null) await link.locator("summary").click();
    await expectIn("Uses", "src/billing/price.ts:1");
  });

  test("routes, growth, skipped files and tokens show their figures", async () => {
    const { page, visit, follow, expectText, expectTitle, expectIn } = await open({ hash: "routes" });
    await page.getByRole("searchbox").fill("post");
    await expect.poll(() => page.getByRole("row").count()).toBe(2);
    await follow("checkout");
    await expectTitle("checkout");
    await visit("Growth");
    await expectIn("Grew", "src/billing/\n+1");
    await visit("Skipped");
    await expectText("src/broken.ts\npartial");
    await visit("Tokens");
    await expectText("100 injected");
  });

  test("a change opens first, with its reach and its gaps on the map", async () => {
    const { page, expectIn } = await open();
    await expectIn("Changed symbols", "price\nmodified");
    await expectIn("Dependents", "Cart.total\n1 step");
    await expectIn("Routes reached", "POST /checkout");
    await expectIn("Tests to run", "tests/price.test.ts");
    await expectIn("Gaps", "round half to even");
    const toneOf = (name: string) => page.locator(`.tile[aria-label^="${name},"]`).getAttribute("data-tone");
    const tones = await Promise.all(["price.ts", "cart.ts", "server.ts", "log.ts"].map(toneOf));
    expect(tones).toEqual(["changed", "near", "far", null]);
  });

  test("a stale note shows on its code with what it superseded, and a criterion reopens", async () => {
    const { page, visit, follow, expectIn, expectText } = await open({ hash: "notes" });
    await expectIn("Need a look", "Prices are rounded");
    await follow("Prices are rounded");
    await expectIn("Supersedes", "Prices are floats");
    await expectText("amk notes confirm prices-are-rounded");
    expect(await page.locator(".tile[data-tone=warn]").getAttribute("aria-label")).toMatch(/^price,/);
    expect(await page.locator(".prose strong").innerText()).toBe("simple");

    await visit("Specs");
    await expectText("Prices are whole cents.\n\nreopened");
    await expectText("git --version");
  });

  test("conversations are searched, and give the command to forget an entry", async () => {
    const { page } = await open({
      hash: "conversations",
      permissions: ["clipboard-read", "clipboard-write"],
    });
    await page.getByRole("searchbox").fill("wrong?");
    expect(await page.locator("mark").innerText()).toBe("wrong?");
    expect(await page.getByRole("article").count()).toBe(1);
    await page.getByRole("article").getByRole("button", { name: "Copy" }).click();
    await page.getByText("Copied").waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^amk forget \w+$/);
  });

  test("markup in a note, a prompt, a route, a file's name and a signature stays text", async () => {
    const { page, visit, follow, expectText } = await open({ hash: "notes" });
    async function expectOnlyText(part: string) {
      await expectText(part);
      expect(await page.locator('img, main script, a:not([href^="#"])').count()).toBe(0);
    }
    await follow(MARKUP);
    await expectOnlyText("![a](x.png) b (javascript:alert(1))");
    await expectOnlyText(`Inline ${MARKUP}`);
    await visit("Conversations");
    await expectOnlyText(`Render ${MARKUP}</script>`);
    await visit("Routes");
    await expectOnlyText(`/odd/${MARKUP}`);
    await page.getByRole("combobox").fill("odd");
    await page.getByRole("option", { name: "function" }).click();
    await expectOnlyText(`odd(html = "${MARKUP}")`);
    await expectOnlyText(`src/odd/${MARKUP}.ts:1`);
  });

  test("the policy refuses markup and styles that the page did not bring", async () => {
    const { page, events } = await open();
    await expect(page.evaluate(() => (document.body.innerHTML = "<b>x</b>"))).rejects.toThrow("TrustedHTML");
    await page.evaluate(() => document.body.setAttribute("style", "display: none"));
    expect(await page.getByRole("main").isVisible()).toBe(true);
    await expect.poll(() => events.length).toBe(3);
    events.splice(1);
  });

  test("every view fits a phone, and the theme follows the system until it is switched", async () => {
    const { page, visit } = await open({ viewport: { width: 360, height: 740 }, colorScheme: "dark" });
    for (const view of VIEWS) {
      await visit(view);
      expect([view, await page.evaluate(() => document.documentElement.scrollWidth)]).toEqual([view, 360]);
    }
    expect(await page.getByText("Private page").isVisible()).toBe(true);
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    expect(await background()).toBe("rgb(19, 20, 23)");
    await page.getByRole("button", { name: "Use the light theme" }).click();
    expect(await background()).toBe("rgb(250, 249, 246)");
  });

  test("in a new project, each view says what would fill it", async () => {
    const { page, visit } = await open({
      html: await htmlOf(scratchRepository().root),
      hash: "nowhere?path=%",
    });
    for (const view of VIEWS.filter((each) => each !== "Skipped")) {
      await visit(view);
      expect(await page.getByRole("heading", { level: 1 }).innerText()).toMatch(/^No /);
    }
  });

  test("a summary says that it is one, and quotes the command that has the rest", async () => {
    const html = await summaryOf("it's.go", "Run\\\u0003");
    const { expectText } = await open({ html, hash: "map?path=it's.go&symbol=Run%5C%03" });
    await expectText("This is a summary.");
    await expectText(String.raw`amk callers 'it'\''s.go#Run'\\'${"\uFFFD"}'`);
  });

  test("markup in a symbol's name stays text", async () => {
    const { page, expectTitle } = await open({ html: await summaryOf("Odd.kt", MARKUP) });
    await page.getByRole("combobox").fill("<img");
    await page.getByRole("option").click();
    await expectTitle(MARKUP);
    expect(await page.locator("img").count()).toBe(0);
  });
}
