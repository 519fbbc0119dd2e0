import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { devNull } from "node:os";
import { text } from "node:stream/consumers";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { kitEntry } from "../../../test/support/run-amk.js";
import { hasPython, machine, useRegistry, type Machine } from "./machine.js";
import { startRegistry } from "./registry-server.js";

const registry = await useRegistry();
const LOGIN = "me:hunter/2";
const mirror = await startRegistry({ login: LOGIN });
afterAll(mirror.close);

const GREETER = "npm:greeter@1.0.0";
const failure = (code: string, words: string) => ({ code, message: expect.stringContaining(words) });
const purlsOn = async ({ tools }: Machine) =>
  (await tools.audit()).tools[0].packages.map(({ purl }) => purl).sort();

describe("from npm", () => {
  test("two at once install it once, and a failed upgrade leaves it working", { tags: "slow" }, async () => {
    const manifest = '{ "name": "app", "workspaces": ["**"] }';
    const { tools, approveAndInstall, project, disk, installs, warnings, events } = await machine({
      files: { "package.json": manifest },
    });
    disk.write({ "package.json": manifest });
    // As under `npx` in a project whose .npmrc names a registry.
    vi.stubEnv("npm_execpath", "npm-cli.js");
    vi.stubEnv("npm_config_registry", `${registry.url}/elsewhere/`);
    vi.stubEnv("NPM_CONFIG_REGISTRY", registry.npm);
    vi.stubEnv("NPM_CONFIG_FETCH_RETRIES", "0");
    vi.stubEnv("NPM_CONFIG_GLOBALCONFIG", devNull);
    vi.stubEnv("NPM_CONFIG_GLOBAL", "true");
    vi.stubEnv("NPM_CONFIG_PREFIX", disk.path("global"));
    vi.stubEnv("NPM_CONFIG_IGNORE_SCRIPTS", "false");

    const both = await Promise.all([approveAndInstall(GREETER), approveAndInstall(GREETER)]);
    expect(both.filter((each) => each.wasInstalled)).toHaveLength(1);
    expect(warnings).toEqual([
      expect.stringContaining("Waiting"),
      expect.stringContaining("scripts of greeter were not run"),
    ]);
    expect(readdirSync(`${both[0].folder}/node_modules/greeter`)).not.toContain("script-ran");
    expect([readdirSync(project.root), readdirSync(disk.root)]).toEqual([
      ["package.json"],
      ["my höme", "package.json"],
    ]);
    expect([project.read("package.json"), disk.read("package.json")]).toEqual([manifest, manifest]);

    expect((await tools.plan("npm:greeter@2.0.0")).replaces).toBe("pkg:npm/greeter@1.0.0");
    await expect(approveAndInstall("npm:greeter@2.0.0")).rejects.toMatchObject({
      code: "install_failed",
      message: expect.stringMatching(/EINTEGRITY|TAR_BAD/),
    });
    expect(readdirSync(`${installs}/greeter`)).toHaveLength(2);
    expect(await tools.run("greeter")).toMatchObject({ status: 0, stdout: "hello []\n" });
    expect(await events()).toEqual(["approved", "installed", "approved", "failed", "ran"]);
  });

  test(
    "under a strict policy: a yes on a terminal, the mirror, releases of age, and approved scripts",
    { tags: "slow" },
    async () => {
      const confirm = vi.fn(async () => true);
      const policy = {
        allow: ["pkg:npm/greeter"],
        approval: "terminal",
        mirrors: { npm: mirror.npm },
        minimumReleaseAgeDays: 7,
      };
      const computer = await machine({ policy, confirm });
      vi.stubEnv("npm_config_registry", `${registry.url}/elsewhere/`);
      vi.stubEnv("npm_config_@acme:registry", `http://me:hunter2@${registry.host}/elsewhere/`);
      vi.stubEnv("npm_config_min_release_age", "0");
      vi.stubEnv(`npm_config_//${mirror.host}/:_auth`, btoa(LOGIN));

      const { folder, approvedBy } = await computer.tools.install(GREETER, { allowScripts: true });
      expect(confirm).toHaveBeenCalledWith(expect.stringContaining("install scripts are ON"), undefined);
      expect([approvedBy, existsSync(`${folder}/node_modules/greeter/script-ran`)]).toEqual([
        "terminal",
        true,
      ]);
      expect(await purlsOn(computer)).toEqual(["pkg:npm/%40acme/words@1.0.0", "pkg:npm/greeter@1.0.0"]);
      expect(registry.requests.join()).not.toContain("elsewhere");
    },
  );

  test.each([
    [
      "a denied dependency under an alias",
      "npm:aliaser@1.0.0",
      { deny: ["pkg:npm/@acme/*"] },
      failure("policy_refused", "words@1.0.0 is denied"),
    ],
    ["a dependency from a URL", "npm:linker@1.0.0", {}, failure("not_from_registry", "comes from a URL")],
    ["a dependency from git", "npm:cloner@1.0.0", {}, failure("not_from_registry", "comes from a URL")],
    [
      "an archive that a shrinkwrap misnames",
      "npm:disguiser@1.0.0",
      {},
      failure("not_from_registry", "undated"),
    ],
    [
      "a denied package that an archive holds and does not declare",
      "npm:smuggler@1.0.0",
      { deny: ["pkg:npm/@acme/*"] },
      failure("policy_refused", "words@0.9.0 is denied"),
    ],
    [
      "a release of today",
      "npm:@acme/words@1.1.0",
      { minimumReleaseAgeDays: 1 },
      failure("policy_refused", "minimum age"),
    ],
    [
      "a release without a date",
      "npm:undated@1.0.0",
      { minimumReleaseAgeDays: 1 },
      failure("policy_refused", "no release date"),
    ],
  ])("%s is refused, and leaves nothing", async (_, tool, policy, expected) => {
    const { approveAndInstall, onDisk, events } = await machine({ policy });
    await expect(approveAndInstall(tool)).rejects.toMatchObject({ ...expected, kind: "refusal" });
    expect([onDisk(), await events()]).toEqual([[], ["approved", "refused"]]);
  });

  test("a missing npm is named, and a project's own is not taken for it", async () => {
    const { approveAndInstall, project, onDisk } = await machine({ files: { "node_modules/.bin/npm": "" } });
    vi.stubEnv("PATH", project.path("node_modules/.bin"));
    await expect(approveAndInstall(GREETER)).rejects.toMatchObject(
      failure("manager_missing", "npm is not on PATH"),
    );
    expect(onDisk()).toEqual([]);
  });

  /** Sends amk `signal` while npm waits for an archive. */
  async function interrupt({ tools, project, home }: Machine, signal: NodeJS.Signals) {
    const args = [
      "tools",
      "install",
      "npm:stalled@1.0.0",
      "--approve",
      (await tools.plan("npm:stalled@1.0.0")).digest,
    ];
    const child = spawn(process.execPath, [kitEntry, ...args], {
      cwd: project.root,
      env: { ...process.env, AMK_HOME: home },
    });
    const [download] = await once(registry.server, "stalled");
    child.kill(signal);
    const [stderr] = await Promise.all([text(child.stderr), once(child, "close")]);
    return { stderr, download };
  }

  test("an interrupted install ends npm, and leaves nothing", async () => {
    const computer = await machine();
    const { stderr, download } = await interrupt(computer, "SIGINT");
    expect(stderr).toContain("was interrupted");
    await vi.waitUntil(() => download.destroyed, { timeout: 30_000 });
    expect([computer.onDisk(), await computer.events()]).toEqual([[], ["approved", "failed"]]);
  });

  test("an install has 15 minutes, and then ends likewise", async () => {
    const computer = await machine();
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());

    const ended = computer.approveAndInstall("npm:stalled@1.0.0").catch((error) => error);
    await once(registry.server, "stalled");
    vi.advanceTimersByTime(15 * 60_000);
    expect(await ended).toMatchObject(failure("install_interrupted", "15 minutes"));
    expect([computer.onDisk(), await computer.events()]).toEqual([[], ["approved", "failed"]]);
  });

  test("what a killed install leaves is never run, and is swept", async () => {
    const computer = await machine();
    const { tools, onDisk, installs } = computer;
    const { download } = await interrupt(computer, "SIGKILL");
    // npm outlives amk. It gives up once its download fails, and its log says when.
    download.writeHead(404).end();
    const [environment] = readdirSync(`${installs}/stalled`);
    await untilNpmEnds(`${installs}/stalled/${environment}/scratch`);

    expect(await tools.list()).toEqual({ items: [], total: 0, unfinished: ["stalled"] });
    await expect(tools.run("stalled")).rejects.toMatchObject({ code: "tool_not_installed" });
    expect((await tools.sweep()).items).toEqual([{ name: "stalled" }]);
    expect([onDisk(), await computer.events()]).toEqual([[], ["approved", "cleaned"]]);
  });
});

