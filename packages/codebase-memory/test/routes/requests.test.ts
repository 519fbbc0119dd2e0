import { expect, test } from "vitest";
import { project, sources } from "../support/project.js";
import { links, wanted } from "../support/requests.js";

const STACK = sources({
  "server/app.py": `
    from fastapi import FastAPI
    from pydantic import BaseModel
    app = FastAPI()
    class NewUser(BaseModel):
        name: str
    @app.post("/api/users")
    def create_user(user: NewUser): ...
    @app.get("/api/users")
    def list_users(): ...
    @app.get("/api/users/me")
    def me(): ...
    @app.get("/api/users/{id}")
    def show_user(id): ...
    @app.delete("/api/users/{id}")
    def remove_user(id): ...
    @app.get("/api/reports/daily")
    def daily(): ...
    @app.get("/api/reports/weekly")
    def weekly(): ...
  `,
  "server/tests/test_users.py": `
    from fastapi.testclient import TestClient
    from app import app
    local = TestClient(app)
    def test_create(client):
        client.post("/api/users", json={})  # => POST /api/users
    def test_show():
        local.get(f"/api/users/{7}?full=1")  # => GET /api/users/{id}
    def test_other(requests_mock):
        requests_mock.get("/api/users/me")
  `,
  "tools/sync.py": `
    import httpx, requests
    BASE = "http://localhost:8000/api"
    def pull():
        requests.get(BASE + "/users")  # => GET /api/users
        requests.get("https://example.org/api/users")
        with httpx.Client(base_url=BASE) as session:
            session.delete("/users/%d" % 7)  # => DELETE /api/users/{id}
  `,
  "tools/main.go": `
    package main
    import ("fmt"; "net/http"; "net/url")
    func remove(id int) {
      http.NewRequest(http.MethodDelete, fmt.Sprintf("http://localhost/api/users/%d", id), nil) // => DELETE /api/users/{id}
      u, _ := url.Parse(host + "/api/users/me")
      http.Get(u.String()) // => GET /api/users/me ?
      http.Get("/api/users") // => GET /api/users ?
      http.Get("https://api.github.com/api/users")
    }
  `,
  "web/api.ts": `
    import { useCallback } from "react";
    import { useMutation } from "@tanstack/react-query";
    const send = (method, url) => fetch(url.startsWith("http") ? url : \`/api\${url}\`, { method });
    export function useApi() {
      return { get: useCallback((url) => send("GET", url), []), post: (url) => send("POST", url) };
    }
    export function useSave(path) {
      const { post } = useApi();
      return useMutation({ mutationFn: () => post(path) });
    }
    export const showUser = (id) => send("GET", \`/users/\${id}\`); // => GET /api/users/{id}
  `,
  "web/Form.tsx": `
    import { showUser, useApi, useSave } from "./api";
    export function Form({ all, kind }) {
      const save = useSave("/users"); // => POST /api/users
      const { get } = useApi();
      get(all ? "/users" : "/users/me"); // => GET /api/users; GET /api/users/me
      get(\`/reports/\${kind}\`); // => GET /api/reports/daily ?; GET /api/reports/weekly ?
      get("https://example.org/api/users");
      showUser("7");
      return <a onClick={() => fetch(\`/api/users/\${all}\`, { method: "DELETE" })} />; // => DELETE /api/users/{id}
    }
  `,
  "web/libraries.ts": `
    import axios from "axios";
    import ky from "ky";
    import { HttpClient, httpResource } from "@angular/common/http";
    const own = axios.create({ baseURL: "/api" });
    const other = axios.create({ baseURL: "https://api.stripe.com/api" });
    const short = ky.create({ prefixUrl: "/api" });
    export function all() {
      own.post("/users", {}); // => POST /api/users
      own({ url: "users/me" }); // => GET /api/users/me
      other.post("/users", {});
      short.get("users").json(); // => GET /api/users
      $fetch("/api/users", { method: "post" }); // => POST /api/users
      new Map().get("/api/users");
    }
    export class Users {
      private base = "/api";
      private url = \`\${this.base}/users\`;
      all = httpResource(() => ({ url: this.url })); // => GET /api/users
      constructor(private http: HttpClient) {}
      remove(id) { return this.http.delete(\`\${this.url}/\${id}\`); } // => DELETE /api/users/{id}
    }
  `,
});

