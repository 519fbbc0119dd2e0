import { symlinkSync } from "node:fs";
import { readTeamSkills, renderSkillDocument } from "@amk/core/guidance";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";

const PATH = ".agent/skills/release/SKILL.md";
const RELEASE = "---\nname: release\ndescription: Cut a release.\n---\n\nTag it.\n";

test("a project without skills has none, and no problems", () => {
  expect(readTeamSkills(scratchFolder().root)).toEqual({ skills: [], problems: [] });
});

test.each([
  ["LF", RELEASE],
  ["CRLF and a BOM", `\ufeff${RELEASE.replaceAll("\n", "\r\n")}`],
  ["a host's own keys", RELEASE.replace("name:", "disable-model-invocation: true\nname:")],
  ["a folded description", RELEASE.replace("Cut a release.", ">\n  Cut a\n  release.")],
])("a skill written with %s is read with its files", (_, text) => {
  const { root } = scratchFolder({
    [PATH]: text,
    ".agent/skills/release/scripts/tag.sh": "git tag",
    ".agent/skills/release/.DS_Store": "",
    ".agent/skills/README.md": "Our skills.",
  });
  expect(readTeamSkills(root)).toEqual({
    skills: [
      {
        name: "release",
        description: "Cut a release.",
        body: "Tag it.",
        folder: ".agent/skills/release",
        files: ["SKILL.md", "scripts/tag.sh"],
      },
    ],
    problems: [],
  });
});

test.each([
  ["Tag it.", "front matter"],
  ["---\n---\nTag it.", "a name and a description"],
  [RELEASE.replace("description: Cut a release.\n", ""), '"description" is missing'],
  [RELEASE.replace("Cut a release.", "Use when: releasing"), "Line 3 is not valid YAML"],
  [RELEASE.replace("Cut a release.", "x".repeat(1025)), "at most 1024"],
  [RELEASE.replace("name: release", "name: Release"), "lower-case"],
  [RELEASE.replace("name: release", "name: ship"), 'its folder "release"'],
  [RELEASE.replace("Tag it.", ""), "no instructions"],
])("a faulty skill is named, and its neighbour still read (%#)", (text, problem) => {
  const { root } = scratchFolder({
    [PATH]: text,
    ".agent/skills/tag/SKILL.md": RELEASE.replace("release", "tag"),
  });
  const { skills, problems } = readTeamSkills(root);
  expect(skills.map(({ name }) => name)).toEqual(["tag"]);
  expect(problems).toEqual([
    { path: PATH, problem: expect.stringContaining(problem), fix: expect.any(String) },
  ]);
});

test("a skill may not take the name of one of amk's own, nor hold a link", () => {
  const project = scratchFolder({ [PATH]: RELEASE, "elsewhere.txt": "" });
  expect(readTeamSkills(project.root, { taken: ["release"] }).problems[0].problem).toContain("amk's own");
  symlinkSync(project.path("elsewhere.txt"), project.path(".agent/skills/release/notes.txt"));
  expect(readTeamSkills(project.root)).toMatchObject({
    skills: [],
    problems: [{ problem: expect.stringContaining("is a link") }],
  });
});

test("whatever is rendered reads back the same", () => {
  const project = scratchFolder();
  const piece = fc.constantFrom("a", "é", ": ", "#", '"', "'", "\n", "---", "- ", "true", "\u2028");
  const text = fc.array(piece).map((pieces) => `${pieces.join("")}.`.trim());
  fc.assert(
    fc.property(text, text, (description, body) => {
      const document = { name: "release", description, body };
      project.write({ [PATH]: renderSkillDocument(document) });
      expect(readTeamSkills(project.root).skills).toMatchObject([document]);
    }),
    { seed: 1 },
  );
});
