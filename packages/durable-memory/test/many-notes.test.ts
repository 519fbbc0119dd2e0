import { existsSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { openDurableMemory } from "@amk/durable-memory";
import { expect, test, vi } from "vitest";
import { scratchFolder, scratchRepository } from "../../../test/support/scratch.js";

const TABLES = ".agent/memory/notes/tables";
const WORDS = "cache retry upload queue token index parser socket ledger invoice".split(" ");

const note = (id: string, body: string, fields = "") =>
  `---\nid: ${id}\nkind: decision\ntitle: About ${id}\n${fields}\n---\n\n${body}\n`;

function project() {
  const notes = Array.from({ length: 60 }, (_, at) => {
    const words = (step: number) =>
      WORDS.filter((_word, index) => (at * step + index) % (2 + (at % 7)) === 0);
    const fields = `applies_to: [src/f${at}.ts]${at % 9 === 1 ? `\nsupersedes: [n${at - 1}]` : ""}`;
    return [
      `.agent/notes/n${at}.md`,
      note(`n${at}`, `${words(3).join(" ")}.\n\n## Why\n\n${words(5).join(" ")}.`, fields),
    ];
  });
  const spanish = note("es", "Las migraciones de la base de datos se ejecutan por la noche con una cola.");
  return scratchRepository({ ...Object.fromEntries(notes), ".agent/notes/es.md": spanish });
}

/** A stamp from the last moment is not trusted. */
const settle = () => sleep(30);

test("a large shelf's tables rank as a search of the files does", async () => {
  const { root, path } = project();
  await settle();
  const memory = await openDurableMemory({ root, home: scratchFolder().root });
  for (const words of [
    "cache",
    "retry the upload",
    "ledger invoice queue",
    "migración",
    "cuándo se ejecuta la migración",
  ]) {
    const searched = (await memory.search(words, { limit: 3 })).items.map(({ id }) => id);
    expect(searched.length).toBeGreaterThan(0);
    expect((await memory.pointers(words)).map(({ id }) => id)).toEqual(searched);
  }
  expect(existsSync(path(`${TABLES}/terms`))).toBe(true);
});

test("the next question sees a note that was edited, added, broken or removed by hand", async () => {
  const { root, path, write, remove } = project();
  const onWarning = vi.fn();
  const memory = await openDurableMemory({ root, home: scratchFolder().root, onWarning });
  let session = 0;
  const ask = async () => {
    const [offer] = await memory.handle({
      type: "touch",
      action: "read",
      session: `${session++}`,
      files: [path("src/x5.ts")],
    });
    const briefed = await memory.brief({ task: "zebra", code: [] });
    return {
      hook: offer?.text.match(/(?<=^- )\w+/gm) ?? [],
      brief: briefed.map(({ place }) => place.split("@")[0]),
    };
  };
  // Once at once, and again from the tables.
  const expectOnly = async (...ids: string[]) => {
    for (let round = 0; round < 3; round++, await settle())
      expect(await ask()).toEqual({ hook: ids, brief: ids });
  };

  await expectOnly();
  const text = readFileSync(path(".agent/notes/n5.md"), "utf8");
  write({ ".agent/notes/n5.md": text.replace("src/f5", "src/x5").replace("About", "Zebra") });
  await expectOnly("n5");
  write({
    ".agent/notes/deep/later.md": note("later", "Zebra.", 'applies_to: ["src/x*.ts"]\nsupersedes: [n5]'),
  });
  await expectOnly("later");
  truncateSync(path(`${TABLES}/terms`), 3_000);
  await expectOnly("later");
  const outlines = readFileSync(path(`${TABLES}/outlines`));
  writeFileSync(path(`${TABLES}/outlines`), outlines.fill("x", outlines.length - 20));
  await expectOnly("later");
  write({ ".agent/notes/deep/later.md": "" });
  await expectOnly("n5");
  expect(onWarning).toHaveBeenCalledTimes(3);
  remove(".agent/notes/deep");
  remove(".agent/notes/n5.md");
  await expectOnly();
});
