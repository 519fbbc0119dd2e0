import { spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, inject } from "vitest";
import { ownEnvironment } from "../../../test/support/npm.js";
import { checkout } from "../../../test/support/run-amk.js";
import { scratchRepository, type Files } from "../../../test/support/scratch.js";

declare module "vitest" {
  interface ProvidedContext {
    release: { registry: string; tarballs: string; home: string };
  }
}

const { registry, tarballs, home } = inject("release");

export const PACKAGES = readdirSync(join(checkout, "packages")).map((name) => ({
  name: `@amk/${name}`,
  readme: readFileSync(join(checkout, "packages", name, "README.md"), "utf8"),
  manifest: JSON.parse(readFileSync(join(checkout, "packages", name, "package.json"), "utf8")),
}));

export function tarballOf(name: string) {
  const prefix = `${name.replace("@amk/", "amk-")}-`;
  return join(tarballs, readdirSync(tarballs).find((file) => file.startsWith(prefix)) ?? prefix);
}

/** A user's project, outside the checkout, whose npm gets amk from the registry on loopback. */
export function consumer(files: Files = {}) {
  const project = scratchRepository({
    "package.json": '{ "private": true, "type": "module" }\n',
    ".npmrc": `@amk:registry=${registry}\naudit=false\nfund=false\n`,
    ".gitignore": "node_modules\n",
    ...files,
  });
  const env = { ...ownEnvironment(), BROWSER: "none" };
  // Whatever asks is told no.
  const attempt = (command: string, args: string[], more = {}) =>
    spawnSync(command, args, {
      cwd: project.root,
      env: { ...env, ...more },
      encoding: "utf8",
      input: "no\n",
    });

  function succeed(command: string, args: string[], more = {}) {
    const { status, stdout, stderr } = attempt(command, args, more);
    expect(status, `${command} ${args.join(" ")}\n${stdout}${stderr}`).toBe(0);
    return stdout;
  }

  // npm's own settings and cache are in the real home. amk never runs with it.
  const npmHome = { npm_config_userconfig: join(home, ".npmrc"), npm_config_cache: join(home, ".npm") };
  const amk = project.path("node_modules/.bin/amk");
  return {
    ...project,
    npm: (...args: string[]) => succeed("npm", args, npmHome),
    shell: (line: string, more = {}) => succeed("bash", ["-c", line], { ...npmHome, ...more }),
    node: (...args: string[]) => succeed(process.execPath, args),
    amk: (...args: string[]) => succeed(amk, args),
    tryAmk: (...args: string[]) => attempt(amk, args),
    installed: () => readdirSync(project.path("node_modules/@amk")).map((name) => `@amk/${name}`),
  };
}
