import { test } from "vitest";
import { expectRoutes } from "../support/routes.js";

test("Express, Fastify, Hono, NestJS and Next.js", async () => {
  await expectRoutes({
    "express/app.js": `
      const express = require("express");
      const axios = require("axios");
      const { PREFIX } = require("./constants");
      const { users } = require("./routes");
      const app = express();
      app.use(express.json());
      app.use(\`\${PREFIX}/users\`, require("cors")(), users);
      app.use(process.env.ADMIN, require("./routes/admin"));
      require("./routes/legacy")(app, "/old");
      app.get("/", (request, response) => axios.get("/upstream", {})); // → GET /
      if (process.env.DEBUG) app.all(["/debug", "/d"], () => {}); // → ANY /debug ~; ANY /d ~
      for (const name of ["a", "b"]) app.post("/" + name, () => {}); // → POST /a; POST /b
      let base = "/one";
      if (process.env.TWO) base = "/two";
      app.put(base + "/x", () => {}); // → PUT {?}/x
      app.get("view engine");
      new Map().get("/x", () => {});
      client.get("/x", () => {});
      // app.get("/commented", () => {});
    `,
    "express/constants.js": `exports.PREFIX = "/api";`,
    "express/routes/index.js": `module.exports = { users: require("./users").default };`,
    "express/routes/users.ts": `
      import { Router } from "express";
      import * as users from "../handlers";
      import { guarded, Orders } from "../handlers";
      const router = Router();
      router.get("/", users.list); // → GET /api/users list
      router
        .route("/:id")
        .get(guarded(users.show)) // → GET /api/users/:id show
        .delete(users.remove); // → DELETE /api/users/:id remove
      const orders = new Orders();
      router.post("/:id/orders", orders.create.bind(orders)); // → POST /api/users/:id/orders Orders.create
      export default router;
    `,
    "express/handlers.ts": `
      export const guarded = (handler) => (request, response) => handler(request, response);
      export function list() {}
      export const show = () => {};
      export const remove = guarded(async () => {});
      export class Orders { create() {} }
    `,
    "express/routes/admin.js": `
      const router = (module.exports = require("express").Router());
      router.get("/stats", function stats() {}); // → GET {?}/stats stats
    `,
    "express/routes/legacy.js": `
      module.exports = (server, base) => {
        server.get(base + "/ping", () => {}); // → GET /old/ping
        server.get("/pong", () => {}); // → GET /pong
      };
    `,
    "express/routes/loaded-by-name.js": `
      module.exports = (app) => {
        app.get("/plugin", () => {}); // → GET {?}/plugin
        app.get("/not-a-route", { cache: true });
      };
    `,
    "express/app.test.js": `require("express")().get("/only-in-a-test", () => {});`,

    "fastify/server.ts": `
      import Fastify from "fastify";
      import autoload from "@fastify/autoload";
      import shared from "fastify-plugin";
      import { join } from "node:path";
      const server = Fastify();
      server.register(import("./books"), { prefix: "/books" });
      server.register(autoload, { dir: join(__dirname, "auto"), options: { prefix: "/v1" } });
      server.register(shared(async (inner) => inner.get("/health", () => {})), { prefix: "/ignored" }); // → GET /health
    `,
    "fastify/books.ts": `
      export default async function (fastify) {
        fastify.get("/:id", { schema: {} }, read); // → GET /books/:id read
        fastify.route({ method: ["PUT", "PATCH"], url: "/:id", handler: write }); // → PUT /books/:id write; PATCH /books/:id write
      }
      function read() {}
      function write() {}
    `,
    "fastify/auto/pets/index.js": `
      module.exports = async (fastify) => fastify.get("/", () => {}); // → GET /v1/pets
    `,

    "hono/index.ts": `
      import { Hono } from "hono";
      import { posts } from "./posts";
      export default new Hono().basePath("/v2").route("/posts", posts);
    `,
    "hono/posts.ts": `
      import { Hono } from "hono";
      export const posts = new Hono()
        .get("/:id", (context) => context.get("user")) // → GET /v2/posts/:id
        .delete(() => {}) // → DELETE /v2/posts/:id
        .on("PURGE", "/cache", () => {}); // → PURGE /v2/posts/cache
    `,

    "nest/main.ts": `
      import { NestFactory, RouterModule } from "@nestjs/core";
      import { Module, VersioningType } from "@nestjs/common";
      import { Cats } from "./cats";
      @Module({ controllers: [Cats] })
      class Pets {}
      @Module({ imports: [RouterModule.register([{ path: "pets", module: Pets }])] })
      class Main {}
      async function start() {
        const app = await NestFactory.create(Main);
        app.setGlobalPrefix("api", { exclude: ["up"] });
        app.enableVersioning({ type: VersioningType.URI });
      }
    `,
    "nest/cats.ts": `
      import { Controller, Get, Post, Version } from "@nestjs/common";
      @Controller("cats")
      export class Cats {
        @Get(":id") // → GET /api/pets/cats/:id Cats.find
        find() {}
        @Version("2")
        @Post() // → POST /api/v2/pets/cats Cats.create
        create() {}
      }
      @Controller()
      class Health {
        @Get("up") // → GET /up Health.up
        up() {}
      }
    `,

    "next/package.json": `{ "dependencies": { "next": "15" } }`,
    "next/next.config.js": `module.exports = require("wrapper")({ basePath: "/site" });`,
    "next/app/(shop)/items/[id]/route.ts": `
      export async function GET() {} // → GET /site/items/[id] GET
      export const DELETE = () => {}; // → DELETE /site/items/[id] DELETE
      export const dynamic = "force-static";
    `,
    "next/app/page.tsx": `export default function Home() {} // → GET /site Home`,
    "next/app/_private/page.tsx": `export default function Hidden() {}`,
    "next/pages/api/hello/index.js": `export default function hello() {} // → ANY /site/api/hello hello`,
    "next/pages/_app.js": `export default function App() {}`,
    "plain/package.json": "{}",
    "plain/pages/about.js": `export default function About() {}`,
  });
});
