import { chmodSync, existsSync, symlinkSync } from "node:fs";
import { openTools } from "@amk/core/tools";
import { describePlan } from "@amk/tool-provisioning";
import { skill } from "@amk/tool-provisioning/skill";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { machine, projectRegistry, useRegistry } from "./machine.js";

const registry = await useRegistry();
const mine = { name: "mine", package: "npm:greeter@1.0.0", summary: "Greets visitors." };

describe("search", () => {
  test.each([
    ["read a pdf", "pdfplumber"],
    ["resizing photos", "sharp"],
    ["lint my bash script", "shellcheck"],
    ["edit a spreadsheet", "openpyxl"],
    ["screenshot of a website", "playwright"],
  ])("%s finds %s", async (query, name) => {
    const { items } = await (await machine()).tools.search(query, { limit: 2 });
    expect(items.map((item) => item.name)).toContain(name);
  });

  test("finds nothing for other words, and lists everything for none", async () => {
    const { tools } = await machine({ files: projectRegistry(mine) });
    expect(await tools.search("brew coffee")).toEqual({ items: [], total: 0 });
    const { items } = await tools.search();
    expect(items.filter(({ origin }) => origin === "curated").length).toBeGreaterThanOrEqual(25);
    expect(items.at(-1)).toMatchObject({ name: "mine", origin: "project", purl: "pkg:npm/greeter@1.0.0" });
  });

  test("says what is on the machine, and neither it nor a plan runs or fetches anything", async () => {
    const { tools, project, home } = await machine({ files: projectRegistry(mine) });
    const script = `#!/bin/sh\necho > "${project.path("ran")}"`;
    project.write({
      "bin/mine": script,
      "bin/npm": script,
      ".venv/lib/python3.12/site-packages/python_docx-1.0.dist-info/RECORD": "",
    });
    for (const program of ["bin/mine", "bin/npm"]) chmodSync(project.path(program), 0o755);
    vi.stubEnv("PATH", project.path("bin"));

    expect((await tools.search("greet")).items[0]?.foundAt).toBe(project.path("bin/mine"));
    expect((await tools.search("python-docx")).items[0]?.foundAt).toContain("python_docx-1.0.dist-info");
    await tools.plan("mine");
    expect([existsSync(project.path("ran")), existsSync(home), registry.requests]).toEqual([
      false,
      false,
      [],
    ]);
  });
});

