import { expect } from "vitest";
import { project, sources } from "./project.js";

/**
 * Checks that a project's routes are exactly those that its comments announce. A line that ends in
 * `→ GET /a list; POST /a` declares those, each with its handler's name if it has one. A name with `?` is
 * not found in the project, and `~` marks a conditional route.
 */
export async function expectRoutes(annotated: Record<string, string>) {
  const files = sources(annotated);
  const expected = Object.entries(files).flatMap(([path, text]) =>
    text
      .split("\n")
      .flatMap((line, index) =>
        (line.split("→ ")[1]?.split("; ") ?? []).map((each) => `${path}:${index + 1} ${each}`),
      ),
  );

  const made = await project(files);
  const { items } = await made.memory.routes();
  const found = items.map(({ path, line, method, route, handler, conditional }) => {
    const name = handler.name + (handler.path ? "" : "?");
    return [`${path}:${line}`, method, route, name, conditional ? "~" : ""].filter(Boolean).join(" ");
  });
  expect(found.toSorted()).toEqual(expected.toSorted());
  return made;
}
