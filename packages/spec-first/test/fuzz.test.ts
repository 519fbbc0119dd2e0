import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { fuzzFiles, IS_THOROUGH } from "../../../test/support/fuzz.js";
import { PRD, PRD_PATH, project, TRD, TRD_PATH } from "./project.js";

const TABLE =
  "\n## Test plan\n\n| Criterion | Test |\n| --- | --- |\n| AC1-AC2 | `test/upload.test.js:2` |\n";

test("a spec: every finding points at a line that exists, and reading changes nothing", async () => {
  const made = await project();
  await fuzzFiles(made, { [PRD_PATH]: PRD, [TRD_PATH]: TRD + TABLE }, 20, async (path, text) => {
    const spec = await made.specs.status("retry");
    for (const { line = 1 } of spec.findings.filter((finding) => finding.path === path)) {
      expect(line).toBeGreaterThanOrEqual(1);
      expect(line).toBeLessThanOrEqual(text.split(/\r\n?|\n/).length);
    }
    expect(made.read(path)).toBe(text);
    return spec;
  });
});

test.runIf(IS_THOROUGH)("ticking a criterion changes nothing but its box", async () => {
  const made = await project();
  const unticked = (text: string) => text.replaceAll("[x]", "[ ]");
  await fuzzFiles(made, { [PRD_PATH]: PRD }, 3, async (path, text) => {
    await made.verify("AC1");
    expect(unticked(made.read(path))).toBe(unticked(text));
  });
});

test("evidence that was altered proves nothing", async () => {
  const made = await project();
  await made.verify("AC1");
  const folder = ".agent/work/retry/evidence";
  const path = `${folder}/${readdirSync(made.path(folder))[0]}`;
  const whole = JSON.stringify(JSON.parse(made.read(path)));
  const [proven] = (await made.specs.status("retry")).criteria;
  await fuzzFiles(made, { [path]: whole }, 10, async () => {
    const spec = await made.specs.status("retry");
    if (spec.criteria[0].state !== proven.state) return spec;
    expect(spec.criteria[0]).toEqual(proven);
    return spec;
  });
});
