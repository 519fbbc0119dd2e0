// A rule of one language must not run for another.
import { expect, test } from "vitest";
import { expectCalls, project, repository } from "../support/project.js";

test("`prototype` stands for a class's instances in JavaScript, and is an ordinary member elsewhere", async () => {
  await expectCalls({
    "a.py": `
      class Widget:
          def clone(self): pass
      class Factory:
          prototype = Widget() # → Widget
          def clone(self): pass
      def make(): Factory.prototype.clone() # → Widget.clone
    `,
    "a.js": `
      class Factory { clone() {} }
      Factory.prototype.clone(); // → Factory.clone
    `,
  });
});

test("only Rust keeps its tests in a module named `tests`", async () => {
  const { memory, write } = await repository({
    "a.js": "export function grade() { return 1 }\nexport const tests = { mark() { return grade() } };\n",
  });
  write({
    "a.js": "export function grade() { return 2 }\nexport const tests = { mark() { return grade() } };\n",
  });
  const { impact } = await memory.changed();
  expect(impact.tests.items).toEqual([]);
  expect(impact.items).toMatchObject([{ from: "tests.mark" }]);
});

test("another language's name for a constructor or an entry point is an ordinary name", async () => {
  const { memory } = await project({
    "a.py": "class Plan:\n    def constructor(self): pass\ndef init(): pass\nPlan()\n",
    "a.go": "package a\nfunc init() {}\n",
  });
  const { items } = await memory.orphans();
  expect(items.map(({ path, qualifiedName }) => `${path}#${qualifiedName}`).sort()).toEqual([
    "a.py#Plan.constructor",
    "a.py#init",
  ]);
});
