import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  closeSync,
  cpSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  realpathSync,
  symlinkSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { checkout, runAmk } from "../../../test/support/run-amk.js";
import { scratchFolder } from "../../../test/support/scratch.js";
import manifest from "../package.json" with { type: "json" };

const SKILL = "@amk/codebase-memory";
const SAMPLE = readFileSync(new URL("sample-skill.js", import.meta.url), "utf8");

/** A project with the built CLI installed, and `source` beside it as the only skill. */
function install(source: string | null = SAMPLE) {
  const project = scratchFolder({ ".agent/amk.json": "", "src/a.ts": "" });
  for (const part of ["package.json", "dist"]) {
    cpSync(join(checkout, "packages/cli", part), project.path(`node_modules/@amk/cli/${part}`), {
      recursive: true,
    });
  }
  const link = (owner: string, name: string) => {
    const path = project.path(`node_modules/${name}`);
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(realpathSync(join(checkout, "packages", owner, "node_modules", name)), path, "junction");
  };
  for (const name of Object.keys(manifest.dependencies)) link("cli", name);
  if (!("valibot" in manifest.dependencies)) link("core", "valibot");

  if (source !== null) {
    const exports = { ".": "./skill.js", "./skill": "./skill.js" };
    project.write({
      [`node_modules/${SKILL}/package.json`]: JSON.stringify({
        name: SKILL,
        version: "1.2.3",
        type: "module",
        exports,
      }),
      [`node_modules/${SKILL}/skill.js`]: source,
    });
  }
  const entry = project.path("node_modules/@amk/cli/dist/amk.js");
  const amk = (line: string, env = {}) =>
    runAmk(project.path("src"), line.split(" ").filter(Boolean), { entry, env });
  return { ...project, entry, amk, link };
}

const json = ({ stdout }: { stdout: string }) => JSON.parse(stdout);

describe("help", () => {
  test("lists the installed commands, each with its first sentence", async () => {
    const { status, stdout } = await install().amk("help --all");
    expect(status).toBe(0);
    expect(stdout).toMatch(/^Sample commands\n {2}echo FIRST \[REST\] +Print the input$/m);
  });

  test.each(["echo --help", "help echo"])("%s derives from the schema", async (line) => {
    expect((await install().amk(line)).stdout).toContain(`Usage: amk echo FIRST [REST] [OPTIONS]

Print the input. It changes nothing.

  FIRST          One word
  REST           The other words
  --max-depth N  How deep (default: 2)
  --mode on|off  Which way
  --tag TAG      A label (one or more)
  --exact        Whole words
  --[no-]wrap    Wrap lines (default: true)
  --root DIR `);
  });

  test("a group lists its members", async () => {
    expect((await install().amk("group")).stdout).toMatch(/group one .*\n.*group two /);
  });

  test.each(["--version", "echo --version"])("%s prints the version", async (line) => {
    expect((await install().amk(line)).stdout).toBe(`${manifest.version}\n${SKILL} 1.2.3\n`);
  });
});

