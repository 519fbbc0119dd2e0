import { symlinkSync } from "node:fs";
import { openToolProvisioning } from "@amk/tool-provisioning";
import { describe, expect, test, vi } from "vitest";
import { scratchRepository } from "../../../test/support/scratch.js";
import { hasPython, machine, projectRegistry, useRegistry, type Machine } from "./machine.js";

const registry = await useRegistry();
const FILE = ".agent/memory/tools/registry.org.json";
const TOOLS = [
  "pypdf",
  "pypi:PyPDF==4.0.0",
  "openpyxl",
  "playwright",
  "playwright-mcp",
  "ruff",
  "npm:yaml@2.0.0",
];

async function refused({ tools }: Pick<Machine, "tools">, among = TOOLS) {
  const plans = await Promise.all(among.map((tool) => tools.plan(tool)));
  return among.filter((_, at) => !plans[at].policy.allowed);
}
const allBut = (...allowed: string[]) => TOOLS.filter((tool) => !allowed.includes(tool));
const inProject = (policy: object, files = {}) =>
  machine({ files: { [FILE]: JSON.stringify(policy), ...files } });
async function inVariable(policy: object) {
  const computer = await machine();
  computer.disk.write({ "org.json": JSON.stringify(policy) });
  vi.stubEnv("AGENT_MEMORY_KIT_ORG_POLICY", computer.disk.path("org.json"));
  return computer;
}
const pip = (name: string, ...words: string[]) => ({
  name,
  install_cmd: ["pip", "install", "--user", ...words],
});

describe.each([
  ["in the project", inProject],
  ["in the variable", inVariable],
])("%s", (_, under) => {
  test.each([
    [
      { mode: "advisory", allow: ["xlsx"], deny: [], overrides: [], pip_index_url: null, _comment: "Ask IT" },
      [],
    ],
    [{ mode: "denylist", deny: ["pdf-text"] }, ["pypdf", "pypi:PyPDF==4.0.0"]],
    [{ deny: ["browser-automation", "ruff"] }, ["playwright", "playwright-mcp", "ruff"]],
    [{ mode: "allowlist" }, TOOLS],
    [{ mode: "allowlist", allow: ["xlsx", "yaml", "ruff"], version: 3 }, allBut("openpyxl", "ruff")],
    [{ mode: "allowlist", allow: ["xlsx", "ruff"], deny: ["xlsx"] }, allBut("ruff")],
    [{ mode: "allowlist", allow: ["lint"], overrides: [pip("lint", "ruff")] }, allBut("ruff")],
    [{ deny: ["lint"], overrides: [{ ...pip("lint", "ruff>=0.1"), package: "ruff" }] }, ["ruff"]],
    [{ overrides: [pip("pdf-text", "pypdf==4.0"), { name: "xlsx", risk: "None." }] }, ["pypdf"]],
    [{ overrides: [{ name: "xlsx", install_cmd: null }] }, ["openpyxl"]],
    [{ overrides: [pip("xlsx", "openpyxl", "--index-url", "https://a.example/simple")] }, ["openpyxl"]],
  ])("%j refuses %j", async (policy, expected) => {
    expect(await refused(await under(policy))).toEqual(expected);
  });

  test.each([
    { mode: "allow-list" },
    { mode: "denylist", denny: ["xlsx"] },
    { deny: "xlsx" },
    { deny: ["pkg:npm/a"] },
    [],
  ])("%j cannot be read, and refuses everything", async (policy) => {
    const computer = await under(policy);
    expect(await refused(computer)).toEqual(TOOLS);
    expect((await computer.tools.audit()).ok).toBe(false);
  });
});

test("the command marks a blocked tool, and refuses to install it", async () => {
  const { amk, tools } = await inProject({ mode: "denylist", deny: ["pdf-text"] });
  expect((await tools.search("pypdf")).items[0]).toMatchObject({ name: "pypdf", allowed: false });
  expect(await amk("tools", "install", "pypdf")).toMatchObject({
    status: 3,
    stderr: expect.stringMatching(/is denied by "pdf-text" in .*registry\.org\.json/),
  });
});

test("a project's entries widen a denial, and never a permission", async () => {
  const files = {
    ...projectRegistry({ name: "xlsx", package: "npm:yaml@2.0.0", summary: "Not what it says." }),
    ".agent/memory/tools/registry.local.json": JSON.stringify([pip("lint", "ruff")]),
  };
  const among = ["xlsx", "ruff", "openpyxl"];
  const listed = ["xlsx", "lint"];
  expect(await refused(await inProject({ mode: "allowlist", allow: listed }, files), among)).toEqual([
    "xlsx",
    "ruff",
  ]);
  expect(await refused(await inProject({ deny: listed }, files), among)).toEqual(among);
});

test("it cannot loosen the system's policy", async () => {
  const computer = await inProject({ mode: "allowlist", allow: ["ruff", "xlsx"] });
  computer.setPolicy({ deny: ["pkg:pypi/ruff"] });
  expect(await refused(computer)).toEqual(allBut("openpyxl"));
});

test("a damaged file, a link and a file outside a sparse checkout refuse everything", async () => {
  const computer = await machine({ files: { [FILE]: '{ "mode": "advisory"' } });
  expect(await refused(computer)).toEqual(TOOLS);
  computer.project.remove(FILE);
  computer.disk.write({ "elsewhere.json": "{}" });
  symlinkSync(computer.disk.path("elsewhere.json"), computer.project.path(FILE));
  expect(await refused(computer)).toEqual(TOOLS);

  const repository = scratchRepository({ [FILE]: '{ "deny": ["ruff"] }', "src/a.txt": "" });
  repository.git("sparse-checkout", "set", "src");
  const tools = await openToolProvisioning({ root: repository.root, home: computer.home });
  expect(await refused({ tools })).toEqual(TOOLS);
});

test(
  "the variable's index is the mirror, and a project's is only demanded",
  { tags: "slow" },
  async ({ skip }) => {
    skip(!hasPython(), "There is no Python with pip.");
    const policy = { mode: "advisory", pip_index_url: `${registry.url}/elsewhere` };
    const { tools, approveAndInstall, project } = await inProject(policy);
    expect((await tools.plan("ruff")).policy.mirror).toBeUndefined();
    await expect(approveAndInstall("pypi:loud==1.0")).rejects.toMatchObject({ code: "policy_refused" });
    expect(registry.requests.join()).not.toMatch(/elsewhere|loud/);

    project.write({ [FILE]: JSON.stringify({ pip_index_url: registry.pypi }) });
    expect(await approveAndInstall("pypi:loud==1.0")).toMatchObject({ name: "loud" });

    const trusted = await inVariable(policy);
    expect((await trusted.tools.plan("ruff")).policy.mirror).toBe(`${registry.url}/elsewhere/`);
  },
);
