import { expect, test } from "vitest";
import { project, sources } from "../support/project.js";

const component = (name: string) => `export default function ${name}() { return null; }`;
const VUE = "<template><p /></template>\n<script setup>\nconst a = 1;\n</script>";

test("the pages of routers that run in a browser are listed, and no request leads to one", async () => {
  const { memory } = await project(
    sources({
      "react/router.tsx": `
        import { lazy } from "react";
        import { createBrowserRouter } from "react-router-dom";
        import Home from "./Home";
        const PATHS = { auth: "/auth" };
        const SignUp = lazy(() => import("./SignUp"));
        const Guard = () => null;
        export const router = createBrowserRouter([
          { path: "/", element: <Guard />, children: [
            { index: true, element: <Home /> },
            { path: PATHS.auth, children: [{ children: [{ path: "signup", element: <Guard><SignUp /></Guard> }] }] },
          ] },
        ]);
        fetch("/auth/signup");
      `,
      "react/Admin.tsx": `
        import { Route, Routes } from "react-router";
        import Home from "./Home";
        export const Admin = ({ on }) => (
          <Routes>
            <Route path="admin">
              <Route path="users/:id" element={<Home />} />
              {on && <Route path="logs" Component={Home} />}
            </Route>
          </Routes>
        );
      `,
      "react/Home.tsx": component("Home"),
      "react/SignUp.tsx": component("SignUp"),
      "vue/router.ts": `
        import { createRouter, createWebHistory } from "vue-router";
        import Shop from "./Shop.vue";
        const routes = [{ path: "/shop", component: Shop, children: [{ path: "cart", component: () => import("./Cart.vue") }] }];
        export default createRouter({ history: createWebHistory(), routes });
      `,
      "vue/Shop.vue": VUE,
      "vue/Cart.vue": VUE,
      "ng/config.ts": `
        import { provideRouter } from "@angular/router";
        export const providers = [provideRouter([{ path: "heroes", loadChildren: () => import("./heroes").then((m) => m.routes) }])];
      `,
      "ng/heroes.ts": `
        export const routes = [{ path: ":id", loadComponent: () => import("./hero").then((m) => m.Hero) }];
      `,
      "ng/hero.ts": "export class Hero {}",
      "stack/post.tsx": `
        import { createFileRoute, createRootRoute, createRoute } from "@tanstack/react-router";
        export const Route = createFileRoute("/_auth/posts/$id")({ component: Post });
        const root = createRootRoute();
        const docs = createRoute({ getParentRoute: () => root, path: "docs" });
        createRoute({ getParentRoute: () => docs, path: "$slug", component: Post });
        function Post() {}
      `,
      "nuxt/package.json": '{"dependencies":{"nuxt":"3"}}',
      "nuxt/pages/blog/[slug]/index.vue": VUE,
      "kit/package.json": '{"dependencies":{"@sveltejs/kit":"2"}}',
      "kit/src/routes/(app)/about/+page.svelte": "<p />",
      "other/app.tsx": 'import { Link } from "wouter";',
    }),
  );
  const { items, unread } = await memory.routes();
  expect(items.map(({ method, route, handler }) => `${method} ${route} ${handler.path}`)).toEqual([
    "PAGE / react/Home.tsx",
    "PAGE /about kit/src/routes/(app)/about/+page.svelte",
    "PAGE /admin/logs react/Home.tsx",
    "PAGE /admin/users/:id react/Home.tsx",
    "PAGE /auth/signup react/SignUp.tsx",
    "PAGE /blog/[slug] nuxt/pages/blog/[slug]/index.vue",
    "PAGE /docs/$slug stack/post.tsx",
    "PAGE /heroes/:id ng/hero.ts",
    "PAGE /posts/$id stack/post.tsx",
    "PAGE /shop vue/Shop.vue",
    "PAGE /shop/cart vue/Cart.vue",
  ]);
  expect(items.flatMap(({ requests }) => requests.items)).toEqual([]);
  expect(unread.items).toMatchObject([{ name: "wouter", cause: "pages" }]);
  expect((await memory.routes("/posts/7")).total).toBe(1);
  expect((await memory.routes("GET")).total).toBe(0);
  expect((await memory.impact("react/SignUp.tsx")).routes.items).toMatchObject([{ route: "/auth/signup" }]);
});
