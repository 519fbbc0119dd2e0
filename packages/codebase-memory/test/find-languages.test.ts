import { openCodebaseMemory } from "@amk/codebase-memory";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";

test("find meets other forms of a word in comments that are not English", async () => {
  const { root } = scratchFolder({
    "a.ts":
      "// Usuwa faktury użytkowników\nexport function purge() {}\n// Отправляет письма клиентам\nexport function post() {}\n",
  });
  const memory = await openCodebaseMemory({ root });
  onTestFinished(() => memory.close());
  expect((await memory.find("faktura uzytkownik")).items).toMatchObject([{ name: "purge" }]);
  expect((await memory.find("письмо клиент")).items).toMatchObject([{ name: "post" }]);
});
