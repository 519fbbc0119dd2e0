// A line that ends in ← is a leftover after the change, and no other line is.
import { expect, test } from "vitest";
import { commandsOn } from "./support/commands.js";
import { repository, sources } from "./support/project.js";

/** In `marked`, `«old|new»` is a part that the change replaces. */
async function expectLeftovers(marked: Record<string, string>, added: Record<string, string> = {}) {
  const files = Object.entries(sources(marked));
  const version = (part: string) =>
    Object.fromEntries(
      files.map(([path, text]) => [path, text.replace(/«([^|»]*)\|([^»]*)»/g, part).replaceAll(" ←", "")]),
    );
  const { memory, write, text } = await commandsOn(version("$1"), repository);
  write({ ...version("$2"), ...added });

  const expected = files.flatMap(([path, content]) =>
    content
      .replace(/«[^|»]*\|([^»]*)»/g, "$1")
      .split("\n")
      .flatMap((line, at) => (line.endsWith("←") ? `${path}:${at + 1}` : [])),
  );
  const found = await memory.changed({ limit: 200 });
  expect(found.leftovers.items.map(({ path, line }) => `${path}:${line}`).sort()).toEqual(expected.sort());
  const changes = found.items.map(({ change, qualifiedName }) => `${change} ${qualifiedName}`);
  return { found, changes, text };
}

test("a model's field is sought where the model is named, although other models keep the name", async () => {
  const { found, changes, text } = await expectLeftovers(
    {
      "schema.prisma": `
        model Board {
          id Int«
          slug String|»
        }
        model Link {
          slug String
        }`,
      "migrations/1_a/migration.sql":
        "CREATE TABLE board (id int, slug text);\nCREATE TABLE link (slug text);",
      "dashboard.ts": `
        export function post(queries) {
          return queries.createBoard({
            slug: "a", ←
          });
        }
        export function link(queries) {
          queries.getBoard();
          return queries.createLink({ boardId: 1, slug: "a" });
        }
        export const one = "select slug from board"; ←
        export const other = "select slug from link";
        export function dashboard(row) {
          return row.slug;
        }`,
    },
    { "migrations/2_b/migration.sql": "ALTER TABLE board DROP COLUMN slug;" },
  );
  expect(changes).toEqual(["removed board.slug", "removed Board.slug"]);
  expect(found.weakLeftovers).toBe(2);
  expect(await text("changed")).toMatch(
    /^May still use Board.slug, which was removed:\n {2}dashboard.ts:10 /,
  );
});

test("a field is sought in templates, queries and JSON, and a tag by its old text", async () => {
  const { changes } = await expectLeftovers(
    {
      "go.mod": "module shop\n",
      "model/feed.go": `
        package model
        type Feed struct {
          ID int«
          Notes string \`json:"notes"\`|»
          «EtagHeader|ETag» string \`json:"etag_header"\`
          Site string \`json:"«site_url|site»"\`
          Hidden bool«|
          Cookie string \`json:"notes"\`»
        }
        type FeedForm struct{ Notes string }
        type Entry struct {
          Notes string
        }`,
      "store/store.go": `
        package store
        import "shop/model"
        func Load(feed *model.Feed, entry model.Entry) {
          _ = feed.Notes ←
          _ = entry.Notes
          _ = model.Feed{EtagHeader: ""} ←
          _ = "SELECT f.notes FROM feeds f" ←
          _ = "SELECT etag_header, site_url, author FROM feeds"
          _ = "SELECT name FROM users" ←
        }`,
      "store/migrations.go": `
        package store
        var steps = []string{
          "CREATE TABLE feeds (notes text, etag_header text, site_url text)",
          "CREATE TABLE users («name text|name text»)",«|
          "ALTER TABLE users RENAME name TO login",»
        }`,
      "views/page.html": `
        {{ .feed.Notes }} ←
        {{ .entry.Notes }}
        {{ .item.EtagHeader }} ←
        {{ t "page.feed.notes" }} <b class="feed-notes">{{ .form.Notes }}</b>
        <p>Notes on the feed</p>`,
      "app.js": "export const show = (item) => item.site_url; ←",
    },
    {},
  );
  expect(changes).toEqual(
    expect.arrayContaining([
      "removed Feed.Notes",
      "added Feed.Cookie",
      "renamed Feed.ETag",
      "renamed users.login",
    ]),
  );
  expect(changes).not.toContain("modified Feed");
});

test("constants, enum members, nested functions and fields of type literals leave leftovers too", async () => {
  const { changes } = await expectLeftovers({
    "shop.ts": `
      export const «LIMIT|MOST» = 3;
      export enum Level { Low, «High|Top» }
      export type Row = { id: number«; title: string|» };
      «export class Comment {}|»
      export function Page() {
        const «onPick|onChoose» = () => 1;
        return onPick(); ←
      }
      export const Other = (onPick) => onPick();`,
    "user.ts": `
      import { LIMIT, Level, type Row } from "./shop"; ←
      export const most = LIMIT; ←
      export const level = Level.High; ←
      export const titleOf = (row: Row) => row.title; ←
      export const row: Row = { id: 1, title: "" }; ←
      export const page = () => document.title;`,
    "dom.tsx":
      "export const node = new Comment();\nexport const View = <Comment,>(a: Comment) => <p>Comment</p>;",
    "money.py": "def «legacy|older»(): return 1\nclass «Audit|Check»: pass\n",
    "pay.py": `
      from money import legacy ←
      import money
      legacy() ←
      first: money.Audit ←
      HANDLER = "money.Audit" ←
      LABEL = "Audit"`,
    "order.py": `
      from django.db import models
      class Order(models.Model):
          def «mark_paid|settle»(self): pass«
          def save(self): super().save()|»
      def pay():
          order = Order.objects.get()
          order.mark_paid() ←
          order.save()`,
  });
  expect(changes).toEqual(
    expect.arrayContaining(["renamed Page.onChoose", "removed Level.High", "removed Row.title"]),
  );
  expect(changes.filter((each) => / (Row|Level)$/.test(each))).toEqual([]);
});

test("a changed symbol that only a string names is not given as unused", async () => {
  const { found } = await expectLeftovers({
    "audit.py": "class Audit:\n    level = «1|2»\n    def run(self): return «1|2»\n",
    "app.py": 'MIDDLEWARE = ["audit.Audit"]\n',
  });
  expect(found).toMatchObject({ lowerBound: true, mentions: { items: [{ path: "app.py", line: 1 }] } });
});
