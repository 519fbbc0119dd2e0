import { matcherOf } from "@amk/core/anchors";
import { globMatcher } from "@amk/core/files";
import picomatch from "picomatch";
import { expect, test } from "vitest";
import { pick, seeded } from "../../../test/support/mutate.js";

const PARTS =
  "a b ab .a * ** *a a* a*b* ? ?b *.ts {a,b} {a,b*}b {a/b,b} *.{ts,b} {a,{b,ab}} a{,b} [a-b] [^a]b a[.b]* +(a|b) a?(b) a*(b) @(a|ab) (a|b)b".split(
    " ",
  );
const NAMES = "a b ab ba abb .a a.ts a.b".split(" ");

test("a glob means what it means to picomatch", () => {
  const random = seeded(1);
  const path = (parts: string[]) =>
    Array.from({ length: 1 + random(4) }, () => pick(random, parts)).join("/");
  const differences = new Set<string>();
  for (let run = 0; run < 500; run++) {
    const glob = `${path(PARTS)}/*.ts`;
    const [ours, theirs] = [globMatcher(glob), picomatch(glob, { dot: true })];
    for (const file of Array.from({ length: 40 }, () => `${path(NAMES)}/a.ts`))
      if (ours(file) !== theirs(file)) differences.add(`${glob} on ${file}`);
  }
  expect([...differences]).toEqual([]);
});

test.each([
  ["**/a/**/b/**", "x/a/b/c/d.ts", true],
  ["**/a/**/b/**", "x/a/bc/d.ts", false],
  ["**/\\[id]/*/*.ts", "app/[id]/x/page.ts", true],
  ["{src/**,lib/**}/*.ts", "src/a/b/c.ts", true],
  ["{src/**,lib/**}/*.ts", "src/c.ts", true],
  ["{**/a.ts,*/*.py}", "x/y/a.ts", true],
  ["{a/**,b/**,c/**}", "b/x/y.ts", true],
  ["{a/**,b/**,c/**}", "d/x/y.ts", false],
  ["**", "a/b/c.ts", true],
  ["src/{**,x}", "src/a/b.ts", true],
  ["src/**", "srcs/a.ts", false],
  ["a**.ts", "a/b.ts", false],
  ["**.ts", "a.ts", true],
  ["[!a].ts", "a.ts", false],
  ["a[!b]c", "a/c", false],
  ["[z-a].ts", "b.ts", false],
  ["[a", "[a", true],
  ["**/?(*.)+(spec|test).[jt]s?(x)", "src/a.spec.tsx", true],
  ["**/?(*.)+(spec|test).[jt]s?(x)", "src/aspec.ts", false],
  ["!(dist|out)/*.js", "src/a.js", true],
  ["!(dist|out)/*.js", "out/a.js", false],
  ["app/(shop)/*.ts", "app/(shop)/a.ts", true],
  ["@scope/c++/*", "@scope/c++/a", true],
  ["+(*|*a)".repeat(20) + "[b]", "a".repeat(60), false],
])("%s on %s", (glob, file, fits) => {
  expect(globMatcher(glob)(file)).toBe(fits);
});

test.each([
  ["**.ts", "src/a/x.ts"],
  ["db/{1..3}*.sql", "db/2_users.sql"],
])("the anchor %s covers %s", (anchor, file) => {
  expect([matcherOf(anchor)(file), matcherOf(anchor)("db/4_x.js")]).toEqual([true, false]);
});
