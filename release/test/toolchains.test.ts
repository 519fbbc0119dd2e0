// The packed packages, in the toolchains that users already have, each with its default configuration.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, rmSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { ownEnvironment } from "../../test/support/npm.js";
import { checkout } from "../../test/support/run-amk.js";
import { scratchFolder } from "../../test/support/scratch.js";
import { consumer, PACKAGES, tarballOf } from "./support/consumer.js";

const NODES = [process.execPath, process.env.AMK_TEST_NODE_24].filter(Boolean);
const ENGINES = ["@amk/core", "@amk/session-memory", "@amk/codebase-memory"];
const LIBRARIES = PACKAGES.map(({ name }) => name).filter((name) => name !== "@amk/cli");
const tool = (name: string) => join(checkout, "release/node_modules/.bin", name);

/** Settings and an ignore file load parsers, and a shell script is parsed in a process of its own. */
const FILES = {
  ".agent/amk.json": '{ /* as people write it */ "session": {} }\n',
  ".agentignore": "out/\n.next/\n.yarn/\n.pnp.*\n",
  "lib/cart.js": "export function total() {}\nexport function pay() { total(); }\n",
  "lib/ship.sh": "ship() { :; }\n",
  "session.js": `
    import { isAmkError, openSessionMemory } from "@amk/session-memory";
    export async function useSession() {
      const memory = await openSessionMemory({ root: process.cwd() });
      await memory.handle({ type: "prompt", session: "s1", text: "How many replicas does lib/cart.js need?" });
      await memory.remember("Staging has seven replicas.");
      const doomed = await memory.remember("Staging has a secret door.");
      await memory.forget({ ids: [doomed.id] });
      const { items } = await memory.recall("staging");
      await memory.remember("Мы храним заказы в базе данных.");
      const isStemmed = (await memory.recall("заказов")).total === 1;
      const fault = await memory.recall(5).catch((error) => error);
      await memory.close();
      return [items[0].text, isAmkError(fault), isStemmed].join(" ");
    }`,
  "code.js": `
    import { openCodebaseMemory } from "@amk/codebase-memory";
    export async function useCode() {
      const memory = await openCodebaseMemory({ root: process.cwd() });
      const [callers, script] = [await memory.callers("total"), await memory.def("ship")];
      await memory.close();
      return [callers.items[0].path, script.items[0].path].join(" ");
    }`,
};
const ANSWER = "Staging has seven replicas. true";
const SESSION = `${ANSWER} true`;
const CODE = "lib/cart.js lib/ship.sh";
const BOTH = `
  import { useCode } from "./code.js";
  import { useSession } from "./session.js";
  useSession().then(async (said) => console.log(said, await useCode()));`;

const dropIndex = (project) => rmSync(project.path(".agent/memory"), { recursive: true, force: true });
const withNode = (node: string) => ({ PATH: dirname(node) + delimiter + process.env.PATH });

/** Runs a shell line with each Node, and with no index left from the run before. */
function expectOnEachNode(project, line: string, output: string, more = {}) {
  for (const node of NODES) {
    dropIndex(project);
    expect(project.shell(line, { ...withNode(node), ...more })).toContain(output);
  }
}

function installed(packages: string[], files = {}) {
  const project = consumer({ ...FILES, ...files });
  project.npm("install", "--ignore-scripts", ...packages);
  return project;
}

describe("Next.js", () => {
  const route = (module: string, use: string) => `
    import { ${use} } from "../../${module}.js";
    export const POST = async () => new Response(await ${use}());`;

  test("builds and serves both engines", async () => {
    const project = installed([...ENGINES, "next@16.5.3", "react@19.3.1", "react-dom@19.3.1"], {
      ".gitignore": "node_modules\n.next\n",
      "app/session/route.js": route("session", "useSession"),
      "app/code/route.js": route("code", "useCode"),
    });
    const env = { ...ownEnvironment(), NEXT_TELEMETRY_DISABLED: "1" };
    project.shell("node_modules/.bin/next build", env);

    for (const node of NODES) {
      dropIndex(project);
      const args = ["node_modules/next/dist/bin/next", "start", "--hostname", "127.0.0.1", "--port", "0"];
      const server = spawn(node, args, { cwd: project.root, env, stdio: ["ignore", "pipe", "inherit"] });
      onTestFinished(() => void server.kill());
      let log = "";
      server.stdout.on("data", (text) => (log += text));
      await expect.poll(() => log, { timeout: 120_000 }).toContain("Ready");
      const [address] = log.match(/http:\/\/127\.0\.0\.1:\d+/);
      const ask = async (path: string) => (await fetch(address + path, { method: "POST" })).text();
      expect([await ask("/session"), await ask("/code")]).toEqual([SESSION, CODE]);
      server.kill();
      await once(server, "exit");
    }
  });
});

