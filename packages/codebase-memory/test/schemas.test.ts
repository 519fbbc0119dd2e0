import { expect, test } from "vitest";
import { commandsOn } from "./support/commands.js";
import { project, sources } from "./support/project.js";

const fatesIn = async (memory, ...names: string[]) => {
  const found = await Promise.all(names.map((name) => memory.def(name)));
  return found.map(({ items }) =>
    items.map(({ fate }) => (fate ? `${fate.to ?? fate.change} ${fate.path}:${fate.line}` : "lives")).join(),
  );
};
const columnsOf = async (memory, table: string) =>
  (await memory.def(table)).items[0].columns.map(({ name }) => name).join(" ");
const places = ({ items }) => items.map(({ path, line }) => `${path}:${line}`);

test("columns follow their migrations in the order of their versions, and undoing does not count", async () => {
  const { memory, text } = await commandsOn({
    "db/V1__start.sql":
      "CREATE TABLE users (\n id int,\n nick text,\n fax text,\n key text\n);\nCREATE TABLE logs (id int);",
    "db/V1_1__more.sql":
      'ALTER TABLE ONLY public."users" ADD COLUMN IF NOT EXISTS age numeric(3, 0), ADD CONSTRAINT c UNIQUE (id);',
    "db/V2__nick.sql": "ALTER TABLE users RENAME COLUMN nick TO alias;\n-- ALTER TABLE users DROP COLUMN id;",
    "db/V10__handle.sql":
      "alter table users rename alias to handle, drop fax;\nDROP TABLE IF EXISTS logs CASCADE;",
    "db/U10__handle.sql": "ALTER TABLE users ADD fax text, DROP handle;",
    "goose/001_a.sql":
      "-- +goose Up\nCREATE TABLE carts (id int, sum int);\n-- +goose Down\nDROP TABLE carts;",
    "goose/002_b.sql":
      "-- migrate:up\nALTER TABLE carts RENAME TO baskets;\n-- migrate:down\nALTER TABLE baskets DROP sum;",
    "goose/003_c.down.sql": "DROP TABLE baskets;",
    "sqlite/1_a/up.sql": "CREATE TABLE posts (id int, body text, draft int);",
    "sqlite/1_a/down.sql": "DROP TABLE posts;",
    "sqlite/2_b/up.sql":
      "CREATE TABLE new_posts (id int, body text);\nDROP TABLE posts;\nALTER TABLE new_posts RENAME TO posts;",
    "based/schema.sql": "CREATE TABLE shops (id int, telex text);",
    "based/migrations/1.sql": "DO $$ BEGIN\n ALTER TABLE shops DROP COLUMN telex;\nEND $$;",
  });
  expect(
    await fatesIn(memory, "users.nick", "users.fax", "users.age", "users.handle", "logs", "logs.id"),
  ).toEqual([
    "users.handle db/V10__handle.sql:1",
    "dropped db/V10__handle.sql:1",
    "lives",
    "lives",
    "dropped db/V10__handle.sql:2",
    "dropped db/V10__handle.sql:2",
  ]);
  expect(
    await fatesIn(memory, "carts", "baskets", "baskets.sum", "posts.body", "posts.draft", "shops.telex"),
  ).toEqual([
    "baskets goose/002_b.sql:2",
    "lives",
    "baskets.sum goose/002_b.sql:2",
    "lives",
    "dropped sqlite/2_b/up.sql:2",
    "dropped based/migrations/1.sql:2",
  ]);
  expect(await columnsOf(memory, "baskets")).toBe("id sum");
  expect(await columnsOf(memory, "posts")).toBe("id body");
  for (const command of ["def", "show"])
    expect(await text(command, { symbol: "users" })).toContain("columns today: id, handle, key, age");

  const fax = {
    def: { symbol: "fax" },
    show: { symbol: "fax" },
    uses: { target: "fax" },
    impact: { target: "fax" },
  };
  for (const [command, input] of Object.entries({ ...fax, file: { path: "db/V1__start.sql" } }))
    expect(await text(command, input)).toContain("(dropped at db/V10__handle.sql:1)");
});