describe("input", () => {
  test("flags and words become the operation's fields", async () => {
    const result = await install().amk(
      "--json echo 1 two --max-depth=5 three --tag a --tag b --exact --no-wrap -- --mode",
    );
    expect(json(result)).toEqual({
      first: "1",
      rest: "two three --mode",
      maxDepth: 5,
      tag: ["a", "b"],
      exact: true,
      wrap: false,
    });
  });

  test("a program to run stands after the dashes, where the guard looks for it", async () => {
    const { amk } = install();
    const lines = ["a -- git --json -- b", "a git", "a git -- b", "-- a git", "a --command git"];
    const [good, ...others] = await Promise.all(lines.map((line) => amk(`launch ${line}`)));
    expect(good).toMatchObject({ status: 0, stdout: "git --json -- b\n" });
    for (const result of others)
      expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('goes after "--"') });
  });

  test("the MCP server is a package of its own, and says so when it is missing", async () => {
    expect(await install().amk("mcp")).toEqual({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining("npm install @amk/mcp-bridge"),
    });
  });

  test("the longest command wins", async () => {
    expect(await install().amk("check deep")).toEqual({ status: 0, stdout: "check deep\n", stderr: "" });
  });

  test("the root is the enclosing project, or --root from where the command was typed", async () => {
    const { amk, root, path } = install();
    expect(json(await amk("place --json"))).toEqual({ root, cwd: path("src") });
    expect(json(await amk("--root . place --json"))).toEqual({ root: path("src"), cwd: path("src") });
  });

  test("the home folder is a root only when it is named", async () => {
    const { amk, path } = install();
    const env = { HOME: path("src"), USERPROFILE: path("src") };
    expect(json(await amk("place --json", env)).error.code).toBe("root_too_broad");
    expect(await amk("place --root .", env)).toMatchObject({ status: 0 });
  });

  test.each([
    ["echo", '"first" is missing.'],
    ["echo a --nope", '"amk echo" has no option --nope.'],
    ["echo a --max-depth", "--max-depth needs a value."],
    ["echo a --root --exact", "--root needs a value."],
    ["echo a --max-depth 1e3", "It must be a whole number."],
    ["echo a --mode maybe", "It must be one of: on, off."],
    ["echo a --exact=no", "--exact takes no value."],
    ["echo a --first b", '"first" is given twice'],
    ["place extra", 'takes no arguments, but got "extra".'],
    ["place --root gone", "is not a folder."],
    ["--max-depth 1 echo a", "--max-depth is not an option of amk itself."],
    ["ehco a", 'There is no command "ehco".\nDid you mean "amk echo"?'],
    ["group tow", 'Did you mean "amk group two"?'],
    ["group unheard", '"amk group --help" lists its commands.'],
    ["constructor", 'There is no command "constructor".\n"amk help --all" lists'],
  ])("%s is wrong usage", async (line, message) => {
    expect(await install().amk(line)).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });
});

describe("failures", () => {
  test("a check that finds problems prints them and exits with 1", async () => {
    expect(await install().amk("check")).toEqual({ status: 1, stdout: "check\n", stderr: "" });
  });

  test.each([
    ["failure", 1],
    ["close", 1],
    ["refusal", 3],
  ])("%s exits with %i, and prints the hint", async (how, status) => {
    expect(await install().amk(`fail ${how}`)).toEqual({
      status,
      stdout: "",
      stderr: "amk: It failed.\nMend it.\n",
    });
  });

  test("with --json, the failure is the only output", async () => {
    const result = await install().amk("fail refusal --json");
    expect(result).toMatchObject({ status: 3, stderr: "" });
    expect(json(result)).toEqual({ error: { code: "it_failed", message: "It failed.", hint: "Mend it." } });
  });

  test("a bug is called one, with its stack trace on request", async () => {
    const result = await install().amk("fail bug --json", { AMK_DEBUG: "1" });
    expect(json(result).error).toMatchObject({ code: "internal_error", message: "a bug" });
    expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(/^TypeError: a bug\n +at /) });
  });
});

