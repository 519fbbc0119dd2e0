import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { recordUsage } from "@amk/core/usage";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { runAmk } from "../../../../test/support/run-amk.js";
import { scratchFolder } from "../../../../test/support/scratch.js";
import { shop } from "../project.js";

export const VIEWS = [
  "Map",
  "Dependencies",
  "Routes",
  "Growth",
  "Skipped",
  "Blast radius",
  "Notes",
  "Specs",
  "Conversations",
  "Tokens",
];

let browser;
let shopHtml: string | undefined;

export function useBrowser(executablePath: string) {
  beforeAll(async () => {
    const { chromium } = await import("playwright-core");
    browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  });
  afterAll(() => browser?.close());
}

export async function htmlOf(root: string, ...args: string[]) {
  const { stdout } = await runAmk(root, ["view", "--no-open", "--json", ...args]);
  return readFileSync(JSON.parse(stdout).file, "utf8");
}

async function shopPage() {
  const { root } = await shop();
  recordUsage(root, { via: "hook", name: "prompt", text: "word ".repeat(80), ms: 50 });
  return htmlOf(root, "--base", "HEAD");
}

/** Whatever the test then does, the page may log nothing, throw nothing and ask for nothing. */
export async function open({ html = "", hash = "", ...options } = {}) {
  const folder = scratchFolder({ "page.html": html || (shopHtml ??= await shopPage()) });
  const url = pathToFileURL(folder.path("page.html")).href;
  const page = await browser.newPage({ reducedMotion: "reduce", timezoneId: "UTC", ...options });
  page.setDefaultTimeout(30_000);
  const events: string[] = [];
  page.on("console", (message) => events.push(message.text()));
  page.on("pageerror", (error) => events.push(error.message));
  page.on("dialog", (dialog) => events.push(dialog.message()));
  page.on("request", (request) => events.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(events).toEqual([url]);
  });
  await page.goto(`${url}#${hash}`);
  await page.getByRole("main").waitFor();

  const text = (locator) => expect.poll(() => locator.innerText(), { timeout: 30_000, interval: 20 });
  return {
    page,
    events,
    go: async (hash: string) => {
      await page.evaluate(
        (to) =>
          new Promise((done) => {
            if (location.hash === to) return done(0);
            addEventListener("hashchange", () => setTimeout(done), { once: true });
            location.hash = to;
          }),
        new URL(`#${hash}`, url).hash,
      );
    },
    totalOf: async (region: string) =>
      Number(await page.getByRole("region", { name: region, exact: true }).locator(".total").innerText()),
    expectTitle: (title: string) => text(page.getByRole("heading", { level: 1 })).toBe(title),
    expectIn: (region: string, part: string) =>
      text(page.getByRole("region", { name: region, exact: true })).toContain(part),
    expectText: (part: string) => text(page.getByRole("main")).toContain(part),
    follow: (name: string) => page.getByRole("main").getByRole("link", { name }).first().click(),
    visit: async (view: string) => {
      const link = page.getByRole("navigation", { name: "Views" }).getByRole("link", { name: view });
      await link.click();
      await link.and(page.locator("[aria-current=page]")).waitFor();
    },
  };
}
