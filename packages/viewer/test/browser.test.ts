// The tests in `browser/` are run from here, so that they share one browser and a few built pages.
import { describe } from "vitest";
import { changeTests } from "./browser/change.js";
import { commandTests } from "./browser/commands.js";
import { contrastTests } from "./browser/contrast.js";
import { factTests } from "./browser/facts.js";
import { useMarket } from "./browser/market.js";
import { memoryTests } from "./browser/memory.js";
import { navigationTests } from "./browser/navigation.js";
import { useBrowser } from "./browser/page.js";
import { viewTests } from "./browser/views.js";

const executablePath = process.env.AMK_TEST_BROWSER;
if (!executablePath)
  process.stderr.write(
    "Skipped the viewer's browser tests: set AMK_TEST_BROWSER to Chromium's path to run them.\n",
  );

describe.runIf(executablePath)("in Chromium", () => {
  useBrowser(executablePath);
  useMarket();
  viewTests();
  changeTests();
  factTests();
  memoryTests();
  navigationTests();
  contrastTests();
  // These come last, because they change the project.
  commandTests();
});