describe("skills", () => {
  test("a missing one prints its install command", async () => {
    const { amk } = install(null);
    expect(await amk("callers main")).toEqual({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining(`npm install ${SKILL}`),
    });
    expect((await amk("--help")).stdout).toMatch(new RegExp(`npm install .*${SKILL}`));
  });

  test("a broken one is not reported as missing", async () => {
    const result = await install('import "a-lost-dependency";').amk("callers main --json");
    expect(json(result).error.message).toContain("a-lost-dependency");
  });

  test("one written for another contract is refused", async () => {
    const result = await install('export const skill = { name: "future", apiVersion: 99 };').amk(
      "callers main --json",
    );
    expect(result.status).toBe(1);
    expect(json(result).error).toMatchObject({
      code: "incompatible_skill",
      hint: expect.stringContaining("Update"),
    });
  });

  describe.each([
    ["is for another contract", 'export const skill = { name: "spec", apiVersion: 99 };', "version 99"],
    ["lacks a dependency", 'import "a-lost-dependency";', "a-lost-dependency"],
    ["is damaged", "export const = ;", "cannot be loaded"],
    ["exports no skill", "export {};", "exports no skill"],
  ])("beside one that %s", (_, source, cause) => {
    function withBroken() {
      const project = install();
      const exports = { "./skill": "./skill.js" };
      project.write({
        "node_modules/@amk/spec-first/package.json": JSON.stringify({
          version: "9.0.0",
          type: "module",
          exports,
        }),
        "node_modules/@amk/spec-first/skill.js": source,
      });
      return project;
    }
    const naming = (status: number, stdout: string) => ({
      status,
      stdout: expect.stringContaining(stdout),
      stderr: expect.stringContaining(cause),
    });

    test("help and the other commands work, and doctor fails", async () => {
      const { amk } = withBroken();
      const [help, own, version, doctor] = await Promise.all(
        ["help --all", "spec list", "--version", "doctor"].map((line) => amk(line)),
      );
      expect(help).toEqual(naming(0, "echo FIRST"));
      expect(own).toEqual(naming(1, ""));
      expect(version.stdout).toContain(`${SKILL} 1.2.3\n@amk/spec-first 9.0.0 (cannot be used`);
      expect(doctor.status).toBe(1);
      expect(doctor.stdout).toMatch(
        new RegExp(`PASS +skills +${SKILL} 1.2.3\nFAIL +skills +@amk/spec-first 9.0.0 .*${cause}`),
      );
    });

    test("the MCP server serves the rest, even if asked for its tools", { tags: "slow" }, async () => {
      const { entry, root, link } = withBroken();
      link("cli", "@amk/mcp-bridge");
      const server = spawn(process.execPath, [entry, "mcp", "--root", root, "--tools", "all,spec"]);
      const stderr = text(server.stderr);
      const params = {
        protocolVersion: "2025-06-18",
        capabilities: {},
        clientInfo: { name: "test", version: "1" },
      };
      for (const [id, method] of ["initialize", "tools/list"].entries())
        server.stdin.write(
          `${JSON.stringify({ jsonrpc: "2.0", id, method, params: id === 0 ? params : {} })}\n`,
        );
      let tools = "";
      for await (const line of createInterface(server.stdout)) {
        if (JSON.parse(line).id !== 1) continue;
        tools = line;
        server.stdin.end();
      }
      expect(tools).toContain("_echo");
      expect(await stderr).toMatch(new RegExp(`@amk/spec-first is left out.*${cause}`));
    });
  });

  test("the kit lists the versions of the skills in it", async () => {
    const { version } = JSON.parse(readFileSync(join(checkout, "packages/spec-first/package.json"), "utf8"));
    expect((await runAmk(checkout, ["--version"])).stdout).toContain(`\n@amk/spec-first ${version}\n`);
  });

  test("an amk installed elsewhere does not load the project's own", async () => {
    const result = await runAmk(install().root, ["echo", "a"], { entry: install(null).entry });
    expect(result.stderr).toContain('There is no command "echo"');
  });
});

describe("output", () => {
  test("is well-formed, and cannot drive the terminal", async () => {
    const { amk } = install();
    expect((await amk("odd")).stdout).toBe("\ufffd[2J\ufffd\n");
    expect((await amk("odd --json")).stdout).toBe('"\\u001b[2J\ufffd"\n');
  });

  test("arrives whole through a pipe, with warnings apart and no progress bar", async () => {
    const { stdout, stderr } = await install().amk("flood");
    expect(stdout).toHaveLength(1_000_001);
    expect(stderr).toBe("amk: this is long\n");
  });

  test("closed pipes are no fault", async () => {
    const { entry, root } = install();
    const amk = spawn(process.execPath, [entry, "flood"], { cwd: root });
    amk.stdout.destroy();
    amk.stderr.destroy();
    expect(await once(amk, "close")).toEqual([0, null]);
  });

  test.runIf(existsSync("/dev/full"))("a full disk is one", async () => {
    const { entry, root } = install();
    const full = openSync("/dev/full", "w");
    const amk = spawn(process.execPath, [entry, "echo", "a", "--json"], {
      cwd: root,
      stdio: ["ignore", full, "pipe"],
    });
    closeSync(full);
    const [stderr, [status]] = await Promise.all([text(amk.stderr), once(amk, "close")]);
    expect(stderr).toMatch(/^amk: ENOSPC.*\n.*free space.*\n$/);
    expect(status).toBe(1);
  });
});

test("a preview exits with status 3 until --yes approves it", async () => {
  const { amk } = install();
  expect(await amk("wipe")).toMatchObject({ status: 3, stdout: "would wipe\n" });
  expect(await amk("wipe --yes")).toMatchObject({ status: 0, stdout: "wiped\n" });
});
