// What programs may rely on. CONTRIBUTING.md says which changes to these reports are allowed.
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkout } from "../../test/support/run-amk.js";
import { scratchRepository } from "../../test/support/scratch.js";
import { jsonOutputs, jsonReport } from "./support/json-output.js";
import { publicApi } from "./support/public-api.js";

/** Unlike the kit, it has every package beside it. */
const CLI = join(checkout, "packages/cli/dist/amk.js");
const amk = (args: string[], options = {}) =>
  execFileSync(process.execPath, [CLI, ...args], { encoding: "utf8", ...options }).trimEnd();

const folderOf = (name: string) => join(checkout, "packages", name);
const libraries = readdirSync(join(checkout, "packages")).filter(
  (name) => JSON.parse(readFileSync(join(folderOf(name), "package.json"), "utf8")).exports,
);

test.each(libraries)("the API of @amk/%s is as reported", async (name) => {
  await expect(publicApi(folderOf(name))).toMatchFileSnapshot(`../reports/${name}.api.txt`);
});

const REFERENCE_OPENING = `# Commands

This page is generated from the commands' declarations, as \`amk COMMAND --help\` is. Every command also takes
\`--root DIR\` and \`--json\`. [The CLI's README](../packages/cli/README.md) has those, the output and the exit statuses.`;

test("the command reference is current", async () => {
  const groups = amk(["help", "--all"])
    .split("\n\n")
    .map((section) => section.split("\n"))
    .filter(([, first]) => /^ {2}[a-z]/.test(first ?? ""));

  const sections = groups.flatMap(([title, ...rows]) => [
    `## ${title.replace(/\.$/, "")}`,
    ...rows.map((row) => {
      const name = /^ {2}([a-z-]+(?: [a-z-]+)*)/.exec(row)[1];
      const [usage, description, fields] = amk([...name.split(" "), "--help"]).split("\n\n");
      const own = fields.split("\n").slice(0, -2);
      const block = [usage.replace("Usage: ", ""), ...own].join("\n");
      return `### ${name}\n\n${description}\n\n\`\`\`text\n${block}\n\`\`\``;
    }),
  ]);
  await expect(`${[REFERENCE_OPENING, ...sections].join("\n\n")}\n`).toMatchFileSnapshot(
    "../../docs/commands.md",
  );
});

test("each command's JSON is as reported", async () => {
  const outputs = jsonOutputs(checkout);
  const commands = Array.from(
    amk(["help", "--all"]).matchAll(/^ {2}([a-z][a-z-]*(?: [a-z-]+)*)/gm),
    ([, name]) => name,
  );
  expect(new Set(outputs.keys())).toEqual(new Set(commands));
  await expect(jsonReport(outputs)).toMatchFileSnapshot("../reports/json-output.txt");
});

test("the MCP server's surface is as reported", async () => {
  const { root } = scratchRepository();
  function ask(flags: string[], methods: string[]) {
    const params = {
      protocolVersion: "2025-06-18",
      capabilities: {},
      clientInfo: { name: "test", version: "1" },
    };
    const requests = [{ method: "initialize", params }, ...methods.map((method) => ({ method }))];
    const input = requests
      .map((request, id) => `${JSON.stringify({ jsonrpc: "2.0", id, ...request })}\n`)
      .join("");
    const replies = amk(["mcp", "--root", root, ...flags], { input })
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(replies).toHaveLength(requests.length);
    return Object.assign(
      {},
      ...replies
        .filter(({ id }) => id > 0)
        .sort((a, b) => a.id - b.id)
        .map(({ result }) => result),
    );
  }

  const lists = ["tools/list", "resources/list", "resources/templates/list", "prompts/list"];
  const report = {
    defaultTools: ask([], ["tools/list"]).tools.map(({ name }) => name),
    ...ask(["--tools", "all"], lists),
  };
  // Wording may change. Names, types and annotations are promised.
  const withoutWording = (key: string, value: unknown) =>
    typeof value === "string" && (key === "description" || key === "title") ? undefined : value;
  await expect(`${JSON.stringify(report, withoutWording, 2)}\n`).toMatchFileSnapshot("../reports/mcp.json");
});
