import { expect, test } from "vitest";
import { commandsOn } from "../support/commands.js";
import { expectRoutes } from "../support/routes.js";

const withRoutes = (files) => commandsOn(files, expectRoutes);

test("a router is mounted through a struct, a wrapper, and a function that a plain file calls", async () => {
  const { memory } = await expectRoutes({
    "go.mod": "module m",
    "conf/conf.go": `
      package conf
      type options struct {
        BasePath string
        MetricsPath string
        AdminPrefix string \`default:"/admin"\`
      }
      var Server = &options{}
      func init() { viper.SetDefault("metrics_path", "/metrics") }
    `,
    "books/books.go": `
      package books
      import ("net/http"; "github.com/go-chi/chi/v5")
      type API struct{ http.Handler }
      func New() *API {
        api := &API{}
        api.Handler = api.routes()
        return api
      }
      func (api *API) routes() http.Handler {
        r := chi.NewRouter()
        r.Get("/books", list) // → GET /api/books list
        return logged(r)
      }
      func logged(next http.Handler) http.Handler { return http.HandlerFunc(func() { next.ServeHTTP() }) }
      func list() {}
      type Users struct{ mux *chi.Mux }
      func (u Users) ServeHTTP() { u.mux.ServeHTTP() }
      func NewUsers() Users {
        r := chi.NewRouter()
        r.Get("/users", list) // → GET /admin/users list
        return Users{r}
      }
    `,
    "server/server.go": `
      package server
      import ("net/http"; "path"; "github.com/go-chi/chi/v5"; "m/conf")
      type Server struct{ router chi.Router }
      func New() *Server { return &Server{router: chi.NewRouter()} }
      func (s *Server) Add(at string, part http.Handler) { s.router.Mount(path.Join(conf.Server.BasePath, at), part) }
      func (s *Server) Run() { s.router.Get(conf.Server.MetricsPath, metrics) } // → GET /metrics metrics
      func metrics() {}
    `,
    "main.go": `
      package main
      import ("m/books"; "m/conf"; "m/server")
      func main() {
        s := server.New()
        s.Add("/api", books.New())
        s.Add(conf.Server.AdminPrefix, books.NewUsers())
        s.Run()
      }
    `,
  });
  const { settings } = await memory.routes();
  expect(settings.items.map(({ name }) => name).sort()).toEqual(["AdminPrefix", "BasePath", "MetricsPath"]);
});

test("a prefix from the environment gets its default, and is named once", async () => {
  const { text } = await withRoutes({
    "app.js": `
      const app = require("express")();
      const { API_PREFIX = "/api" } = process.env;
      const base = process.env.BASE_PATH || "";
      const RESET_PASSWORD = "/reset-password";
      app.get(base + API_PREFIX + "/a", () => {}); // → GET /api/a
      app.post(\`\${base}\${RESET_PASSWORD}\`, () => {}); // → POST /reset-password
      app.get(process.env.HOOK + "/b", () => {}); // → GET {?}/b
    `,
    "app.py": `
      import os
      from fastapi import FastAPI
      app = FastAPI()
      @app.get(os.getenv("ROOT", "/v1") + "/c")  # → GET /v1/c c
      def c(): ...
    `,
    "main.go": `
      package main
      import ("net/http"; "os")
      func main() {
        mount := os.Getenv("MOUNT")
        if mount == "" { mount = "/go" }
        http.HandleFunc(mount + "/d", func() {}) // → ANY /go/d
      }
    `,
  });
  const answer = await text("routes");
  for (const setting of ['BASE_PATH=""', 'API_PREFIX="/api"', "HOOK={?}", 'ROOT="/v1"', 'MOUNT="/go"'])
    expect(answer.split(setting)).toHaveLength(2);
});

test("Rails keeps the action of a path that looks like a secret's name", async () => {
  await expectRoutes({
    "config/routes.rb": `
      Rails.application.routes.draw do
        get "/forgot_password" => "login#forgot_password" # → GET /forgot_password LoginController.forgot_password
        post "/api_token" => "login#make_token" # → POST /api_token LoginController.make_token
      end
    `,
    "app/controllers/login_controller.rb": `
      class LoginController < ApplicationController
        def forgot_password; end
        def make_token; end
      end
    `,
  });
});

test("Spring's generated mappings are read from OpenAPI files, or are said to be unread", async () => {
  const { text } = await withRoutes({
    "src/main/resources/application.yml": "shop:\r\n  base: /api\r\n",
    "src/main/resources/openapi.yml": `
      openapi: 3.0.1
      servers:
        - url: http://localhost:8080/v2
      paths:
        /books:
          get: # → GET /api/books Books.listBooks
            description: |
              post: is no operation
            operationId: list-books
        "/books/{id}":
          delete: # → DELETE /api/books/{id} Books.booksIdDelete
            summary: It has no id
        /pets:
          $ref: "./paths/pets.yml"
    `,
    "src/main/resources/paths/pets.yml": `
      post: # → POST /v2/pets Pets.addPet
        operationId: addPet
    `,
    "src/main/java/Books.java": `
      @RestController @RequestMapping("\${shop.base:/other}")
      class Books implements BooksApi {
        public String listBooks() { return ""; }
        public void booksIdDelete() {}
      }
    `,
    "src/main/java/Pets.java": "@Service class Pets implements PetsApiDelegate { public void addPet() {} }",
    "src/main/java/Loans.java": "@RestController class Loans implements LoansApi { public void lend() {} }",
  });
  expect(await text("routes")).toContain(
    "src/main/java/Loans.java:1  Loans has routes that could not be read",
  );
});

test("NestJS's global prefix gets the default that its configuration registers", async () => {
  await expectRoutes({
    "main.ts": `
      import { NestFactory } from "@nestjs/core";
      const app = await NestFactory.create(AppModule);
      const configService = app.get(ConfigService);
      app.setGlobalPrefix(configService.getOrThrow("app.prefix", { infer: true }));
    `,
    "app.config.ts": `
      import { registerAs } from "@nestjs/config";
      export default registerAs("app", () => ({ prefix: process.env.API_PREFIX || "api" }));
    `,
    "cats.ts": `
      @Controller("cats") class Cats {
        @Get() list() {} // → GET /api/cats Cats.list
      }
    `,
  });
});

test("an unknown prefix that all routes share is said once", async () => {
  const lines = "abcdef".split("").map((word) => `app.get(process.env.MOUNT + "/${word}", () => {});`);
  const { text } = await commandsOn({ "app.js": ['const app = require("express")();', ...lines].join("\n") });
  expect(await text("routes")).toMatch(
    /^Each path follows a prefix .*\nGET \/a {2}app.js:2\n[^{]*MOUNT=\{\?\}\.$/,
  );
});

test("a REST framework router keeps its prefix when its URLs are spread into a list", async () => {
  await expectRoutes({
    "settings.py": 'ROOT_URLCONF = "urls"',
    "urls.py": `
      from django.urls import include, path
      from rest_framework.routers import SimpleRouter
      class Tags:
          def list(self): ...
      router = SimpleRouter()
      router.register("tags", Tags)  # → GET /api/tags/ Tags.list
      urlpatterns = [path("api/", include([*router.urls]))]
    `,
  });
});
