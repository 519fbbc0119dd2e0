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
