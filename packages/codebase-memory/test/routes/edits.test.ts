import { openDatabase } from "@amk/core/sqlite";
import { expect, test } from "vitest";
import { decodeJson } from "../../src/store/facts.js";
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

test(
  "after each edit, the routes and their requests are those of a first trace",
  { tags: "slow" },
  async () => {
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
  },
);

test("a file that becomes ignored leaves nothing in a kept trace", async () => {
  const { memory, write, path } = await project(FILES);
  await memory.routes();
  const traces = () => {
    const database = openDatabase(path(".agent/memory/graph/index.db"));
    const rows = database.query("SELECT value FROM meta WHERE key GLOB 'trace: *'").all();
    database.close();
    return JSON.stringify(rows.map(({ value }) => decodeJson(value)));
  };
  expect(traces()).toContain("/v1/orders");

  write({ ".agentignore": "server.js\npage.js\npaths.js\n" });
  await memory.def("send");
  expect(traces()).not.toContain("/v1/orders");
});
