import { skill } from "@amk/codebase-memory/skill";
import { composeSkills } from "@amk/core";
import { expect, onTestFinished, test } from "vitest";
import { scratchRepository } from "../../../test/support/scratch.js";

function commandsIn({ root }) {
  const kit = composeSkills({ root, skills: [skill] });
  onTestFinished(() => kit.close());
  return (name: string, input: object) => kit.run(name, input);
}

const fn = (name: string, body = "return 0;") => `export function ${name}() {\n  ${body}\n}\n`;

test("a symbol's commits follow its lines through edits above it, a merge, a rename and uncommitted work", async () => {
  const repository = scratchRepository();
  const { git, write, read } = repository;
  const commit = (message: string) => [git("add", "--all"), git("commit", "--quiet", "--message", message)];
  const edit = (path: string, from: string, to: string) => write({ [path]: read(path).replace(from, to) });
  write({ "a.ts": ["first", "middle", "last"].map((name) => fn(name, `return "${name}";`)).join("\n") });
  commit("add");
  git("switch", "--quiet", "--create", "side");
  edit("a.ts", '"last"', '"last, on a branch"');
  commit("side");
  git("switch", "--quiet", "main");
  edit("a.ts", 'return "first";', 'one();\n  two();\n  three();\n  return "first";');
  commit("longer");
  git("merge", "--quiet", "--no-edit", "side");
  git("mv", "a.ts", "b é.ts");
  commit("rename");
  edit("b é.ts", "  two();\n", "");
  write({ "b é.ts": `${fn("later")}\n${read("b é.ts")}` });
  commit("shorter");
  edit("b é.ts", '"middle"', '"middle, not committed"');
  write({ "b é.ts": `${fn("unborn", "return [];")}\n${read("b é.ts")}` });

  const { symbols, details } = (await commandsIn(repository)("graph summary", { details: true })).data;
  const { commits, isComplete } = details.history;
  const histories = details.history.symbols.map(({ items, uncommitted }, at) => [
    symbols.items[at].qualifiedName,
    [...(uncommitted ? ["uncommitted"] : []), ...items.map((each) => commits[each].subject)],
  ]);
  expect(Object.fromEntries(histories)).toEqual({
    unborn: ["uncommitted"],
    later: ["shorter"],
    first: ["shorter", "longer", "add"],
    middle: ["uncommitted", "add"],
    last: ["side", "add"],
  });
  expect(isComplete).toBe(true);
});

test(
  "in a large project only some symbols are searched for, and the others still have exact certain uses",
  { tags: "slow" },
  async () => {
    const many = Array.from({ length: 3_000 }, (_, n) => fn(`f${n}`, `f${n + 1}(); f${n + 2}();`)).join("");
    const run = commandsIn(
      scratchRepository({
        "many.ts": many,
        "z.ts": `${fn("named")}class A { rare() {} }\nnew A().rare();\nconst b = (x: any) => x.rare();\n`,
        "a.yml": "named: rare\n",
      }),
    );
    const { symbols, details } = (
      await run("graph summary", { top: 5_000, details: true, first: ["z.ts#named"] })
    ).data;
    const usesOf = (name: string) =>
      details.uses[symbols.items.findIndex((each) => each.qualifiedName === name)];
    expect(usesOf("named").mentions[0]).toBe(1);
    const { total, possible } = (await run("uses", { target: "A.rare" })).data;
    expect([total, possible.total]).toEqual([1, 1]);
    const {
      certain: [sure],
      possible: [unsure],
      isSearched,
    } = usesOf("A.rare");
    expect([sure, unsure, isSearched]).toEqual([1, 1, undefined]);
  },
);

test("each part of a change has its own tests, and parts with the same changes are traced once", async () => {
  const repository = scratchRepository({
    "src/a.ts": `export class A {\n  one() { return 1; }\n}\n${fn("two")}`,
    "one.test.ts": 'import { A } from "./src/a";\ntest("one", () => new A().one());\n',
    "two.test.ts": 'import { two } from "./src/a";\ntest("two", () => two());\n',
  });
  repository.write({ "src/a.ts": `export class A {\n  one() { return 2; }\n}\n${fn("two", "return 3;")}` });
  const run = commandsIn(repository);
  const { parts } = (await run("changed", { parts: true })).data;
  const described = parts.items.map(({ holders, impact }) => [
    holders.map(({ path, qualifiedName }) => qualifiedName ?? path).join(),
    impact.tests.items.map(({ path }) => path).join(),
  ]);
  expect(described).toEqual([
    ["src,src/a.ts", "one.test.ts,two.test.ts"],
    ["A,A.one", "one.test.ts"],
    ["two", "two.test.ts"],
  ]);
  expect((await run("changed", {})).data).not.toHaveProperty("parts");
});