test("requests in three languages are linked to a server's routes, and questions cross the links", async () => {
  const { memory } = await project(STACK);
  expect(await links(memory)).toEqual(wanted(STACK));

  const { items, tests } = await memory.impact("NewUser");
  expect(items).toContainEqual(
    expect.objectContaining({ from: "Form", relation: "requests", on: "POST /api/users", certain: true }),
  );
  expect(tests.items).toMatchObject([{ path: "server/tests/test_users.py", symbols: ["test_create"] }]);
  expect((await memory.impact("daily")).items).toMatchObject([{ from: "Form", certain: false }]);
  expect((await memory.trace("Form", "show_user")).items).toMatchObject([
    { certain: true, steps: [{ how: "call" }, { how: "request", route: "GET /api/users/{id}" }] },
  ]);
});

test("a test's request reaches a handler that is written in place, or that the test itself registers", async () => {
  const { memory } = await project(
    sources({
      "app.js": `
        const app = (module.exports = require("express")());
        function load() {}
        function store() {}
        app.get("/notes", (request, response) => load());
        app.post("/notes", (request, response) => store());
      `,
      "read.test.js": `
        const request = require("supertest");
        test("reads", () => request(globalThis.app).get("/notes"));
      `,
      "go.mod": "module shop\n",
      "books.go": `
        package shop
        import "net/http"
        func List(w http.ResponseWriter, r *http.Request) {}
        func Add(w http.ResponseWriter, r *http.Request) {}
        func Serve() { http.HandleFunc("POST /books", Add) }
      `,
      "books_test.go": `
        package shop
        import ("net/http"; "net/http/httptest"; "testing")
        func router() *http.ServeMux {
          mux := http.NewServeMux()
          mux.HandleFunc("/books", List)
          return mux
        }
        func TestList(t *testing.T) { router().ServeHTTP(nil, httptest.NewRequest("POST", "/books", nil)) }
      `,
    }),
  );
  const testsOf = async (target: string) => (await memory.impact(target)).tests.items.map(({ path }) => path);
  expect(await testsOf("load")).toEqual(["read.test.js"]);
  expect(await testsOf("store")).toEqual([]);
  expect(await testsOf("Add")).toEqual([]);
  const { items } = await memory.trace("TestList", "List");
  expect(items[0]).toMatchObject({ certain: true, steps: [{ how: "request", route: "ANY /books" }] });
});

test("a URL is followed through a wrapper's callers, subclasses and props, and not to another host", async () => {
  const files = sources({
    "server.js": `
      const app = require("express")();
      const { NewTag } = require("./schemas");
      app.get("/api/tags", () => {});
      app.post(
        "/api/tags",
        validate(NewTag),
        require("./handlers").create,
      );
      app.get("/api/foods", () => {});
      app.get("/api/reports/:id/notes", () => {});
      app.get("/api/reports/sales", () => {});
      app.get("/api/reports/visits", () => {});
      app.get("/api/reports/:id", () => {});
    `,
    "schemas.js": "exports.NewTag = function () {};",
    "handlers.js": "exports.create = function () {};",
    "web/base.ts": `
      export abstract class Resource {
        abstract path: string;
        constructor(protected client: Client) {}
        readAll() { return this.client.get(this.path); }
      }
    `,
    "web/api.ts": `
      import axios from "axios";
      import { Resource } from "./base";
      class Tags extends Resource { path = "/tags"; }
      class Foods extends Resource { path = "/foods"; }
      const client = axios.create({ baseURL: import.meta.env.VITE_API_URL ?? "/api" });
      export const api = { tags: new Tags(client), foods: new Foods(client) };
      export const report = (kind) => client.get(\`/reports/\${kind}\`);
      export function Form({ target }) { return useForm(() => client.post(target)); }
      function urlOf(id = null, action = null) {
        let url = "/api/reports";
        if (id !== null) url += "/" + id;
        if (action) url += "/" + action;
        return url;
      }
      export const notes = (id) => fetch(urlOf(id, "notes")); // => GET /api/reports/:id/notes
      const settings = { url: "unset", ...window.settings };
      fetch(settings.url + "api/foods"); // => GET /api/foods ?
      fetch(process.env.STRIPE_URL + "/api/tags");
      fetch((process.env.STRIPE_URL || "") + "/api/tags");
    `,
    "web/list.ts": `
      import { api, report } from "./api";
      export const tags = () => api.tags.readAll(); // => GET /api/tags
      export const some = (isTag) => (isTag ? api.tags : api.foods).readAll(); // => GET /api/tags; GET /api/foods
      export const sales = () => report("sales"); // => GET /api/reports/sales
    `,
    "web/env.ts": 'export const env = { base: "/api" };',
    "web/a.test.ts": `
      import { env } from "./env";
      test("other host", () => { env.base = "https://other.example/api"; fetch(unknown); });
    `,
    "web/foods.ts": `
      import { env } from "./env";
      export class Foods { all() { return fetch(env.base + "/foods"); } } // => GET /api/foods
    `,
    "web/Page.tsx": `
      import { Form } from "./api";
      export const Page = () => <Form target="/tags" />; // => POST /api/tags
    `,
  });
  const { memory } = await project(files);
  expect(await links(memory)).toEqual(wanted(files));
  expect((await memory.impact("schemas.js#NewTag")).items).toContainEqual(
    expect.objectContaining({ from: "Page", relation: "requests" }),
  );
});

