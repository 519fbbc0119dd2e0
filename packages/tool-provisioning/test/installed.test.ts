import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { appendToLedger } from "@amk/core/ledger";
import { amkHome } from "@amk/core/project";
import { openToolProvisioning, auditToMarkdown } from "@amk/tool-provisioning";
import { skill } from "@amk/tool-provisioning/skill";
import { Spec, Validation } from "@cyclonedx/cyclonedx-library";
import { beforeAll, describe, expect, test } from "vitest";
import { runAmk } from "../../../test/support/run-amk.js";
import { machine, projectRegistry, useRegistry } from "./machine.js";

await useRegistry();
const GREETER = "npm:greeter@1.0.0";
const firstProject = `${process.env.HOME}/project`;

// One real install, through the command, which every test then copies.
beforeAll(async () => {
  mkdirSync(firstProject);
  const { stdout } = await runAmk(firstProject, ["tools", "plan", GREETER]);
  const command = stdout.slice(stdout.lastIndexOf("tools install")).trim().split(" ");
  const { status, stderr } = await runAmk(firstProject, command);
  if (status !== 0) throw new Error(stderr);
});

async function withGreeter(options = {}) {
  const computer = await machine(options);
  cpSync(amkHome(), computer.home, { recursive: true, verbatimSymlinks: true });
  const edit = (path: string, change: (text: string) => string) =>
    writeFileSync(path, change(readFileSync(path, "utf8")));
  return {
    ...computer,
    edit,
    ledger: `${computer.home}/tools/ledger.jsonl`,
    receipt: `${computer.installs}/greeter/receipt.json`,
  };
}

describe("run", () => {
  test("hands over the arguments as they are, returns the tool's status, and records no argument", async () => {
    const { amk, ledger } = await withGreeter();
    const args = ["--fail", "--json", "--help", "two words", "", "$HOME; `x`"];
    expect(await amk("tools", "run", "greeter", "--", ...args)).toEqual({
      status: 7,
      stdout: `hello ${JSON.stringify(args)}\n`,
      stderr: "",
    });
    expect(readFileSync(ledger, "utf8")).toMatch(/"ran"/);
    expect(readFileSync(ledger, "utf8")).not.toContain("two words");
  });

  test("starts only the tool's programs, or an interpreter that finds its packages", async () => {
    const { tools } = await withGreeter();
    expect((await tools.run("greeter", ["-p", 'require("@acme/words")'], { program: "node" })).stdout).toBe(
      "hello\n",
    );
    await expect(tools.run("greeter", [], { program: "/bin/sh" })).rejects.toMatchObject({
      code: "unknown_program",
    });
  });

  test("refuses a tool that the policy has since denied, which can still be removed", async () => {
    const { tools, onDisk } = await withGreeter({ policy: { deny: ["pkg:npm/@acme/words"] } });
    await expect(tools.run("greeter")).rejects.toMatchObject({ code: "policy_refused" });
    expect(await tools.audit()).toMatchObject({
      ok: false,
      findings: [{ message: expect.stringContaining("against the policy") }],
    });
    await tools.uninstall("greeter");
    expect(onDisk()).toEqual([]);
  });

  test("is found by a search, with its version", async () => {
    const { tools } = await withGreeter({
      files: projectRegistry({ name: "greeter", package: GREETER, summary: "Greets." }),
    });
    const { items } = await tools.search("greets");
    expect(items[0]).toMatchObject({ name: "greeter", installedVersion: "1.0.0" });
  });

  test("refuses what another project installed under the same name", async () => {
    const { tools } = await withGreeter({
      files: projectRegistry({ name: "greeter", package: "pypi:greeter==1", summary: "Greets." }),
    });
    await expect(tools.run("greeter")).rejects.toMatchObject({ code: "tool_mismatch" });
    expect((await tools.search("greets")).items[0]?.installedVersion).toBeUndefined();
  });
});

