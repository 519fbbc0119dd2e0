import { expect, test } from "vitest";
import { codeBlocks, wordsOf } from "../../test/support/markdown.js";
import { SHOP } from "../../test/support/shop.js";
import { PACKAGES, consumer } from "./support/consumer.js";
import { expectToRun } from "./support/program.js";

/** Runs a block's lines until one needs a person: it asks, or a comment says what to do. Returns how many of amk's ran. */
function runCommands(project, block: string) {
  let count = 0;
  for (const line of block.split("\n")) {
    const [tool, ...args] = wordsOf(line);
    if (tool === "#") break;
    if (tool === "npm") {
      project.npm(...args, "--ignore-scripts");
      continue;
    }
    count++;
    expect([tool, args[0]]).toEqual(["npx", "amk"]);
    const asks = line.endsWith("and asks");
    const { status, stdout, stderr } = project.tryAmk(...args.slice(1));
    expect(status, `${line}\n${stdout}${stderr}`).toBe(asks ? 3 : 0);
    if (asks) break;
  }
  return count;
}

test.each(PACKAGES)("$name installs alone, and its README's examples run", ({ name, readme, manifest }) => {
  const project = consumer(SHOP);
  project.npm("install", "--ignore-scripts", name);
  // npm brings the skill that an add-on extends.
  const peers = Object.keys(manifest.peerDependencies ?? {}).filter(
    (peer) => peer.startsWith("@amk/") && !manifest.peerDependenciesMeta?.[peer]?.optional,
  );
  expect(project.installed()).toEqual([...new Set(["@amk/core", name, ...peers])].sort());

  project.write({ "src/refunds.py": SHOP["src/refunds.py"].replace("<=", "<") });
  const [commands] = codeBlocks(readme, "sh");
  const programs = codeBlocks(readme, "ts");
  const commandsRun = runCommands(project, commands);
  for (const program of programs) expectToRun(project, program);
  expect(commandsRun + programs.length).toBeGreaterThan(0);
});