test("the test clients of Spring, Rails, Django, Flask, Laravel and ASP.NET", { tags: "slow" }, async () => {
  const files = sources({
    "src/main/resources/application.properties": "server.servlet.context-path=/shop",
    "src/main/java/Owners.java": `
      @RestController class Owners {
        @GetMapping("/owners/{id}") void show() {}
        @PostMapping("/owners") void add() {}
        void get() {}
      }
    `,
    "src/test/java/OwnersTest.java": `
      class OwnersTest {
        private static final String URL = "/owners";
        MockMvc mvc;
        @Test void shows() { mvc.perform(get(URL + "/{id}", 7)); } // => GET /shop/owners/{id}
        @Test void adds() { webClient.post().uri(URL).exchange(); } // => POST /shop/owners
        @Test void sends() { restTemplate.exchange("/owners", HttpMethod.POST); } // => POST /shop/owners
        @Test void reads() { map.get("/owners/1"); }
      }
    `,
    "src/test/kotlin/OwnersKtTest.kt": `
      class OwnersKtTest {
        @Test fun adds() { mockMvc.post("/owners") } // => POST /shop/owners
      }
    `,
    "config/routes.rb": `
      Rails.application.routes.draw do
        namespace :admin do
          resources :photos, only: [:index, :create, :show] do
            post :publish, on: :member
            resources :remarks, only: [:new]
          end
        end
        get "/about" => "pages#about"
      end
    `,
    "spec/requests/photos_spec.rb": `
      describe "photos" do
        it "works" do
          get "/admin/photos/#{photo.id}" # => GET /admin/photos/:id
          get "/admin/photos.json" # => GET /admin/photos
          post admin_photos_path, params: {} # => POST /admin/photos
          post publish_admin_photo_url(photo) # => POST /admin/photos/:id/publish
          get new_admin_photo_remark_path(photo) # => GET /admin/photos/:photo_id/remarks/new
          visit about_path # => GET /about
          get :about
        end
      end
    `,
    "settings.py": 'ROOT_URLCONF = "urls"',
    "urls.py": `
      from django.urls import path
      def cart(request): ...
      urlpatterns = [path("cart/<int:pk>/", cart, name="show-cart")]
    `,
    "web.py": `
      from flask import Flask
      app = Flask(__name__)
      @app.post("/sign-in")
      def sign_in(): ...
    `,
    "tests/test_cart.py": `
      from django.urls import reverse
      class CartTest(TestCase):
          def test_cart(self):
              self.client.get(reverse("shop:show-cart", args=[1]))  # => ANY /cart/<int:pk>/
              self.client.get("/cart/1/")  # => ANY /cart/<int:pk>/
      def test_sign_in(client):
          client.post(url_for("sign_in"))  # => POST /sign-in
    `,
    "routes/web.php": `
      <?php
      use Illuminate\\Support\\Facades\\Route;
      Route::put('/posts/{post}', fn () => 1);
    `,
    "tests/PostTest.php": `
      <?php
      class PostTest extends TestCase {
        function test_put() { $this->actingAs($user)->putJson("/posts/{$id}"); } // => PUT /posts/{post}
      }
    `,
    "Api/Program.cs": `
      var app = WebApplication.CreateBuilder(args).Build();
      app.MapPost("/todos", () => 1);
    `,
    "Api.Tests/TodoTests.cs": `
      class TodoTests {
        [Fact] async Task Adds() { await _client.PostAsJsonAsync("/todos", todo); } // => POST /todos
      }
    `,
  });
  const { memory } = await project(files);
  expect(await links(memory)).toEqual(wanted(files));
});

