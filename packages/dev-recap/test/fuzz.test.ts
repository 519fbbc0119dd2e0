import { expect, test } from "vitest";
import { fuzzEachFile, IS_THOROUGH } from "../../../test/support/fuzz.js";
import { project } from "./project.js";

const FILES = {
  "package.json": '{"dependencies":{"left-pad":"1.0.0","mine":"workspace:*"}}',
  "composer.json": '{"require":{"php":"8","acme/log":"1"}}',
  "pyproject.toml":
    '[project]\ndependencies = ["Flask>=3"]\n[tool.poetry.dependencies]\nrich = { version = "1" }\n',
  "requirements.txt": "-r more.txt\nrequests[socks]==2.0 # why\n",
  "Cargo.toml": '[dependencies]\nserde = "1"\nmine = { path = "mine" }\n',
  "go.mod": "module a\n\nrequire (\n\texample.com/b v1.0.0 // why\n)\n",
  Gemfile: "gem 'rails', '~> 8'\n",
  "pom.xml": "<dependency>\n  <groupId>a</groupId>\n  <artifactId>b</artifactId>\n</dependency>\n",
  "build.gradle": "dependencies {\n  implementation(platform('a:b:1'))\n}\n",
  "a.csproj": '<PackageReference Include="Serilog" />\n',
  "src/a.ts":
    "/* TODO: `x` */\nexport function a() {\n  console.log('//', `${1}`); // FIXME\n  debugger;\n}\n",
  "src/a.py": 'def a():\n    """TODO"""\n    breakpoint()  # type: ignore\n',
  "test/a.test.ts": "test.only('a', () => {\n  expect(1).toBe(1);\n});\nit.skip('b', () => {});\n",
};

test.runIf(IS_THOROUGH)("manifests and new lines: each lead points at a line that exists", async () => {
  const made = await project();
  const paths = Object.keys(FILES);
  await fuzzEachFile(made, FILES, 2, async (files) => {
    const gaps = await made.recap.gaps({ limit: 999 });
    for (const { path, line = 1 } of gaps.items.filter((lead) => paths.includes(lead.path)))
      expect(line).toBeLessThanOrEqual(files[path].split(/\r\n?|\n/).length);
    return [gaps, await made.recap.facts()];
  });
});
