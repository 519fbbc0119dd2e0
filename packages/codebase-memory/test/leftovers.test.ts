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
    /^Tests to run: .*\n {2}Cannot tell .*\nMay still use Board.slug, which was removed:\n {2}dashboard.ts:10 /,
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
  expect(found).toMatchObject({ lowerBound: true, impact: { items: [{ path: "app.py", line: 1 }] } });
});

test("a field's uses are listed where a namesake's type stands nearer than its own", async () => {
  await expectLeftovers({
    "go.mod": "module shop",
    "model/page.go": `
      package model
      type Page struct {
        Title string
      }
      type View struct {
        «Title|Heading» string
      }
      func (v *View) Stored() Page {
        return Page{
          Title: v.Title, ←
        }
      }
      func Copy(p Page) Page { return Page{Title: p.Title} }`,
    "cart.ts": `
      export interface Row { label: string }
      export interface Item {
        «label|caption»: string;
      }
      export function store(it: Item): Row {
        const row: Row = { label: "" };
        row.label =
          it.label; ←
        return row;
      }`,
  });
});

test("a dropped column is sought although another database keeps it, and in code that migrates users' data", async () => {
  const table = "CREATE TABLE page (id int, word_count int);";
  await expectLeftovers(
    {
      "migrations/postgres/0001_start.sql": table,
      "migrations/sqlite/0001_start.sql": table,
      "migrations/fill.py": 'def upgrade():\n    run("UPDATE page SET word_count = 0")',
      "store.py": 'QUERY = "SELECT word_count FROM page" ←',
      "api/v1/migration/export.py": 'QUERY = "SELECT id, word_count FROM page" ←',
    },
    { "migrations/postgres/0002_drop.sql": "ALTER TABLE page DROP COLUMN word_count;" },
  );
});

test("environment variables and translation keys that are gone", async () => {
  const { text } = await expectLeftovers({
    "config.ts": `
      export const host = process.env.«MAIL_HOST|SMTP_HOST»;
      export const port = process.env.«OLD_PORT|PORT»;«
      export const beta = process.env["BETA_MODE"];
      export const level = process.env.LOG_LEVEL;|»`,
    "worker.py": `
      import os
      host = os.environ.get("MAIL_HOST") ←
      # MAIL_HOST is the relay.
      values = [os.getenv("LOG_LEVEL"), os.getenv("PORT"), os.getenv("OLD_PORT"), os.getenv("TIME_ZONE")]
      cache = os.getenv("CACHE_DIR") ←`,
    Dockerfile: "ENV «CACHE_DIR|CACHE_PATH»=/cache«\nENV TIME_ZONE=UTC|»",
    "compose.yaml": "environment:\n  MAIL_HOST: relay ←\n  BETA_MODE: 1 ←\n  LOG_LEVEL: info",
    "README.md": "Set `MAIL_HOST`. ←",
    "CHANGELOG.md": "Added `MAIL_HOST`.",
    "locales/en.json":
      '{\n  "«sign_in|log_in»": "Enter",«\n  "old_hint": "Hint",|»\n  "sign_out": "Leave"\n}',
    "locales/de.json": '{\n  "sign_in": "Rein", ←\n  "old_hint": "Tipp"«,\n  "sign_out": "Raus"|»\n}',
    "page.ts": `
      t("sign_in"); ←
      t("common:old_hint"); ←
      t("sign_out");
      const sign_in = 1;`,
  });
  const answer = await text("changed");
  expect(answer).toContain("May still use MAIL_HOST, which is now SMTP_HOST:");
  expect(answer).toContain("May still use BETA_MODE, which was removed:");
});

test("a change is told once: by its field, its object or its new name", async () => {
  const { changes, text } = await expectLeftovers({
    "Pet.java": `
      import lombok.Data;
      @Data
      public class Pet {
        private int age;«
        private String nickName;|»
      }`,
    "Vet.java": `
      class Vet {
        String call(Pet pet) {
          return pet.getNickName(); ←
        }
      }`,
    "Size.java": "enum Size {\n  SMALL,\n  «BIG|LARGE»\n}",
    "modes.ts": `
      export enum Mode {
        «Card = "card"|Tile = "tile"»,
        List = "list",
      }
      export enum Side {
        «Left|Start»,
        Right,
      }«
      export const LIMITS = {
        low: 1,
        high: 2,
      } as const;
      export enum Old {
        One,
      }|»`,
    "view.ts": `
      import { Mode } from "./modes";
      export function first() {
        return Mode.Card; ←
      }`,
  });
  expect(changes.filter((each) => !each.startsWith("modified"))).toEqual([
    "removed Pet.nickName",
    "renamed Size.LARGE",
    "renamed Mode.Tile",
    "renamed Side.Start",
    "removed LIMITS",
    "removed Old",
  ]);
  expect(await text("changed")).toContain("first  (may use Mode.Card)");
  expect(await text("file", { path: "Pet.java" })).not.toContain("getAge");
  expect(await text("orphans", { exported: true })).not.toContain("Age");
});

test("a field whose column keeps the old name is still sought in code, and not in queries", async () => {
  await expectLeftovers({
    "Owner.java": `
      class Owner {
        @Column(name = "telephone")
        private String «telephone|phone»;
        String number() {
          return this.telephone; ←
        }
        String bare() {
          return telephone; ←
        }
        static final String ALL = "select telephone from owner";
      }`,
  });
});

test("a variable whose name moves into a table of settings is not gone", async () => {
  await expectLeftovers({
    "flags.ts": "export const on = «process.env.BETA_MODE|NAMES.map((name) => process.env[name])»;",
    "names.ts": `export const NAMES = ["ALPHA_MODE"«|, "BETA_MODE"»];`,
    "compose.yml": "environment:\n  BETA_MODE: 1",
  });
});
