import { expect, test } from "vitest";
import { runAmk } from "./support/run-amk.js";
import { scratchRepository } from "./support/scratch.js";

const source = (body: string) => `export function retryDelay(n: number) {\n  return ${body};\n}\n`;

test("a remembered fact follows its symbol through the code graph", { tags: "slow" }, async () => {
  const project = scratchRepository({ "src/retry.ts": source("2 ** n") });
  const amk = (...args: string[]) => runAmk(project.path("src"), args);
  const codeAfter = async (files: Record<string, string>) => {
    project.write(files);
    return JSON.parse((await amk("recall", "backoff", "--json")).stdout).items[0].code;
  };
  expect(await amk("remember", "retryDelay gives the backoff")).toMatchObject({ status: 0 });

  const place = { path: "src/retry.ts", symbol: "retryDelay" };
  const neighbour = "export const limit = 3;\n";
  expect(await codeAfter({ "src/retry.ts": neighbour + source("2 ** n") })).toEqual([
    { ...place, state: "current" },
  ]);
  expect(await codeAfter({ "src/retry.ts": source("3 ** n") })).toEqual([{ ...place, state: "changed" }]);
  expect(await codeAfter({ "src/retry.ts": neighbour })).toEqual([{ ...place, state: "gone" }]);
  expect(await codeAfter({ "src/wait.ts": source("2 ** n") })).toEqual([
    { ...place, state: "moved", movedTo: [`src/wait.ts#${place.symbol}`] },
  ]);

  expect(await amk("forget", "--text", "backoff")).toMatchObject({ status: 3 });
  expect(await amk("forget", "--text", "backoff", "--yes")).toMatchObject({ status: 0 });
  expect(JSON.parse((await amk("recall", "backoff", "--json")).stdout)).toEqual({ items: [], total: 0 });
});