test("the links follow each edit, whichever file a URL comes from", async () => {
  const { memory, write } = await project({
    "server.js": 'const app = require("express")();\napp.get("/a", () => {});\napp.get("/b", () => {});',
    "client.js":
      'import { PATH } from "./paths";\nexport const load = (path = PATH) => fetch(path);\nfetch(PATH);',
    "paths.js": 'export const PATH = "/a";',
    "page.js": "export const other = 1;",
  });
  const after = async (files) => {
    write(files);
    await memory.index();
    return links(memory);
  };
  expect(await links(memory)).toEqual(["client.js:3 GET /a"]);
  expect(await after({ "page.js": "export const other = 2;" })).toEqual(["client.js:3 GET /a"]);
  expect(await after({ "paths.js": 'export const PATH = "/b";' })).toEqual(["client.js:3 GET /b"]);
  expect(await after({ "page.js": 'import { load } from "./client";\nload("a");' })).toEqual([
    "client.js:3 GET /b",
    "page.js:2 GET /a",
  ]);
});

test("a Nuxt page's request reaches its server's file, and that file's schema", async () => {
  const files = sources({
    "package.json": '{ "dependencies": { "nuxt": "4" } }',
    "server/schemas.ts": "export const NewNote = z.object({});",
    "server/api/notes/index.post.ts": `
      import { NewNote } from "../../schemas";
      export default defineEventHandler((event) => NewNote.parse(event));
    `,
    "server/api/notes/[id].ts": "export default defineEventHandler(() => 1);",
    "server/api/notes/helpers.ts": "export const LIMIT = 1;",
    "server/routes/feed.xml.get.ts": "export default defineEventHandler(() => 1);",
    "pages/index.vue": `
      <script setup>
      const url = computed(() => ["/api/notes", id].join("/"));
      useFetch(url); // => ANY /api/notes/[id]
      useFetch("/feed.xml"); // => GET /feed.xml
      function save() { $fetch("/api/notes", { method: "POST" }); } // => POST /api/notes
      </script>
    `,
  });
  const { memory } = await project(files);
  expect(await links(memory)).toEqual(wanted(files));
  expect((await memory.routes()).total).toBe(4);
  expect((await memory.impact("NewNote")).items).toContainEqual(
    expect.objectContaining({ path: "pages/index.vue", relation: "requests", on: "POST /api/notes" }),
  );
});

test("a SvelteKit page's own fetch reaches an endpoint", async () => {
  const files = sources({
    "package.json": '{ "devDependencies": { "@sveltejs/kit": "2" } }',
    "src/routes/(app)/api/notes/[id]/+server.ts": "export const GET = () => 1;\nexport function DELETE() {}",
    "src/routes/+page.ts": `
      export const load = ({ fetch, params }) => fetch(\`/api/notes/\${params.id}\`); // => GET /api/notes/[id]
    `,
  });
  expect(await links((await project(files)).memory)).toEqual(wanted(files));
});

test("a URL that is made from a route leads back to it, in any framework's syntax", async () => {
  let seed = 7;
  const below = (limit: number) => (seed = (seed * 48271) % 2147483647) % limit;
  const syntaxes = [":id", "{id}", "<int:id>", "[id]", "{id:[0-9]+}"];
  const shapes = new Set(
    Array.from({ length: 80 }, () =>
      [
        "/api",
        ...Array.from({ length: 1 + below(4) }, (_, at) => ["a", "b", "c", "#"][below(at ? 4 : 3)]),
      ].join("/"),
    ),
  );
  // Express takes the first route that fits, so words come before parameters.
  const cases = [...shapes]
    .sort()
    .reverse()
    .map((shape) => ({
      route: shape.replaceAll("#", syntaxes[below(syntaxes.length)]),
      url: shape.replaceAll("#", below(2) ? "${id}" : "42") + ["", "/", "?page=${page}"][below(3)],
    }));
  const files = {
    "server.js": [
      'const app = require("express")();',
      ...cases.map(({ route }) => `app.get("${route}", () => {});`),
    ].join("\n"),
    "client.js": cases.map(({ route, url }) => `fetch(\`${url}\`); // => GET ${route}`).join("\n"),
  };
  expect(await links((await project(files)).memory)).toEqual(wanted(files));
});
