import { expect, test } from "vitest";
import { project, sources } from "../support/project.js";

type Memory = Awaited<ReturnType<typeof project>>["memory"];

/** Each link as `place route`, with a question mark if it is only possible. */
async function links(memory: Memory): Promise<string[]> {
  const { items } = await memory.routes();
  return items
    .flatMap(({ method, route, requests }) =>
      requests.items.map(
        ({ path, line, certain }) => `${path}:${line} ${method} ${route}${certain ? "" : " ?"}`,
      ),
    )
    .sort();
}

/** The links that the files' own comments ask for: `// => GET /users`, or `# => …`, with `;` between several. */
function wanted(files: Record<string, string>): string[] {
  return Object.entries(files)
    .flatMap(([path, text]) =>
      text.split("\n").flatMap((line, at) => {
        const routes = /(?:\/\/|#) => (.*)$/.exec(line)?.[1]?.split("; ") ?? [];
        return routes.map((route) => `${path}:${at + 1} ${route}`);
      }),
    )
    .sort();
}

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
    import ("fmt"; "net/http")
    func remove(id int) {
      http.NewRequest(http.MethodDelete, fmt.Sprintf("http://localhost/api/users/%d", id), nil) // => DELETE /api/users/{id}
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
    import { HttpClient } from "@angular/common/http";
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
