import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { AmkError } from "@amk/core";
import { chromium, type Browser } from "playwright-core";
import * as v from "valibot";
import { corpusNamed } from "../corpora/catalog.js";
import { measure } from "../speed/process.js";
import { describeHardware, formatBytes, formatSeconds } from "../speed/report.js";
import { withScratchFolder } from "../support/cache.js";
import { execute } from "../support/execute.js";
import { percentile } from "../support/percentile.js";
import { formatTable, formatVerdict } from "../support/table.js";
import { amkCommand, setUpAmk } from "../tools/amk.js";

const HELP = `Usage: npm run eval -- viewer [CORPUS...] [--browser PATH] [--runs N]

The size of the page that amk view writes, and the time until it is usable in Chromium (default: django and gostd).

  --browser PATH  Chromium (default: $AMK_TEST_BROWSER, or /usr/bin/chromium)
  --runs N        How many times to load each page (default: 7)`;

const MAX_BYTES = 3_000_000;
const MAX_SECONDS = 1;

const Written = v.object({ file: v.string(), bytes: v.number(), summarised: v.array(v.string()) });

type Trial = Awaited<ReturnType<typeof trial>>;

const ROWS: Record<string, (result: Trial) => string> = {
  Code: ({ size }) => size,
  "amk view, index warm": ({ written }) => formatSeconds(written.seconds),
  "Its peak memory": ({ written }) => formatBytes(written.peakBytes),
  Page: ({ page }) => formatBytes(page.bytes),
  "Map drawn": ({ drawn }) => formatSeconds(drawn),
  "First search answered": ({ usable }) => formatSeconds(usable),
  "The same, slowest load": ({ slowest }) => formatSeconds(slowest),
  Summarised: ({ page }) => page.summarised.join(", ") || "no",
};

export async function run(args: string[]): Promise<boolean> {
  const options = {
    browser: { type: "string" },
    runs: { type: "string" },
    help: { type: "boolean" },
  } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (values.help) {
    console.log(HELP);
    return true;
  }

  const browser = await launch(values.browser ?? process.env.AMK_TEST_BROWSER ?? "/usr/bin/chromium");
  const results = new Map<string, Trial>();
  try {
    for (const name of positionals.length > 0 ? positionals : ["django", "gostd"])
      results.set(
        name,
        await withScratchFolder((folder) => trial(browser, name, folder, Number(values.runs) || 7)),
      );
  } finally {
    await browser.close();
  }

  const rows = Object.entries(ROWS).map(([title, cell]) => [title, ...[...results.values()].map(cell)]);
  const verdicts = Object.entries(targetsOf(results));
  console.log(`${describeHardware()}, Chromium ${browser.version()}\n`);
  console.log(`${formatTable(["", ...results.keys()], rows)}\n`);
  for (const [target, met] of verdicts) console.log(`${target}: ${formatVerdict(met)}`);
  return verdicts.every(([, met]) => met);
}

function targetsOf(results: ReadonlyMap<string, Trial>): Record<string, boolean> {
  const [django, gostd] = [results.get("django"), results.get("gostd")];
  return {
    ...(django && {
      "django is under 3 MB": django.page.bytes < MAX_BYTES,
      "django is usable within a second": django.usable <= MAX_SECONDS,
    }),
    ...(gostd && {
      "gostd is summarised, and says so": gostd.page.summarised.length > 0 && gostd.saysSummary,
    }),
  };
}

async function launch(executablePath: string): Promise<Browser> {
  try {
    return await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  } catch (cause) {
    const hint = "Install Chromium, and give its path with --browser.";
    throw new AmkError("program_missing", `${executablePath} did not start.`, { hint, cause });
  }
}

async function trial(browser: Browser, name: string, folder: string, runs: number) {
  const amk = await setUpAmk(corpusNamed(name), folder);
  // This also builds the index.
  execute(amkCommand(amk.root, folder, "routes"));
  const written = await measure(amkCommand(amk.root, folder, "view", "--no-open", "--json"), {
    watchMemory: true,
  });
  const page = v.parse(Written, JSON.parse(written.output));

  const loads = [];
  while (loads.length < runs) loads.push(await load(browser, page.file));
  const usable = loads.map((each) => each.usable);
  return {
    size: amk.coverage(),
    written,
    page,
    drawn: percentile(
      loads.map((each) => each.drawn),
      0.5,
    ),
    usable: percentile(usable, 0.5),
    slowest: Math.max(...usable),
    saysSummary: loads.every((each) => each.saysSummary),
  };
}

/** An expression for the page: the seconds from the start of navigation until a frame with `selector` is painted. */
const secondsUntil = (selector: string) => `new Promise(function look(resolve) {
  const isThere = document.querySelector(${JSON.stringify(selector)}) !== null;
  requestAnimationFrame(() => isThere ? setTimeout(() => resolve(performance.now() / 1000)) : look(resolve));
})`;

/** Loads the page in a new profile, and searches as soon as the map is there. */
async function load(browser: Browser, file: string) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const timeOf = async (selector: string) => v.parse(v.number(), await page.evaluate(secondsUntil(selector)));
  try {
    await page.goto(pathToFileURL(file).href, { waitUntil: "commit" });
    const drawn = await timeOf(".tile");
    await page.keyboard.press("/");
    await page.keyboard.insertText("read");
    const usable = await timeOf("[role=option]");
    return { drawn, usable, saysSummary: await page.getByText("This is a summary.").isVisible() };
  } finally {
    await page.close();
  }
}
