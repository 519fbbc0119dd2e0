import { chmodSync } from "node:fs";
import { delimiter } from "node:path";
import { expect, test, vi } from "vitest";
import { fuzz, fuzzFiles } from "../../../test/support/fuzz.js";
import { scratchFolder } from "../../../test/support/scratch.js";
import { readLockfile } from "../src/install/npm/lockfile.js";
import { findNpm } from "../src/install/npm/settings.js";
import { readReport } from "../src/install/pypi/report.js";
import { readPipSettings } from "../src/install/pypi/settings.js";
import { withNetrcLogin } from "../src/install/pypi/logins.js";
import { parseSpec, purlOf, requirementOf } from "../src/package-spec.js";
import { machine } from "./machine.js";

test("a package's spec reads back as it is written out, and is never an option or a path", () =>
  fuzz(["npm:@acme/lint@1.2.3-rc.1", "pypi:Foo_Bar[a,b]==1!2.0.post1"], 330, (text) => {
    const spec = parseSpec(text);
    if (!spec) return;
    expect(requirementOf(spec)).toMatch(/^[@\w][\w@/.,=!+[\]-]*$/);
    expect(parseSpec(`${spec.ecosystem}:${requirementOf(spec)}`)).toEqual(spec);
    expect(purlOf(spec)).toMatch(/^pkg:(npm|pypi)\/\S+@\S+$/);
  }));

test("a policy: while it denies a package, or cannot be read, the package is refused", async () => {
  const { tools, disk } = await machine();
  const denied = "pkg:npm/left-pad@1.0.0";
  const policy = JSON.stringify({
    version: 1,
    deny: [denied, "pkg:pypi/Foo_Bar@1.0", "pkg:npm/%40acme/*"],
    allow: ["pkg:pypi/*", "pkg:npm/*"],
    mirrors: { npm: "https://packages.example.com/npm/" },
    minimumReleaseAgeDays: 7,
  });
  await fuzzFiles(disk, { "system.json": policy }, 20, async (_, text) => {
    const plan = await tools.plan("npm:left-pad@1.0.0");
    const stillDenies = text.includes(`"deny":["${denied}"`);
    expect(stillDenies && plan.policy.allowed).toBe(false);
    return tools.plan("pypi:rich==1.0");
  });
});

test("a project's registry never hides the curated tools", async () => {
  const { tools, project } = await machine();
  const tool = {
    name: "lint",
    package: "npm:@acme/lint@1.0.0",
    summary: "Lints.",
    keywords: ["a"],
    program: "b",
  };
  await fuzzFiles(
    project,
    { ".agent/tools.json": JSON.stringify({ version: 1, tools: [tool] }) },
    20,
    async () => {
      const found = await tools.search("pdf");
      expect(found.total).toBeGreaterThan(0);
      return [found, await tools.plan("lint")];
    },
  );
});

test(".netrc: a login goes to no host but its own", () => {
  const folder = scratchFolder();
  vi.stubEnv("NETRC", folder.path("netrc"));
  const netrc =
    '# mine\nmachine a.example login me password "p w"\nmachine b.example\n  login you\n  password pw\n';
  return fuzzFiles(folder, { netrc }, 70, () => {
    expect(withNetrcLogin("https://a.example/simple/").host).toBe("a.example");
    expect(withNetrcLogin("https://c.example/simple/").href).toBe("https://c.example/simple/");
  });
});

test("what a package's author wrote, as npm's lockfile and pip's report repeat it", () => {
  const folder = scratchFolder();
  const written = ["npm:@acme/c@^1.0.0", "B[c] (>=1) ; extra == 'd'", "License - MIT", "sha512-AAAA"];
  return fuzz(written, 60, (text) => {
    const entry = (name: string) => ({
      version: "1.0.0",
      resolved: `https://registry.npmjs.org/${name}/-/${name}-1.0.0.tgz`,
      license: text,
      integrity: text,
      os: [text],
    });
    const a = { ...entry("a"), dependencies: { b: "1", [text]: "1" }, peerDependencies: { c: text } };
    const packages = { "node_modules/a": a, "node_modules/b": entry("b"), "node_modules/c": entry("c") };
    const metadata = { name: "a", version: "1", license: text, classifier: [text], requires_dist: [text] };
    const install = [{ download_info: { url: "https://example.com/a.whl" }, metadata }];
    folder.write({ "both.json": JSON.stringify({ packages, install }) });

    expect(readReport(folder.path("both.json"))).toMatchObject([{ purl: "pkg:pypi/a@1", dependsOn: [] }]);
    expect(readLockfile(folder.path("both.json"))[0].dependsOn).toContain("pkg:npm/b@1.0.0");
  });
});

test.skipIf(process.platform === "win32")(
  "npm's and pip's settings: a policy's mirror stays the index",
  () => {
    const prints = '#!/bin/sh\ncat "$0.txt"\n';
    const folder = scratchFolder({ npm: prints, python: prints });
    for (const program of ["npm", "python"]) chmodSync(folder.path(program), 0o755);
    vi.stubEnv("PATH", folder.root + delimiter + process.env.PATH);
    const listings = {
      "npm.txt":
        '; "user" config\n\n@acme:registry = "https://a.example/"\nproxy = null\n\n; npm version = 10.8.2\n',
      "python.txt": "global.index-url='https://me:pw@a.example/simple'\n:env:.extra-index-url='a\\nb'\n",
    };
    return fuzzFiles(folder, listings, 10, async (path) => {
      if (path === "npm.txt") return [...(await findNpm()).settings];
      const { indexes } = await readPipSettings({ path: folder.path("python") }, "https://a.example/simple/");
      expect(indexes.map((index) => new URL(index).host)).toEqual(["a.example"]);
      return indexes;
    });
  },
);
