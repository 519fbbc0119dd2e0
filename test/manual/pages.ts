import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "../support/run-amk.js";

const patterns = [":(glob)*.md", "docs/*.md", ":(glob)*/README.md", ":(glob)packages/*/README.md"];
const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", ...patterns];

/** Every page that is written for a reader. */
export const PAGES = execFileSync("git", listing, { cwd: checkout, encoding: "utf8" })
  .split("\0")
  .filter((path) => path !== "" && existsSync(join(checkout, path)))
  .map((path) => ({ path, text: readFileSync(join(checkout, path), "utf8") }));