function untilNpmEnds(logs: string) {
  const hasEnded = (name: string) =>
    name.endsWith(".log") && readFileSync(`${logs}/${name}`, "utf8").includes("complete log");
  return vi.waitUntil(() => readdirSync(logs).some(hasEnded), { timeout: 60_000 });
}

describe("from PyPI", { tags: "slow" }, () => {
  const isPossible = hasPython();
  const NO_PYTHON = "python3 with venv and pip is missing";

  test("a wheel is installed from the mirror with dependencies of age, run and removed", async ({ skip }) => {
    skip(!isPossible, NO_PYTHON);
    const computer = await machine({
      policy: { mirrors: { pypi: mirror.pypi }, minimumReleaseAgeDays: 7 },
    });
    const { tools, disk, approveAndInstall, onDisk } = computer;
    vi.stubEnv("PIP_EXTRA_INDEX_URL", `${registry.url}/elsewhere/`);
    disk.write({
      netrc: "machine other login a password b\nmachine 127.0.0.1\n  login me\n  password hunter/2",
    });
    vi.stubEnv("NETRC", disk.path("netrc"));
    vi.stubEnv("PIP_TARGET", disk.path("target"));

    expect(await approveAndInstall("pypi:py.shout==1.0")).toMatchObject({
      name: "py-shout",
      programs: ["shout"],
    });
    expect((await tools.audit()).tools[0]?.packages).toMatchObject([
      { purl: "pkg:pypi/py-shout@1.0", license: "MIT", dependsOn: ["pkg:pypi/loud@1.0"] },
      { purl: "pkg:pypi/loud@1.0", license: "0BSD", hash: expect.stringMatching(/^sha256:/) },
    ]);
    expect((await tools.run("py-shout", ["quiet"])).stdout).toBe("QUIET\n");
    expect((await tools.run("py-shout", ["-c", "import loud"], { program: "python" })).status).toBe(0);

    await tools.uninstall("pypi:py-shout==1.0");
    expect([onDisk(), existsSync(disk.path("target"))]).toEqual([[], false]);
    expect(registry.requests.join()).not.toContain("elsewhere");
  });

  test("a denied dependency and a release of today are refused, and leave nothing", async ({ skip }) => {
    skip(!isPossible, NO_PYTHON);
    const policy = { deny: ["pkg:pypi/loud"], minimumReleaseAgeDays: 7 };
    const { approveAndInstall, onDisk } = await machine({ policy });
    await expect(approveAndInstall("pypi:py-shout==2.0")).rejects.toMatchObject({
      code: "policy_refused",
      message: expect.stringMatching(/loud@1.1 is denied[^]*py-shout@2.0 was released/),
    });
    expect(onDisk()).toEqual([]);
  });

  test("a source package is built only if the plan says so, even one that a wheel names by URL", async ({
    skip,
  }) => {
    skip(!isPossible, NO_PYTHON);
    const { approveAndInstall, tools, disk, onDisk } = await machine({
      policy: { mirrors: { pypi: mirror.pypi } },
    });
    vi.stubEnv("PIP_EXTRA_INDEX_URL", `http://me:hunter%2F2@${mirror.host}/other/`);
    vi.stubEnv("BUILD_MARK", disk.path("mark"));

    await expect(approveAndInstall("pypi:linker==1.0")).rejects.toMatchObject({ code: "not_from_registry" });
    expect([existsSync(disk.path("mark")), onDisk()]).toEqual([false, []]);

    await approveAndInstall("pypi:built==1.0", { allowScripts: true });
    expect([existsSync(disk.path("mark")), (await tools.run("built")).stdout]).toEqual([true, "built\n"]);
    expect(JSON.stringify(await tools.audit())).not.toContain("hunter");
  });
});
