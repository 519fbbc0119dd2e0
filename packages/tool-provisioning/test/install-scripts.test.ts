// npm's rules for install scripts differ between its versions, so `.ci/run` runs this file with npm 11 and with npm 12.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { machine, useRegistry } from "./machine.js";

await useRegistry();
const MARKS = ["builder/before", "builder/during", "greeter/script-ran"];

test.runIf(process.env.AMK_TEST_NPM)("the npm on PATH is the one to be tested", () => {
  expect(execSync("npm --version").toString().trim()).toBe(process.env.AMK_TEST_NPM);
});

test.each([
  [true, "", MARKS],
  [true, "ignore-scripts=true\nallow-scripts=other\nstrict-allow-scripts=true", MARKS],
  [false, "ignore-scripts=false\ndangerously-allow-all-scripts=true", []],
])(
  "with allowScripts %s and the settings %j, these scripts run: %j",
  { tags: "slow" },
  async (allowScripts, npmrc, marks) => {
    const { approveAndInstall, disk } = await machine();
    disk.write({ npmrc });
    vi.stubEnv("npm_config_userconfig", disk.path("npmrc"));
    if (npmrc) vi.stubEnv("NPM_CONFIG_ALLOW_SCRIPTS", "other");

    const { folder } = await approveAndInstall("npm:builder@1.0.0", { allowScripts });
    expect(MARKS.filter((mark) => existsSync(`${folder}/node_modules/${mark}`))).toEqual(marks);
  },
);

test("a script that fails leaves no tool", { tags: "slow" }, async () => {
  const { approveAndInstall, onDisk } = await machine();
  await expect(approveAndInstall("npm:breaker@1.0.0", { allowScripts: true })).rejects.toMatchObject({
    code: "install_failed",
  });
  expect(onDisk()).toEqual([]);
});
