import { expect, test } from "vitest";
import { project, snapshot } from "./project.js";

const PRIVATE_SPEC = { ".agent/work/mine/.gitignore": "*\n", ".agent/work/mine/PRD.md": "# Mine\n" };
const HATCH = '[build-system]\nbuild-backend = "hatchling.build"\n';
const manifest = (fields: object) => ({ "package.json": JSON.stringify({ name: "shop", ...fields }) });
const extension = (fields = {}) => manifest({ engines: { vscode: "^1.90.0" }, ...fields });

async function packaging(amk: ReturnType<typeof project>["amk"]): Promise<string> {
  const { items } = JSON.parse((await amk("doctor --json")).stdout);
  const checks = items.filter(({ name }) => name === "packaging");
  return checks.map(({ status, detail }) => `${status} ${detail}`).join("\n");
}

test(
  "init's rules leave git's view of the specs as it was, and uninstall takes them out",
  { tags: "slow" },
  async () => {
    const { amk, root, write, status } = project({
      ".gitignore": "dist\r\n.agent/work/scratch/",
      "pyproject.toml": HATCH,
    });
    write({ ...PRIVATE_SPEC, ".agent/work/ours/evidence/AC1.json": "{}", ".agent/work/scratch/PRD.md": "" });
    const before = snapshot(root);
    expect(await packaging(amk)).toBe("FAIL hatchling's sdist would take .agent/work/mine.");

    await amk("init --skills spec");
    write({ ".git/amk/session/words.txt": "said" });
    expect(status().match(/\.agent\/work.*/g)).toEqual([".agent/work/ours/evidence/AC1.json"]);
    expect(await packaging(amk)).toMatch(/^PASS/);
    expect((await amk("init --check")).status).toBe(0);

    await amk("uninstall --yes");
    expect(snapshot(root)).toEqual(before);
  },
);

test("a private setup leaves the root's ignore file alone", async () => {
  const { amk, read, status } = project({ ".gitignore": "dist\n" });
  await amk("init --private --skills spec");
  expect([read(".gitignore"), status()]).toEqual(["dist\n", ""]);
});

test.each([
  ["FAIL vsce", { ...extension(), ".gitignore": ".agent\n" }],
  ["FAIL vsce", { ...extension(), ".vscodeignore": "!**/*.md\n.agent\n" }],
  ["PASS", { ...extension(), ".vscodeignore": "\ufeff.agent/\r\n" }],
  ["PASS", extension({ files: ["dist"] })],
  ["PASS", manifest({ files: [".agent"] })],
  ["FAIL npm", { ...manifest({}), ".npmignore": "test\n", ".agent/work/mine/.npmignore": "" }],
  [
    "FAIL hatch",
    { "pyproject.toml": `${HATCH}[tool.hatch.build]\nignore-vcs = true\n`, ".gitignore": ".agent\n" },
  ],
  ["PASS", { "pyproject.toml": `${HATCH}[tool.hatch.build.targets.sdist]\nonly-include = ["src"]\n` }],
  [
    "FAIL An image from Dockerfile would take .git/amk",
    { Dockerfile: "COPY . .\n", ".dockerignore": ".agent\n" },
  ],
  [
    "FAIL An image",
    { Dockerfile: 'COPY --chown=1 \\\n ["./", "/app"]\n', ".dockerignore": "*\n!.agent/work\n" },
  ],
  ["PASS", { Dockerfile: "COPY . .\n", ".dockerignore": "/.agent/\n.git\n" }],
  ["PASS", { Dockerfile: "COPY src /app\nCOPY --from=build . .\n" }],
])("doctor says %s for %j", { tags: "slow" }, async (verdict, files) => {
  const { amk, write } = project(files);
  write({ ...PRIVATE_SPEC, ".git/amk/session/words.txt": "said" });
  expect((await packaging(amk)).slice(0, verdict.length)).toBe(verdict);
});
