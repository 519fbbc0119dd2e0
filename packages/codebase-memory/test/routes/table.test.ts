import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, repository, sources } from "../support/project.js";

const FILES = sources({
  "app.js": `
    const app = require("express")();
    app.use(require("./prefix"), require("./users"));
  `,
  "prefix.js": `module.exports = "/api";`,
  "users.js": `
    const router = (module.exports = require("express").Router());
    router.get("/users/:id", show);
    router.post("/users", create);
    function show() {}
    function create() {}
  `,
});

type Memory = Awaited<ReturnType<typeof project>>["memory"];

async function listed(memory: Memory, pattern?: string) {
  return (await memory.routes(pattern)).items.map(({ method, route }) => `${method} ${route}`);
}

test(
  "patterns choose routes, and the table follows each edit as a full build would",
  { tags: "slow" },
  async () => {
    const { memory, write } = await project(FILES);
    expect(await listed(memory, "post")).toEqual(["POST /api/users"]);
    expect(await listed(memory, "GET /api/users/7?full=1")).toEqual(["GET /api/users/:id"]);
    expect(await listed(memory, "/api/*/:id")).toEqual(["GET /api/users/:id"]);
    expect(await listed(memory, "create")).toEqual(["POST /api/users"]);
    expect(await listed(memory, "(a+)+$")).toEqual([]);

    write({ "prefix.js": `module.exports = "/version/2";` });
    await memory.index();
    expect(await listed(memory)).toEqual(["POST /version/2/users", "GET /version/2/users/:id"]);

    write({ "app.js": "" });
    const updated = await memory.routes();
    expect(await listed(memory)).toEqual(["POST {?}/users", "GET {?}/users/:id"]);
    await memory.index({ full: true });
    expect(await memory.routes()).toEqual(updated);
  },
);

test("the table follows an edit to a settings file that only routes depend on", async () => {
  const settings = "src/main/resources/application.properties";
  const { memory, write } = await project({
    "src/main/java/Shop.java": '@RestController class Shop { @GetMapping("/cart") void cart() {} }',
    [settings]: "server.servlet.context-path=/a",
  });
  expect(await listed(memory)).toEqual(["GET /a/cart"]);
  write({ [settings]: "server.servlet.context-path=/b" });
  expect(await listed(memory)).toEqual(["GET /b/cart"]);
});

test("secrets reach neither the table nor the disk, and no program makes tracing run away", async () => {
  const token = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  const doubling = Array.from({ length: 15 }, (_, n) => `function f${n}(r) { f${n + 1}(r); f${n + 1}(r); }`);
  const { memory, root } = await project({
    "hook.js": `
      const app = require("express")();
      app.post("/hooks/${token}", () => {});
      const loop = require("express").Router();
      loop.use("/again", loop);
      ${doubling.join("\n")}
      f0(app);`,
  });
  const { items, complete } = await memory.routes();
  expect(items.map(({ route }) => route)).toEqual([expect.stringMatching(/^\/hooks\/.*redacted/i)]);
  expect(complete).toBe(false);

  const folder = join(root, ".agent/memory/graph");
  for (const file of readdirSync(folder))
    expect(readFileSync(join(folder, file), "latin1")).not.toContain(token);
});

test("impact and changed list the routes that they reach, and orphans spares handlers", async () => {
  const { memory, write } = await repository(
    sources({
      "store.js": `export function load() {}`,
      "app.js": `
        import express from "express";
        import { load } from "./store.js";
        const app = express();
        app.get("/named", named);
        app.get("/inline", () => {
          load();
        });
        app.get("/apart", () => {});
        function named() { helper(); }
        function helper() { load(); }
      `,
      "config/routes.rb": `Rails.application.routes.draw { resources :posts, only: :index }`,
      "app/posts_controller.rb": `
        class PostsController
          def index; end
          def forgotten; end
        end
      `,
    }),
  );
  const reached = ({ routes }: Awaited<ReturnType<Memory["changed"]>>["impact"]) =>
    routes.items.map(({ route, distance }) => `${route} ${distance}`);
  expect(reached(await memory.impact("load"))).toEqual(["/inline 1", "/named 2"]);
  expect(reached(await memory.impact("load", { depth: 1 }))).toEqual(["/inline 1"]);
  expect(reached(await memory.impact("PostsController"))).toEqual(["/posts 0"]);
  expect((await memory.orphans()).items.map(({ name }) => name)).toEqual(["forgotten"]);

  write({ "store.js": `export function load() { return 1; }` });
  expect(reached((await memory.changed()).impact)).toEqual(["/inline 1", "/named 2"]);
});

test("a function that makes another like itself is tried once", async () => {
  const { memory } = await project({
    "app.js": `const app = require("express")();\nconst again = () => () => again();\nagain();\napp.get("/", () => {});`,
  });
  expect(await memory.routes()).toMatchObject({ total: 1, complete: true });
});
