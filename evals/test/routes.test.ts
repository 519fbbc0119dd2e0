import { expect, test } from "vitest";
import { score } from "../src/routes/score.js";

const get = (route: string, conditional = false) => ({ method: "GET", route, conditional });

test("a route counts only with its whole path, and an extra one is invented unless it is conditional", () => {
  const table = ["/a/(?P<id>[^/]+)/", "/api/b", "/c"].map((route) => get(route));
  const listed = [get("/a/<int:id>/"), get("{?}/b"), get("{?}"), get("/d"), get("{?}/e"), get("/f", true)];
  expect(score(table, listed)).toEqual({
    exact: ["GET /a/<id>/"],
    partial: ["GET /api/b"],
    missed: ["GET /c"],
    switchedOff: [get("/f", true)],
    invented: [get("/d"), get("{?}/e")],
  });
});
