// The manual's tables that restate the code. To rewrite them: npm test -- test/manual/tables --update
import { test } from "vitest";
import { FRAMEWORKS } from "../../packages/codebase-memory/src/frameworks/catalog.js";
import { UNREAD_ROUTERS } from "../../packages/codebase-memory/src/frameworks/unread-routers.js";
import { expectTable } from "../support/generated.js";

const namesOf = (all: readonly { name: string }[]) =>
  [...new Set(all.map(({ name }) => name))].sort((a, b) => a.localeCompare(b, "en")).join(", ");

test("docs/frameworks.md lists what amk knows of each framework", () => {
  const parts = {
    routes: "[HTTP routes](routes.md#frameworks)",
    types: "[The types of values](#values-that-come-back-from-a-framework)",
    imports: "[Aliases](#aliases) or [auto-imports](#auto-imports)",
    registrations: "[Registered names](#registered-names)",
    entryPoints: "[Entry points](#entry-points)",
  };
  return expectTable("docs/frameworks.md", "frameworks", [
    ["amk knows", "For"],
    ...Object.entries(parts).map(([part, link]) => [link, namesOf(FRAMEWORKS.filter((each) => each[part]))]),
  ]);
});

test("docs/routes.md lists the routers that amk notices and cannot read", () =>
  expectTable("docs/routes.md", "unread", [
    ["`cause`", "The routes come from"],
    [
      "`supertype`",
      "A Spring controller whose mappings are in neither a supertype in the project nor an OpenAPI file",
    ],
    ["`openapi`", namesOf(UNREAD_ROUTERS.filter((each) => each.isFromOpenApi))],
    ["`framework`", namesOf(UNREAD_ROUTERS.filter((each) => !each.isFromOpenApi))],
  ]));