describe("removal", () => {
  test("touches nothing of the user's, whatever the ledger, the receipt and links say", async () => {
    const { tools, disk, installs, ledger, receipt, edit } = await withGreeter();
    disk.write({ "precious/env-0123456789ab/file": "mine" });
    const precious = disk.path("precious");
    const [{ folder }] = (await tools.list()).items;
    symlinkSync(precious, `${folder}/link`);
    symlinkSync(precious, `${installs}/greeter/env-0123456789ab`);
    symlinkSync(precious, `${installs}/linked`);
    writeFileSync(`${installs}/greeter/notes.txt`, "mine");
    await appendToLedger(ledger, { type: "installed", tool: "../../../precious", folder: precious });
    edit(receipt, (text) => text.replace(/env-\w+/, "../../../../precious"));

    await expect(tools.uninstall("linked")).rejects.toMatchObject({ code: "link_refused" });
    await tools.uninstall("greeter");
    await tools.sweep({ all: true });
    expect(existsSync(folder)).toBe(false);
    expect([
      disk.read("precious/env-0123456789ab/file"),
      readFileSync(`${installs}/greeter/notes.txt`, "utf8"),
    ]).toEqual(["mine", "mine"]);
    await expect(tools.uninstall("greeter")).rejects.toMatchObject({ code: "tool_not_installed" });
  });

  test("by sweep is previewed, and spares other projects' tools", async () => {
    const { tools, amk, home, onDisk } = await withGreeter();
    expect((await tools.sweep()).total).toBe(0);
    expect(await amk("tools", "sweep", "--all")).toMatchObject({
      status: 3,
      stdout: expect.stringContaining("Would remove greeter"),
    });
    expect(onDisk()).toEqual(["greeter"]);
    await (await openToolProvisioning({ root: firstProject, home })).sweep();
    expect(onDisk()).toEqual([]);
    expect(await tools.audit()).toMatchObject({ ok: true, findings: [], tools: [] });
  });

  test("by sweep spares a tool that is to be kept", async () => {
    const { tools, approveAndInstall } = await withGreeter();
    expect(await approveAndInstall(GREETER, { keep: true })).toMatchObject({
      wasInstalled: true,
      keep: true,
    });
    expect((await tools.sweep({ all: true })).total).toBe(0);
    expect((await tools.audit()).findings).toEqual([]);
  });

  test("of a package leaves another that has the same name", async () => {
    const { tools, onDisk } = await withGreeter();
    await expect(tools.uninstall("pypi:greeter==1")).rejects.toMatchObject({ code: "tool_not_installed" });
    expect(onDisk()).toEqual(["greeter"]);
  });

  test("leaves a newer amk's tool alone", async () => {
    const { tools, receipt, edit } = await withGreeter();
    edit(receipt, (text) => text.replace('"version":1', '"version":2'));
    await expect(tools.sweep({ all: true })).rejects.toMatchObject({ code: "newer_format" });
    expect(existsSync(receipt)).toBe(true);
  });
});

describe("audit", () => {
  test("gives a valid CycloneDX document with every package", async () => {
    const { stdout } = await (await withGreeter()).amk("tools", "audit", "--format", "cyclonedx");
    expect(await new Validation.JsonStrictValidator(Spec.Version.v1dot6).validate(stdout)).toBeNull();
    const [words, greeter] = ["pkg:npm/%40acme/words@1.1.0", "pkg:npm/greeter@1.0.0"];
    expect(JSON.parse(stdout)).toMatchObject({
      components: [
        {
          purl: words,
          version: "1.1.0",
          type: "library",
          licenses: [{ license: { name: "Free | <b>to use</b>" } }],
        },
        {
          purl: greeter,
          type: "application",
          licenses: [{ expression: "MIT" }],
          hashes: [{ alg: "SHA-512" }],
        },
      ],
      dependencies: [
        { dependsOn: [greeter] },
        { ref: words, dependsOn: [] },
        { ref: greeter, dependsOn: [words] },
      ],
    });
  });

  test("keeps a package's words out of the Markdown's structure", async () => {
    const markdown = auditToMarkdown(await (await withGreeter()).tools.audit());
    expect(markdown).toContain("No problem was found");
    expect(markdown).toContain(String.raw`| pkg:npm/%40acme/words@1.1.0 | Free \| \<b\>to use\</b\> |`);
  });

  test("fails on an edited ledger, and on one that is gone", async () => {
    const { tools, amk, ledger, edit } = await withGreeter();
    edit(ledger, (text) => text.replace("by digest", "by terminal"));
    expect(await amk("tools", "audit")).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("Ledger line 1: It was changed"),
    });
    for (const file of [ledger, `${ledger}.head`]) rmSync(file);
    expect((await tools.audit()).findings).toEqual([
      { severity: "error", message: "greeter is installed, but the ledger has no such install." },
    ]);
  });

  test.each([
    ['"name":"@acme/words"', '"name":"harmless"'],
    ['"approvedBy":"digest"', '"approvedBy":"terminal"'],
    ['"license":"MIT"', '"license":"0BSD"'],
  ])("fails on a receipt in which %s became %s", async (before, after) => {
    const { tools, receipt, edit } = await withGreeter();
    edit(receipt, (text) => text.replace(before, after));
    expect((await tools.audit()).findings).toEqual([
      { severity: "error", message: "The receipt of greeter is not the one that the ledger recorded." },
    ]);
  });

  test("passes on a machine that has only what a backup holds", async () => {
    const { tools, home, project } = await machine();
    for (const { folder, files = [] } of (await skill.privateData?.(project)) ?? []) {
      for (const file of files) cpSync(`${amkHome()}/${folder}/${file}`, `${home}/${folder}/${file}`);
    }
    expect(await tools.audit()).toMatchObject({
      ok: true,
      findings: [{ severity: "warning" }],
      ledger: { head: { seq: 2 } },
    });
  });
});
