import { expect, test } from "vitest";
import { commandsOn } from "./support/commands.js";
import { project, repository } from "./support/project.js";

const models = (rule: string) => `from django.db import models
def check(): return ${rule}
def rare(): pass
def plain(): pass
def outer(): plain()
class Feeding(models.Model):
    def clean(self): check()
class Box:
    def fill(self): rare()
`;

test("a reach says where it ends at untraced calls or at a framework, and lists the few callers", async () => {
  const { text, memory, write } = await commandsOn(
    {
      "models.py": models("1"),
      "api.py": "def validate(instance):\n    instance.clean()\n",
      "many.py": Array.from({ length: 6 }, (_, at) => `def f${at}(x): x.fill()\n`).join(""),
    },
    repository,
  );
  const caller = "api.py:2  validate  (may call Feeding.clean)";
  const limit =
    "the walk ends at untraced calls that may mean Feeding.clean; a framework or a dependency may call Feeding.clean";
  const answer = await text("impact", { target: "check" });
  expect(answer).toContain(`Distance 2: 1\n  ${caller}`);
  expect(answer).toContain(`This is a lower bound: ${limit}.`);
  expect(await memory.impact("rare")).toMatchObject({
    total: 1,
    lowerBound: true,
    limits: ["the walk ends at untraced calls that may mean Box.fill"],
  });
  expect(await memory.impact("plain")).toMatchObject({ total: 1, lowerBound: false });
  expect((await memory.impact("check", { depth: 1 })).total).toBe(1);

  write({ "models.py": models("2") });
  const changed = await text("changed");
  expect(changed).toContain(caller);
  expect(changed).toContain(limit);
});

const component = (template: string, imports = "") =>
  `<template>${template}</template>\n<script>\n${imports}\nexport default Vue.extend({\n  data() { return {}; },\n  methods: {\n    onSubmit() {},\n  },\n});\n</script>\n`;
const visiting = (url: string) => `it("shows", () => {\n  cy.loginAndVisit(${url});\n});\n`;

const SITE = {
  "package.json": JSON.stringify({
    dependencies: { vue: "3", "vue-router": "4", express: "4", cypress: "13" },
  }),
  "src/router.js": `import { createRouter, createWebHistory } from "vue-router";
    import Bounce from "./Bounce.vue";
    import Home from "./Home.vue";
    import People from "./People.vue";
    import Bounces from "./Bounces.vue";
    export default createRouter({ history: createWebHistory(), routes: [
      { path: "/", component: Home },
      { path: "/people", component: People },
      { path: "/people/:id", component: People },
      { path: "/people/bounces/:id", component: Bounce },
      { path: "/people/bounces", component: Bounces },
    ] });`,
  "src/Bounce.vue": component("<p />"),
  "src/Home.vue": component("<p />"),
  "src/People.vue": component("<General />", 'import General from "./General.vue";'),
  "src/General.vue": component('<form @submit="onSubmit" />'),
  "src/Bounces.vue": component('<form @submit="onSubmit()" />'),
  "src/unused.js": "export function unused() {}\n",
  "src/other.js": 'addTexts({ "General": "Obecné", data: 1 });\nexport const read = (reply) => reply.data;\n',
  "server.js": `import express from "express";
    export function list(request, reply) {}
    export function shell(request, reply) {}
    const app = express();
    app.get("/api/people", list);
    app.get("/admin/*", shell);`,
  "cypress/e2e/home.cy.js": visiting('"/admin"'),
  "cypress/e2e/list.cy.js": visiting('"/admin/people?page=2"'),
  "cypress/e2e/bounces.cy.js": visiting('"/admin/people/bounces"'),
  "cypress/e2e/api.cy.js":
    'it("lists", () => {\n  cy.request({ url: `${base}/api/people` }).then((reply) => reply.data);\n});\n',
  "cypress/e2e/stub.cy.js": 'it("stubs", () => {\n  cy.intercept("/api/people", []);\n});\n',
  "tests/one.spec.js":
    'import { test } from "@playwright/test";\ntest("one", async ({ page }) => {\n  await page.goto(`/#/people/${id}`);\n});\n',
};

test("a component has only its users as dependents, and the browser tests of its pages as tests", async () => {
  const { memory, text } = await commandsOn(SITE, project);
  const testsOf = async (target: string) =>
    (await memory.impact(target)).tests.items.map(({ path }) => path).sort();
  const { items } = await memory.impact("src/General.vue", { depth: 1 });
  expect(items.map(({ path }) => path).filter((path) => path !== "src/General.vue")).toEqual([
    "src/People.vue",
  ]);
  for (const target of ["src/General.vue", "General.onSubmit"])
    expect(await testsOf(target)).toEqual(["cypress/e2e/list.cy.js", "tests/one.spec.js"]);
  expect(await testsOf("src/Bounces.vue")).toEqual(["cypress/e2e/bounces.cy.js"]);
  expect(await testsOf("src/Bounce.vue")).toEqual(["cypress/e2e/bounces.cy.js"]);
  expect(await testsOf("src/Home.vue")).toEqual(["cypress/e2e/home.cy.js"]);
  expect(await testsOf("shell")).toContain("cypress/e2e/list.cy.js");
  expect(await testsOf("list")).toEqual(["cypress/e2e/api.cy.js"]);
  expect(await text("impact", { target: "unused" })).toContain(
    "Tests: none known\n  Browser tests that could not be linked are in cypress/e2e, tests",
  );
});