describe.each([
  ["cjs", "out/app.cjs"],
  ["esm", "out/app.mjs"],
])("esbuild, as %s", (format, bundle) => {
  const esbuild = join(checkout, "node_modules/.bin/esbuild");
  const build = (entry: string, more = "") =>
    `"${esbuild}" ${entry} --bundle --platform=node --format=${format} --outfile=${bundle} ${more}`;

  test("bundles every package, and codebase-memory's error gives the one line that it needs", () => {
    const project = installed(LIBRARIES, {
      "alone.js": 'import { useSession } from "./session.js";\nuseSession().then(console.log);',
      "all.js": LIBRARIES.map((name, at) => `import * as p${at} from "${name}";\nconsole.log(p${at});`).join(
        "\n",
      ),
      "both.js": BOTH,
    });
    project.shell(build("alone.js"));
    expectOnEachNode(project, `node ${bundle}`, SESSION);

    // With SQLite built in, the bundle needs nothing beside it.
    for (const node of NODES.slice(1)) {
      const elsewhere = scratchFolder();
      cpSync(project.path(bundle), elsewhere.path(bundle));
      expect(String(spawnSync(node, [bundle], { cwd: elsewhere.root }).stdout)).toContain(SESSION);
    }

    project.shell(build("all.js"));
    expectOnEachNode(project, `node ${bundle}`, "openSessionMemory");

    project.shell(build("both.js"));
    const [line] = project.shell(`! node ${bundle} 2>&1`).match(/--external:@amk\/codebase-memory/);
    project.shell(build("both.js", line));
    expectOnEachNode(project, `node ${bundle}`, `${SESSION} ${CODE}`);
  });
});

describe("a CommonJS project", () => {
  const asCommonJs = (text: string) =>
    text
      .replace(/import (\{.*\}) from (".*");/, "const $1 = require($2);")
      .replace(/export async function (\w+)/, "exports.$1 = async function");
  const manifest = { "package.json": '{ "private": true }\n' };

  test("is tested by Jest", () => {
    const project = installed([...LIBRARIES, "jest@30.5.2"], {
      ...manifest,
      "session.js": asCommonJs(FILES["session.js"]),
      "code.js": asCommonJs(FILES["code.js"]),
      "amk.test.js": `
        test.each(${JSON.stringify(LIBRARIES)})("%s loads", (name) => {
          expect(require(name).isAmkError(new Error())).toBe(false);
        });
        test("both engines work", async () => {
          expect(await require("./session.js").useSession()).toBe("${SESSION}");
          expect(await require("./code.js").useCode()).toBe("${CODE}");
        }, 120000);`,
    });
    expectOnEachNode(project, "node_modules/.bin/jest 2>&1", `${LIBRARIES.length + 1} passed`);
  });

  test("is compiled by TypeScript, with each way of finding modules", () => {
    const project = installed(ENGINES, {
      ...manifest,
      "app.ts": `
        import { openTools } from "@amk/core/tools";
        import { openSessionMemory, type Hit } from "@amk/session-memory";
        import { skill } from "@amk/session-memory/skill";
        async function main() {
          const memory = await openSessionMemory({ root: process.cwd() });
          await memory.remember("Staging has seven replicas.");
          const hits: Hit[] = (await memory.recall("staging")).items;
          const toolbox = await openTools({ root: process.cwd(), skills: [skill] });
          console.log(hits[0]?.text, toolbox.tools.length > 0);
          await Promise.all([memory.close(), toolbox.close()]);
        }
        void main();`,
    });
    const tsc = `node "${checkout}/node_modules/typescript/bin/tsc" app.ts --strict --target es2022`;
    const types = `--typeRoots "${checkout}/node_modules/@types" --types node`;
    for (const modules of ["node16", "commonjs --moduleResolution node10 --ignoreDeprecations 6.0"]) {
      project.shell(`${tsc} ${types} --module ${modules}`);
      expectOnEachNode(project, "node app.js", ANSWER);
    }
  });
});

describe("from the tarballs, with no registry that has amk", () => {
  const files = { ...FILES, ".npmrc": "", "both.js": BOTH };

  test("pnpm installs the engines", () => {
    const project = consumer(files);
    project.shell(`"${tool("pnpm")}" add --ignore-scripts ${ENGINES.map(tarballOf).join(" ")}`);
    expectOnEachNode(project, "node both.js", `${SESSION} ${CODE}`);
  });

  test("Yarn installs them for Plug'n'Play", () => {
    const project = consumer({ ...files, "yarn.lock": "" });
    const env = {
      YARN_NPM_REGISTRY_SERVER: project.npm("config", "get", "registry").trim(),
      YARN_ENABLE_TELEMETRY: "0",
      YARN_ENABLE_IMMUTABLE_INSTALLS: "0",
    };
    const tarballs = ENGINES.map((name) => `${name}@file:${tarballOf(name)}`).join(" ");
    project.shell(`"${tool("yarn")}" add ${tarballs}`, env);
    expectOnEachNode(project, `"${tool("yarn")}" node both.js`, `${SESSION} ${CODE}`, env);
  });
});

test("Bun and Vitest run both engines", () => {
  const project = installed([...ENGINES, "vitest@4.1.12"], {
    "both.js": BOTH,
    "amk.test.js": `
      import { expect, test } from "vitest";
      import { useCode } from "./code.js";
      import { useSession } from "./session.js";
      test("works", async () => expect([await useSession(), await useCode()]).toEqual(["${SESSION}", "${CODE}"]), 120000);`,
  });
  expectOnEachNode(project, "node_modules/.bin/vitest run", "1 passed", { NO_COLOR: "1" });

  // Bun's own package needs its install script, and the package for one platform does not.
  const bun = `@oven/bun-${process.platform}-${process.arch === "arm64" ? "aarch64" : process.arch}`;
  project.npm("install", "--ignore-scripts", `${bun}@1.5.0`);
  dropIndex(project);
  expect(project.shell(`node_modules/${bun}/bin/bun both.js`)).toContain(`${SESSION} ${CODE}`);
});
