// Lists the digests by which `amk init` knows the paragraphs of the Python agent-memory-kit's documents.
// Usage: node scripts/python-kit-paragraphs.mjs PAYLOAD... (the folder agent_memory_kit/payload of each release)
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const DOCUMENTS = ["AGENTS.md", "SETUP.md", "SECURITY.md", ".github/copilot-instructions.md"];
const OUTPUT = new URL("../packages/cli/src/setup/python-kit/paragraphs.json", import.meta.url);

const digests = process.argv
  .slice(2)
  .flatMap((folder) => DOCUMENTS.map((name) => readFileSync(join(folder, name), "utf8")))
  .flatMap((text) => text.split(/\n\n+/))
  .map((paragraph) =>
    createHash("sha256").update(paragraph.replace(/\s+/g, " ").trim()).digest("hex").slice(0, 8),
  );
const rows =
  [...new Set(digests)]
    .sort()
    .join(" ")
    .match(/(?:\w+ ?){1,11}/g) ?? [];
writeFileSync(
  OUTPUT,
  `${JSON.stringify(
    rows.map((row) => row.trim()),
    null,
    2,
  )}\n`,
);
