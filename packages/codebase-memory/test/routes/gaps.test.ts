import { join } from "node:path";
import { inflateSync } from "node:zlib";
import { openDatabase } from "@amk/core/sqlite";
import { expect, test } from "vitest";
import { project, sources } from "../support/project.js";

const SERVER = `
  const app = require("express")();
  function show() {}
  function me() {}
  function create() {}
  function orders() {}
  function archive() {}
  function chat() {}
  app.get("/api/users/:id", show);
  app.get("/api/users/me", me);
  app.post("/api/orders", create);
  app.get("/api/orders", orders);
  app.put("/api/archive", archive);
  app.post("/api/chat", chat);`;

const places = (items) => items.map(({ path, line }) => `${path}:${line}`);

test("a link is certain only if nothing else may get the request", async () => {
  const { memory } = await project(
    sources({
      "server.js": SERVER,
      "web.js": `
        import axios from "axios";
        export const shadowed = () => fetch("/api/users/me");
        export const anyMethod = (options) => fetch("/api/orders", { ...options });
        export const onlyMethod = (options) => fetch("/api/users/7", options);
        export const otherPort = () => fetch("http://localhost:11434/api/chat", { method: "POST" });
        export const anyBase = (settings) => axios.create(settings).put("/api/archive");
        export const body = () => axios.post("/api/orders", { baseUrl: "https://shop.example" });`,
      "tool.py": `
        import os, requests, urllib.request
        def container(): requests.get("http://backend:3000/api/orders")
        def joined(): requests.get(os.path.join("http://localhost:3000", "api", "orders"))
        def built(): urllib.request.urlopen(urllib.request.Request("http://localhost/api/archive", method="PUT"))`,
    }),
  );
  const links = (await memory.routes()).items.flatMap(({ handler, requests }) =>
    requests.items.map(({ from, certain }) => `${from} ${handler.name}${certain ? "" : " ?"}`),
  );
  expect(links.sort()).toEqual([
    "anyBase archive ?",
    "anyMethod orders ?",
    "body create",
    "built archive",
    "container orders ?",
    "joined orders",
    "onlyMethod show",
    "otherPort chat ?",
    "shadowed me ?",
    "shadowed show ?",
  ]);
});

test("an answer names the requests that may reach its routes and could not be followed", async () => {
  const { memory } = await project(
    sources({
      "server.js": SERVER,
      "web.js": `
        const put = (path) => fetch(path, { method: "PUT" });
        export const known = () => put("/api/archive");
        export const lost = (link) => put(link.href);
        export const deployed = () => fetch("https://shop.example.io/api/users/7");
        export const foreign = () => fetch("https://api.github.com/repos/a/b");`,
      "form.html": `<form method="post" action="/api/chat"></form>\n<a href="/api/chatter">`,
      "Upload.vue": `<template><Upload\n  url="/api/chat" /></template>`,
      "docs.html": `<script>const spec = [${"0,".repeat(600)} "/api/chat"]</script>`,
      "App.swift": `let url = URL(string: "\\(base)/api/chat")`,
    }),
  );
  // The table that `orphans` needs has no requests, which the next question must still get.
  await memory.orphans();
  const unlinked = async (pattern) => places((await memory.routes(pattern)).unlinked.items);
  expect(await unlinked("archive")).toEqual(["web.js:3"]);
  expect(await unlinked("show")).toEqual(["web.js:4"]);
  expect(await unlinked("chat")).toEqual(["App.swift:1", "Upload.vue:2", "form.html:1"]);
  expect(await unlinked("orders")).toEqual([]);

  const note = "1 request that could not be followed may reach these routes (web.js:4)";
  expect((await memory.impact("show")).limits).toContain(note);
  expect((await memory.trace("deployed", "show")).limits).toContain(note);
  expect((await memory.impact("create")).limits.join()).not.toContain("request");
});

test("routes that an OpenAPI file or an unknown framework declares are said to be unread", async () => {
  const { memory } = await project(
    sources({
      "app.py": `
        import connexion
        app = connexion.FlaskApp(__name__)
        app.add_api("openapi.yaml")
        def list_pets(): ...`,
      "api.js": `const { initialize } = require("express-openapi");`,
      "koa.js": `import Router from "@koa/router";`,
      "main.go": `
        package main
        func main() { api.HandlerFromMux(server, router) }`,
      "Pets.java": `
        import gen.PetsApi;
        @RestController
        class Pets implements PetsApi {
          @Override public Object addPet() { return null; }
          @Override public Object getPet() { return null; }
        }`,
      "openapi.yaml":
        "openapi: 3.0.0\npaths:\n  /pets:\n    post: {operationId: addPet}\n    get:\n      operat",
    }),
  );
  const { items, unread } = await memory.routes();
  expect(items.map(({ method, route }) => `${method} ${route}`)).toEqual(["POST /pets"]);
  expect(unread.items.map(({ name, cause, path }) => `${name} ${cause} ${path}`).sort()).toEqual([
    "Connexion openapi app.py",
    "Koa framework koa.js",
    "Pets supertype Pets.java",
    "express-openapi openapi api.js",
    "oapi-codegen openapi main.go",
  ]);
  expect((await memory.impact("list_pets")).limits).toContain(
    "the routes of Connexion could not be read, so their requests are not linked",
  );
});

test("an endpoint behind a wrapped base query is placed at its own line", async () => {
  const { memory } = await project(
    sources({
      "server.js": SERVER,
      "api.js": `
        import { createApi, fetchBaseQuery } from "@reduxjs/toolkit/query/react";
        const plain = fetchBaseQuery({ baseUrl: "/api" });
        const baseQuery = (args, api) => plain(args, api);
        export const api = createApi({ baseQuery, endpoints: () => ({}) }).injectEndpoints({
          endpoints: (builder) => ({
            list: builder.query({ query: () => "/orders" }),
            add: builder.mutation({ query: () => ({ url: "/orders", method: "POST" }) }),
          }),
        });`,
    }),
  );
  const { items, unlinked } = await memory.routes("orders");
  expect(items.flatMap(({ requests }) => places(requests.items))).toEqual(["api.js:6", "api.js:7"]);
  expect(unlinked.items).toEqual([]);
});

test("a URL's user and the values of its query are not stored", async () => {
  const { memory, root } = await project(
    sources({
      "server.js": SERVER,
      "web.js": `fetch("http://admin:opensesame@localhost:3000/api/orders?sig=swordfish");`,
    }),
  );
  expect(places((await memory.routes("GET orders")).items[0].requests.items)).toEqual(["web.js:1"]);
  const database = openDatabase(join(root, ".agent/memory/graph/index.db"));
  const stored = database
    .query("SELECT encoded FROM sketches UNION ALL SELECT value FROM meta WHERE key LIKE 'trace: %'")
    .all()
    .flatMap(({ encoded }) => (encoded ? inflateSync(encoded).toString() : []))
    .join();
  database.close();
  expect(stored).toContain("/api/orders?sig=");
  expect(stored).not.toMatch(/opensesame|swordfish/);
});

test("a router is found in a struct that `new` makes", async () => {
  const { memory } = await project(
    sources({
      "main.go": `
        package main
        import "github.com/go-chi/chi/v5"
        type Books struct { router chi.Router }
        func NewBooks() *Books { b := new(Books); b.router = chi.NewRouter(); b.router.Get("/books", nil); return b }
        func main() { chi.NewRouter().Mount("/api", NewBooks()) }`,
    }),
  );
  expect((await memory.routes()).items.map(({ route }) => route)).toEqual(["/api/books"]);
});