test("the dialects of MySQL, SQL Server and Oracle alter tables too", async () => {
  const { memory } = await project({
    "my/1.sql":
      "CREATE TABLE `a` (`x` int, `y` int, z int);\nALTER TABLE `a` CHANGE `x` `w` int, MODIFY z text, DROP INDEX y, ADD KEY k (y);\nRENAME TABLE a TO b;",
    "ms/1.sql":
      "CREATE TABLE [dbo].[c] (x int, y int, z int)\nGO\nALTER TABLE c ADD p int, q int\nALTER TABLE c DROP COLUMN x, y\nGO\nEXEC sp_rename 'dbo.c.z', 'r', 'COLUMN';",
    "ora/1.sql":
      "CREATE TABLE d (x int, y int);\nALTER TABLE d ADD (p NUMBER(1, 2), q int);\nALTER TABLE d DROP (x, q);",
  });
  expect(await Promise.all(["b", "c", "d"].map((table) => columnsOf(memory, table)))).toEqual([
    "w y z",
    "r p q",
    "y p",
  ]);
});

test("SQL in the strings of a migration counts", async () => {
  const { memory } = await project(
    sources({
      "database/migrations.go": `
        package database
        var steps = []string{
          \`CREATE TABLE feeds (
            id int,
            etag text
          );\`,
          "ALTER TABLE feeds " +
            "RENAME etag TO tag",
        }`,
      "migrations/1700-a.ts": `
        export class A {
          public async up(runner) {
            await runner.query("CREATE TABLE \\"user\\" (\\"id\\" int, \\"age\\" int)");
            await runner.query(\`ALTER TABLE \\\`user\\\` DROP COLUMN \\\`age\\\`\`);
          }
          public async down(runner) {
            await runner.query('DROP TABLE "user"');
          }
        }`,
      "alembic/versions/ff_a.py": `
        revision = "ff"
        down_revision = None
        def upgrade():
            op.execute("""CREATE TABLE pets (id int, legs int)""")
        def downgrade():
            op.execute("DROP TABLE pets")`,
      "alembic/versions/aa_b.py": `
        revision = "aa"
        down_revision = "ff"
        def upgrade():
            op.execute("ALTER TABLE pets DROP COLUMN legs")`,
      "app.py": 'run("DROP TABLE pets")',
    }),
  );
  expect(await fatesIn(memory, "feeds.etag", "feeds.tag", "user.age", "user", "pets.legs", "pets")).toEqual([
    "feeds.tag database/migrations.go:8",
    "lives",
    "dropped migrations/1700-a.ts:4",
    "lives",
    "dropped alembic/versions/aa_b.py:4",
    "lives",
  ]);
});

test("a column's uses leave out other tables' columns, and a model is found by its client and its table", async () => {
  const { memory } = await project(
    sources({
      "db/1.sql": "CREATE TABLE boards (slug text);\nCREATE TABLE links (slug text);",
      "schema.prisma": `
        model Board {
          slug String
          userId String @map("owner")
          @@index([slug])
          @@map("boards")
        }
        model Link {
          slug String
          @@index([slug])
        }
        enum Size {
          SMALL @map("tiny")
        }`,
      "queries.ts": `
        export const a = "select slug from boards";
        export const b = "select slug from links";
        export const c = \`select l.slug,
          b.slug from links l join boards b on true\`;
        export const d = "select slug from some_view where owner = 'tiny'";
        export const e = (client) => client.board.findMany();`,
    }),
  );
  const inQueries = async (target: string) =>
    places((await memory.uses(target)).mentions).filter((place) => place.startsWith("queries"));
  for (const target of ["boards.slug", "Board.slug"])
    expect(await inQueries(target)).toEqual(["queries.ts:1", "queries.ts:4", "queries.ts:5"]);
  expect(places((await memory.uses("Board.slug")).possible)).toEqual(["schema.prisma:4"]);
  expect(await inQueries("Board")).toEqual(["queries.ts:1", "queries.ts:4", "queries.ts:6"]);
  expect(await inQueries("Board.userId")).toEqual(["queries.ts:5"]);
  expect(await inQueries("Size.SMALL")).toEqual(["queries.ts:5"]);
});

test("the fingerprint of an anchored column changes when a later migration drops or renames it", async () => {
  const { memory, write } = await project({ "db/1.sql": "CREATE TABLE t (a int, b int, c int);" });
  const fingerprints = async () => {
    const anchors = ["t", "t.a", "t.b", "t.c"].map((symbol) => ({ path: "db/1.sql", symbol }));
    return (await memory.codeGraph.resolve(anchors)).map(([{ fingerprint }]) => fingerprint);
  };
  const before = await fingerprints();
  write({ "db/2.sql": "ALTER TABLE t DROP COLUMN a, RENAME COLUMN b TO d;" });
  expect((await fingerprints()).map((now, at) => now === before[at])).toEqual([true, false, false, true]);
});
