import { expect, test } from "vitest";
import { project, sources } from "../support/project.js";

const FILES = sources({
  "package.json": `{ "dependencies": { "express": "4", "next": "14" } }`,
  "next.config.js": `module.exports = { basePath: "/shop" };`,
  "app/api/ping/route.js": `
    export function GET() {
      return pong();
    }`,
  "server.js": `
    const express = require("express");
    const { PREFIX } = require("./paths.js");
    const app = express();
    function list() {
      return load(1);
    }
    app.get(PREFIX + "/orders", list); app.put(PREFIX + "/orders", list);
    app.post(PREFIX + "/orders", (request) => {
      save(request);
    });`,
  "paths.js": `
    // The start of each path.
    exports.PREFIX = "/v1";
    exports.unused = function () {
      return other("/nowhere");
    };`,
  "client.js": `
    // Sends one request.
    export function send(path) {
      return fetch(path);
    }`,
  "page.js": `
    import { send } from "./client.js";
    export function show() {
      return send("/v1/orders");
    }`,
});

/** The first ones leave the traces valid, and the later ones do not. */
const EDITS = [
  ["server.js", "const app", "\n\nconst app"],
  ["server.js", "save(request);", "save(request);\n\n"],
  ["client.js", "export", "\nexport"],
  ["page.js", "  return send", "  // Why.\n  return send"],
  ["paths.js", 'other("/nowhere")', 'more(other("/else"))'],
  ["app/api/ping/route.js", "export", "// Moved.\nexport"],
  ["server.js", "; app.put", ";\napp.put"],
  ["page.js", "/v1/orders", "/v2/orders"],
  ["paths.js", '"/v1"', '"/v2"'],
  ["next.config.js", "/shop", "/store"],
];

test("after each edit, the routes and their requests are those of a first trace", async () => {
  const files = { ...FILES };
  const { memory, write } = await project(files);
  let before = await memory.routes();
  expect(before.items.flatMap(({ requests }) => requests.items)).toMatchObject([
    { path: "page.js", line: 3 },
  ]);

  const differing = [];
  for (const [path, from, to] of EDITS) {
    files[path] = files[path].replace(from, to);
    write({ [path]: files[path] });
    const now = await memory.routes();
    expect(now, `${path}: ${to}`).toEqual(await (await project(files)).memory.routes());
    if (JSON.stringify(now) !== JSON.stringify(before)) differing.push(to);
    before = now;
  }
  expect(differing.length).toBeGreaterThanOrEqual(EDITS.length - 2);
});
