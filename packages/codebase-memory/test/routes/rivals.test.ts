import { expect, test } from "vitest";
import { project, sources } from "../support/project.js";
import { links, wanted } from "../support/requests.js";

test("a request that may mean another route is certain of neither", async () => {
  const files = sources({
    "server/app.js": `
      const app = require("express")();
      app.get("/tags", function page() {});
      app.get("/api/tags", function tags() {});
      app.get("/api/notes", function notes() {});
      app.get("/api/notes/archived", function archived() {});
      app.get("/api/reports/daily", function daily() {});
      app.get("/api/reports/weekly", function weekly() {});
      app.get("/shop/api/carts", function carts() {});
      app.post("/api/users/:id", function user() {});
      app.post("/:owner/:repo", function repo() {});
      app.put("/api/*", function proxy() {});
      app.put("/orders", function orders() {});
    `,
    "web/api.js": `
      const base = document.documentElement.dataset.base || "";
      const set = process.env.API_URL ?? "";
      fetch(\`\${base}tags/?limit=1\`); // => GET /tags ?; GET /api/tags ?
      fetch(\`\${base}/tags\`); // => GET /tags ?; GET /api/tags ?
      fetch(\`\${set}/tags\`); // => GET /tags ?; GET /api/tags ?
      fetch(\`\${window.root}/tags\`); // => GET /tags ?; GET /api/tags ?
      fetch("tags"); // => GET /tags ?; GET /api/tags ?
      fetch("/tags"); // => GET /tags
      fetch(\`\${base}/api/tags\`); // => GET /api/tags
      fetch(\`\${window.root}/carts\`); // => GET /shop/api/carts ?
      fetch(\`/api/notes\${window.query}\`); // => GET /api/notes
      fetch(\`/api/notes\${window.part}/?q=1\`); // => GET /api/notes ?
      fetch(window.a ? "/api/tags" : \`/api/reports/\${window.b}\`); // => GET /api/tags; GET /api/reports/daily ?; GET /api/reports/weekly ?
      fetch("/users/7", { method: "POST" }); // => POST /:owner/:repo ?; POST /api/users/:id ?
      fetch("/api/orders", { method: "PUT" }); // => PUT /api/* ?; PUT /orders ?
      fetch("/health"); // => GET /health ?; GET /health ?
    `,
    "jobs/app.js": `
      const app = require("express")();
      app.get("/health", function jobs() {});
      fetch("/health"); // => GET /health
      fetch("http://localhost:3001/health"); // => GET /health ?; GET /health ?
    `,
    "mail/app.js": `
      require("express")().get("/health", function mail() {});
    `,
  });
  const { memory } = await project(files);
  expect(await links(memory)).toEqual(wanted(files));
  expect((await memory.routes("archived")).unlinked.items).toEqual([{ path: "web/api.js", line: 12 }]);
});

test("a change reaches the routes that run it, and not their neighbours in a table or a class", async () => {
  const { memory } = await project(
    sources({
      "settings.py": 'ROOT_URLCONF = "urls"',
      "urls.py": `
        from django.conf import settings
        from django.urls import include, path
        from rest_framework.routers import SimpleRouter
        import views
        router = SimpleRouter()
        router.register("notes", views.Notes)
        urlpatterns = [path("tags", views.tags), path("api/", include(router.urls))]
        urlpatterns.append(path("reload", views.reload))
        if settings.PREFIX:
            urlpatterns = [path(settings.PREFIX, include(urlpatterns))]
      `,
      "views.py": `
        from rest_framework import mixins, viewsets
        from rest_framework.decorators import action
        def tags(request): ...
        def reload(request): ...
        def search(): ...
        def rules(): ...
        def count(): ...
        class Owned:
            def get_queryset(self): return search()
        class Notes(Owned, mixins.ListModelMixin, mixins.CreateModelMixin, viewsets.GenericViewSet):
            def get_permissions(self): return rules()
            def perform_create(self, serializer): ...
            @action(detail=False)
            def archived(self, request): return self.list(request)
            @action(detail=False)
            def total(self, request): return count()
      `,
      "web.js": `
        export const connect = () => fetch("/reload");
        export const archive = () => fetch("/api/notes/archived/");
        export const all = () => fetch("/api/notes/");
        export const other = () => fetch("/b");
      `,
      "server.js": `
        import express from "express";
        function first() {}
        const app = express().get("/a", first);
        app.get("/b", () => {});
      `,
      "app/cats.ts": `
        import { Controller, Get, UseGuards } from "@nestjs/common";
        class Guard {}
        @UseGuards(Guard)
        @Controller("cats")
        export class Cats {
          @Get()
          all() {}
        }
      `,
    }),
  );
  const reach = async (target: string) => {
    const { routes, items } = await memory.impact(target);
    return [
      ...routes.items.map(({ method, route, certain }) => `${method} ${route}${certain ? "" : " ?"}`),
      ...items.flatMap(({ path, from }) => (path === "web.js" ? from : [])),
    ];
  };
  expect(await reach("tags")).toEqual(["ANY /tags"]);
  expect(await reach("first")).toEqual(["GET /a"]);
  expect(await reach("count")).toEqual(["GET /api/notes/total/"]);
  expect(await reach("perform_create")).toEqual(["POST /api/notes/"]);
  expect(await reach("search")).toEqual([
    "GET /api/notes/ ?",
    "POST /api/notes/ ?",
    "GET /api/notes/archived/ ?",
    "archive",
    "all",
  ]);
  expect(await reach("rules")).toContain("GET /api/notes/total/ ?");
  expect(await reach("Guard")).toEqual(["GET /cats ?"]);
});
