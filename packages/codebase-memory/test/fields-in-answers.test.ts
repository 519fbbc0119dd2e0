// Fields and columns are many, and must not crowd out what a question is about.
import { expect, test } from "vitest";
import { commandsOn } from "./support/commands.js";
import { sources } from "./support/project.js";

const project = () =>
  commandsOn(
    sources({
      "go.mod": "module news",
      "feed.go": `
        package news
        type Entry struct {
          Feed *Feed
        }
        type Feed struct{}
        func Same(a, b Entry) bool { return a.Feed == b.Feed && a.Feed != nil }
        // The title is shown first.
        const query = "SELECT title FROM feeds"
        const label = "page.feed.title"
        func AddLinkField() {}`,
      "migrations/0001_add_link_field.sql": "CREATE TABLE feeds (id int, title text, link_field text);",
      "page.html": '<title>A title</title>\n<p class="item-title">\n{{ row.title }}\n<b :text="row.title">',
      "en.json": '{\n  "hint": "The title is too long"\n}',
      "README.md": "Each feed has a title.",
    }),
  );

test("a type comes before the fields that are named after it", async () => {
  const { memory } = await project();
  expect((await memory.def("Feed")).items.map(({ qualifiedName }) => qualifiedName)).toEqual([
    "Feed",
    "Entry.Feed",
  ]);
});

test("a migration's column ranks below code with the same words", async () => {
  const { memory } = await project();
  expect((await memory.find("link field")).items[0]?.name).toBe("AddLinkField");
});

test("a column of one word is listed where data has its names, and counted elsewhere", async () => {
  const { memory, text } = await project();
  const { mentions, plainWords } = await memory.uses("feeds.title");
  expect(mentions.items.map(({ path, line }) => `${path}:${line}`)).toEqual([
    "feed.go:8",
    "page.html:3",
    "page.html:4",
  ]);
  expect(plainWords).toBe(6);
  expect(await text("uses", { target: "feeds.title" })).toContain("feeds.title: no certain use");
});

test("the map names an enum, and not each of its members", async () => {
  const user = 'import { Mode } from "./mode";\nconsole.log(Mode.Card);';
  const { text } = await commandsOn({
    "mode.ts": "export enum Mode {\n  Card,\n}",
    ...Object.fromEntries(["a", "b", "c"].map((name) => [`${name}.ts`, user])),
  });
  const map = await text("map");
  expect(map).toContain("Mode (3)");
  expect(map).not.toContain("Mode.Card");
});

test("other files mention a nested function only if it can leave its own", async () => {
  const { memory } = await commandsOn(
    sources({
      "form.tsx": `
        export function Form() {
          const submit = () => 1;
          return <button onClick={submit} />;
        }
        export function useForm() {
          const reset = () => 1;
          return { reset };
        }`,
      "page.html": '<input type="submit" @click="reset">',
    }),
  );
  expect(await memory.uses("Form.submit")).toMatchObject({ mentions: { total: 0 }, namesakes: 1 });
  expect(await memory.uses("useForm.reset")).toMatchObject({ mentions: { total: 1 }, lowerBound: true });
});

test("impact lists every mention of a column, which has no dependents", async () => {
  const { text } = await commandsOn({
    "schema.sql": "CREATE TABLE page (word_count int);",
    "store.py": Array.from({ length: 8 }, (_, n) => `Q${n} = "SELECT word_count, word_count FROM page"`).join(
      "\n",
    ),
  });
  const answer = await text("impact", { target: "page.word_count" });
  expect(answer).toContain("store.py:8");
  expect(answer).toContain("8 mentions may be uses");
});

test("an environment variable leads to the tag that has it without the program's prefix", async () => {
  const { text } = await commandsOn({
    "config.go": 'package config\ntype Config struct {\n  Port int `env:"HTTP_PORT,default=80"`\n}\n',
    Dockerfile: "ENV APP_HTTP_PORT=80\nENV HTTP_PORT=81",
  });
  const answer = await text("uses", { target: "APP_HTTP_PORT" });
  expect(answer.match(/\S+:\d+/g)).toEqual(["config.go:3", "Dockerfile:1"]);
});
