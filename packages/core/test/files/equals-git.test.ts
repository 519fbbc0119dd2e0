import { listProjectFiles } from "@amk/core/files";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { scratchFolder } from "../../../../test/support/scratch.js";

// None of these names meets a built-in rule.
const folder = fc
  .array(fc.constantFrom("a", "b", "é d"), { maxLength: 3 })
  .map((names) => names.map((name) => `${name}/`).join(""));
const file = fc.tuple(folder, fc.constantFrom("x.ts", "y.log", "z", "[x].ts")).map((parts) => parts.join(""));
const pattern = fc
  .tuple(
    fc.constantFrom("", "", "!"),
    fc.constantFrom("", "", "/"),
    fc.array(fc.constantFrom("a", "b", "é d", "*", "**", "?", "*.ts", "*.log", "z", "[xy].*", "\\[x].ts"), {
      minLength: 1,
      maxLength: 3,
      size: "xsmall",
    }),
    fc.constantFrom("", "", "/", " "),
  )
  .map(([negation, anchor, parts, end]) => negation + anchor + parts.join("/") + end);
const rules = fc.array(pattern, { minLength: 1, maxLength: 4 }).map((lines) => lines.join("\n"));

const project = fc.record({
  files: fc.array(file, { minLength: 8, maxLength: 25 }),
  ignoreFiles: fc.array(fc.tuple(fc.constantFrom("", "", "a/", "b/", "a/b/"), rules), {
    minLength: 1,
    maxLength: 4,
  }),
  privateRules: rules,
  trackedCount: fc.nat(4),
});

async function list(root: string) {
  return (await listProjectFiles(root)).files.map(({ path }) => path).sort();
}

test(
  "the list equals git's own, from the root and a subfolder, with git and without",
  { tags: "slow" },
  async () => {
    const property = fc.asyncProperty(project, async ({ files, ignoreFiles, privateRules, trackedCount }) => {
      const scratch = scratchFolder({
        ...Object.fromEntries([...files, "a/x.ts"].map((path) => [path, ""])),
        ...Object.fromEntries(ignoreFiles.map(([prefix, lines]) => [`${prefix}.gitignore`, lines])),
      });
      const gitsOwn = (inside: string) =>
        scratch
          .git("-C", inside, "ls-files", "-z", "-co", "--exclude-standard")
          .split("\0")
          .slice(0, -1)
          .sort();

      const walked = await list(scratch.root);
      scratch.git("init", "--quiet");
      expect(walked).toEqual(gitsOwn("."));

      scratch.write({ ".git/info/exclude": privateRules });
      vi.stubEnv("PATH", "/no-programs-here");
      const withoutProgram = await list(scratch.root).finally(() => vi.unstubAllEnvs());
      expect(withoutProgram).toEqual(gitsOwn("."));

      // With a tracked file, the subfolder is never one that git ignores whole.
      scratch.git("--literal-pathspecs", "add", "--force", "a/x.ts", ...files.slice(0, trackedCount));
      expect(await list(scratch.root)).toEqual(gitsOwn("."));
      expect(await list(scratch.path("a"))).toEqual(gitsOwn("a"));
    });
    await fc.assert(property, { seed: 22, numRuns: 20 });
  },
);