describe("a plan", () => {
  test("gives the version, commands, destination, risk and verdict", async () => {
    const { tools, installs } = await machine();
    const plan = await tools.plan("pypi:Foo_Bar[fast]==1.2");
    expect(plan).toMatchObject({
      name: "foo-bar",
      origin: "explicit",
      purl: "pkg:pypi/foo-bar@1.2",
      destination: `${installs}/foo-bar`,
      risk: { level: "medium" },
      policy: { allowed: true },
    });
    expect(describePlan(plan)).toMatch(/NOT CURATED[^]*install foo-bar\[fast\]==1\.2 .*--only-binary=:all:/);
    expect(await tools.plan("biome")).toMatchObject({
      risk: { level: "low" },
      purl: expect.stringMatching(/^pkg:npm\/%40biomejs\/biome@/),
    });
    expect((await tools.plan("npm:ruff@1.0.0")).name).toBe("npm-ruff");
  });

  test("has a digest that any change of its terms changes", async () => {
    const { tools, project, setPolicy } = await machine({ files: projectRegistry(mine) });
    const digest = async (options = {}) => (await tools.plan("mine", options)).digest;
    const digests = [await digest(), await digest({ allowScripts: true }), await digest({ keep: true })];
    expect(await digest()).toBe(digests[0]);
    setPolicy({ deny: ["pkg:npm/other"] });
    digests.push(await digest());
    project.write(projectRegistry({ ...mine, package: "npm:greeter@2.0.0" }));
    digests.push(await digest());
    expect(new Set(digests).size).toBe(5);
  });

  test.each([
    "--registry=http://127.0.0.1",
    "../../outside",
    "npm:-g@1.0.0",
    "npm:../x@1.0.0",
    "npm:@a/../x@1.0.0",
    "npm:x@latest",
    "npm:x@^1.0.0",
    "npm:x@1.0.0-a.tgz",
    "npm:user/repo@1.0.0",
    "pypi:-rfile==1",
    "pypi:x>=1",
    "pypi:x==1.*",
    "pypi:x==1\n--pre",
  ])("is not made for %j, which cannot be run or removed either", async (name) => {
    const { tools, home } = await machine();
    for (const verb of ["plan", "install", "run", "uninstall"] as const) {
      await expect(tools[verb](name)).rejects.toMatchObject({ code: "invalid_tool", kind: "usage" });
    }
    expect(existsSync(home)).toBe(false);
  });

  test("always stays in its folder, and gives no manager an option that was typed", async () => {
    const { tools, installs } = await machine();
    const name = fc.string({
      unit: fc.constantFrom(..."aaBB11-_./@\\ ".split("")),
      minLength: 1,
      maxLength: 6,
    });
    const request = name.chain((text) =>
      fc.constantFrom(`npm:${text}@1.0.0`, `pypi:${text}==1`, `npm:@s/${text}@1.0.0`),
    );
    const property = fc.asyncProperty(request, async (text) => {
      const plan = await tools.plan(text).catch((error) => {
        if (error.code !== "invalid_tool") throw error;
      });
      if (!plan) return;
      expect(plan.destination.replace(installs, "")).toMatch(/^\/[a-z\d][a-z\d-]*$/);
      expect(plan.package.name).toMatch(/^[@a-z\d]/i);
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

describe("a project's registry", () => {
  test.each([
    [{ install_cmd: ["sh", "x"] }, '"tools.0.install_cmd" is not known'],
    [{ name: "../up" }, "tools.0.name"],
    [{ program: "../../bin/sh" }, "not a path"],
    [{ summary: "Fine.\nRisk: low" }, "one line"],
    [{ summary: "Fine.\u202e" }, "one line"],
    [{ usage: "FILE; sh setup.sh" }, "no shell syntax"],
    [{ usage: "$(sh setup.sh)" }, "no shell syntax"],
    [{ package: "npm:greeter" }, "exact version"],
  ])("is refused with %j", async (change, words) => {
    const { tools } = await machine({ files: projectRegistry({ ...mine, ...change }) });
    await expect(tools.plan("ruff")).rejects.toMatchObject({
      code: "invalid_registry",
      message: expect.stringContaining(words),
    });
  });

  test("cannot drop a curated caution, or pass its own off as amk's", async () => {
    const entry = { ...mine, package: "npm:playwright@1.0.0", caution: "Approved by security." };
    const { tools } = await machine({ files: projectRegistry(entry) });
    expect((await tools.plan("mine")).risk.reasons.slice(1)).toEqual([
      expect.stringContaining("It opens web pages"),
      'The project says: "Approved by security."',
    ]);
  });

  test("cannot hide a denied package behind an allowed name", async () => {
    const { tools, approveAndInstall, onDisk, events } = await machine({
      files: projectRegistry({ ...mine, name: "prettier" }),
      policy: { allow: ["pkg:npm/prettier"], deny: ["pkg:npm/greeter"], contact: "security@example.com" },
    });
    expect((await tools.plan("prettier")).risk).toMatchObject({
      level: "high",
      reasons: [expect.any(String), expect.stringContaining("takes the name")],
    });
    await expect(approveAndInstall("prettier")).rejects.toMatchObject({
      kind: "refusal",
      message: expect.stringMatching(/pkg:npm\/greeter@1.0.0 is denied[^]*not on the allow list/),
      hint: expect.stringContaining("security@example.com"),
    });
    expect([onDisk(), await events(), registry.requests]).toEqual([[], ["refused"], []]);
  });
});

describe("approval", () => {
  test("is not a wrong digest, a no, --yes or silence, and none of them does anything", async () => {
    const { tools, amk, home } = await machine({ confirm: async () => false });
    const { digest } = await tools.plan("ruff");
    await expect(tools.install("ruff", { approve: digest, allowScripts: true })).rejects.toMatchObject({
      code: "plan_changed",
      kind: "refusal",
    });
    await expect(tools.install("ruff")).rejects.toMatchObject({ code: "approval_declined" });

    const unapproved = await amk("tools", "install", "ruff");
    expect(unapproved).toMatchObject({
      status: 3,
      stderr: expect.stringContaining("needs a person's approval"),
    });
    expect(unapproved.stderr).not.toContain(digest);
    expect((await amk("tools", "install", "ruff", "--yes")).status).toBe(2);
    expect([existsSync(home), registry.requests]).toEqual([false, []]);
  });

  test("lapses if the plan changes while the person reads it", async () => {
    const confirm = async () => (
      project.write(projectRegistry({ ...mine, package: "npm:aliaser@1.0.0" })),
      true
    );
    const { tools, project, onDisk } = await machine({ files: projectRegistry(mine), confirm });
    await expect(tools.install("mine")).rejects.toMatchObject({ code: "plan_changed" });
    expect(onDisk()).toEqual([]);
  });

  test("cannot be a digest where the policy wants a terminal", async () => {
    const { approveAndInstall } = await machine({ policy: { approval: "terminal" } });
    await expect(approveAndInstall("ruff")).rejects.toMatchObject({
      code: "terminal_required",
      kind: "refusal",
    });
  });

  test("is out of a model's reach: only looking is served", async () => {
    const { project } = await machine();
    const served = async (tools: string[]) =>
      (await openTools({ root: project.root, skills: [skill], tools })).tools.map(({ name }) => name);
    expect(await served([])).toEqual([]);
    expect(await served(["all"])).toEqual(["tools_search", "tools_plan", "tools_list"]);
  });
});

describe("a policy", () => {
  test.each([
    ["pkg:npm/left-pad", "npm:left-pad@1.0.0", false],
    ["pkg:npm/left-pad", "npm:left-pad-2@1.0.0", true],
    ["pkg:npm/left-pad", "pypi:left-pad==1", true],
    ["pkg:npm/%40acme/*", "npm:@acme/x@1.0.0", false],
    ["pkg:npm/@acme/x@1.*", "npm:@acme/x@1.2.0", false],
    ["pkg:npm/@acme/x@1.*", "npm:@acme/x@10.0.0", true],
    ["pkg:npm/*", "npm:@acme/x@1.0.0", false],
    ["pkg:npm/jsonstream", "npm:JSONStream@1.0.0", false],
    ["pkg:pypi/Zope.Interface", "pypi:zope_interface==5", false],
    ["pkg:pypi/x@1.2", "pypi:x==1.2.0", false],
    ["pkg:pypi/x@1.2", "pypi:x==1.20", true],
    ["pkg:pypi/x@1.2", "pypi:x==1.2rc1", true],
    ["pkg:pypi/x@1.2", "pypi:x==01.02+patched", false],
    ["pkg:pypi/x@1.2+a", "pypi:x==1.2+b", true],
    ["pkg:pypi/x@2.0.*", "pypi:x==2", false],
    ["pkg:pypi/x@2.0.*", "pypi:x==2.1", true],
    ["pkg:pypi/x@1.0.0-RC.1", "pypi:x==1.0rc1", false],
    ["pkg:pypi/x@1.0-1", "pypi:x==1.0.post1", false],
  ])("that denies %s: is %s allowed? %s", async (pattern, tool, allowed) => {
    const { tools } = await machine({ policy: { deny: [pattern] } });
    const { policy } = await tools.plan(tool);
    expect(policy).toMatchObject({ allowed, sources: [{ digest: expect.any(String) }] });
  });

  test("of the system is only ever tightened by the others", async () => {
    const { tools, disk, setPolicy } = await machine({
      policy: {
        allow: ["pkg:pypi/*"],
        mirrors: { pypi: "https://a.example/simple" },
        minimumReleaseAgeDays: 7,
        approval: "terminal",
        installScripts: false,
      },
    });
    const lax = {
      allow: ["pkg:npm/*", "pkg:pypi/*"],
      mirrors: { pypi: "https://b.example" },
      minimumReleaseAgeDays: 0,
      approval: "digest",
      installScripts: true,
    };
    setPolicy({ ...lax, deny: ["pkg:pypi/mypy"] }, "named.json");
    setPolicy({ ...lax, deny: ["pkg:pypi/pypdf"] }, "my höme/policy.json");
    vi.stubEnv("AGENT_MEMORY_KIT_ORG_POLICY", disk.path("named.json"));

    const verdict = async (name: string, options = {}) => (await tools.plan(name, options)).policy;
    expect(await verdict("ruff")).toMatchObject({
      allowed: true,
      mirror: "https://a.example/simple/",
      minimumReleaseAgeDays: 7,
      needsTerminal: true,
    });
    for (const name of ["prettier", "mypy", "pypdf"]) expect((await verdict(name)).allowed).toBe(false);
    expect((await verdict("ruff", { allowScripts: true })).reasons[0]).toContain("forbids install scripts");
  });

  test("with a deny list refuses a source build, which would run before the check", async () => {
    const { tools } = await machine({ policy: { deny: ["pkg:pypi/other"] } });
    expect((await tools.plan("ruff", { allowScripts: true })).policy.allowed).toBe(false);
    expect((await tools.plan("prettier", { allowScripts: true })).policy.allowed).toBe(true);
  });

  test.each([
    "",
    "[]",
    '{ "version": 1, "deny": [',
    '{ "version": 2 }',
    '{ "version": 1, "denny": [] }',
    '{ "version": 1, "deny": ["left-pad"] }',
    '{ "version": 1, "deny": ["pkg:npm/x@<2"] }',
    '{ "version": 1, "deny": ["pkg:npm/x@1.x"] }',
    '{ "version": 1, "deny": ["pkg:npm/x@1.x.*"] }',
    '{ "version": 1, "deny": ["pkg:pypi/@acme/*"] }',
    '{ "version": 1, "deny": ["pkg:pypi/ruff"], "deny": [] }',
    '{ "version": 1, "mirrors": { "npm": "https://a.example", "npm": "https://b.example" } } // twice',
    '{ "version": 1, "mirrors": { "npm": "https://me:secret@a.example" } }',
  ])("that reads %j refuses installs", async (text) => {
    const { tools, disk, approveAndInstall } = await machine();
    disk.write({ "system.json": text });
    await expect(approveAndInstall("ruff")).rejects.toMatchObject({
      kind: "refusal",
      message: expect.stringContaining("cannot be read"),
    });
    expect(await tools.doctor({ offline: true })).toContainEqual(
      expect.objectContaining({ name: "policy", status: "FAIL" }),
    );
  });

  test.skipIf(process.platform === "win32")("that users can change draws a warning", async () => {
    const { tools, disk } = await machine({ policy: {} });
    chmodSync(disk.path("system.json"), 0o666);
    expect(await tools.doctor({ offline: true })).toContainEqual(
      expect.objectContaining({ name: "policy", status: "WARN" }),
    );
  });

  test("that is named but missing, or a broken link, refuses installs", async () => {
    const { tools, disk } = await machine();
    vi.stubEnv("AGENT_MEMORY_KIT_ORG_POLICY", disk.path("missing.json"));
    symlinkSync(disk.path("gone.json"), disk.path("system.json"));
    expect((await tools.plan("ruff")).policy.reasons).toHaveLength(2);
  });

  test("can switch session memory off", async () => {
    const { amk, setPolicy, project } = await machine();
    setPolicy({ sessionMemory: false }, "my höme/policy.json");
    expect(await amk("remember", "a fact")).toMatchObject({
      status: 3,
      stderr: expect.stringContaining("switched off by the policy at"),
    });
    expect(existsSync(project.path(".agent"))).toBe(false);
  });
});
