// Usage: node list-routes.cjs FOLDER CODE OUTPUT
// Runs CODE, and writes the routes of the Express applications that FOLDER's code made, as JSON.
const { writeFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const net = require("node:net");
const { runInThisContext } = require("node:vm");

/**
 * A router, or an application of Express 4 or 5.
 * @typedef {{ stack?: { route?: Route }[], _router?: Router, router?: Router, set?: Function }} Router
 * @typedef {{ path: string | string[], methods: object }} Route
 */

const [folder = "", code = "", output = ""] = process.argv.splice(2);
const requireThere = createRequire(`${folder}/`);
const express = requireThere("express");
net.Server.prototype.listen = function () {
  return this;
};

/** @type {Router[]} */
const applications = [];
const { init } = express.application;
express.application.init = function () {
  if (new Error().stack?.includes(folder)) applications.push(this);
  return init.call(this);
};

/**
 * Express keeps a mount's path only as a matcher, so mounts are noted as they are made.
 * @type {{ parent: Router | undefined, child: Router, prefixes: unknown[] }[]}
 */
const mounts = [];
const routerPrototype = express.Router.prototype.use ? express.Router.prototype : express.Router;
for (const owner of [express.application, routerPrototype]) {
  const { use } = owner;
  owner.use = function (/** @type {Router[]} */ ...args) {
    const first = [args[0]].flat();
    const result = use.apply(this, args);
    // An application hands a plain router on to its own, which notes it.
    for (const child of args.flat().filter((each) => (owner === routerPrototype ? each?.stack : each?.set)))
      mounts.push({ parent: routerOf(this), child, prefixes: typeof first[0] === "function" ? [""] : first });
    return result;
  };
}

/** @param {Router} value */
function routerOf(value) {
  if (value.stack) return value;
  return "lazyrouter" in value ? value._router : value.router;
}

/**
 * @param {Router | undefined} router
 * @returns {{ method: string, route: string }[]}
 */
function routesOf(router, prefix = "") {
  const own = (router?.stack ?? []).flatMap(({ route }) =>
    [route?.path ?? []].flat().flatMap((path) =>
      Object.keys(route?.methods ?? {}).map((method) => ({
        method: method === "_all" ? "ANY" : method.toUpperCase(),
        route: `${prefix}/${path}`.replace(/\/+/g, "/").replace(/(.)\/$/, "$1"),
      })),
    ),
  );
  const mounted = mounts
    .filter(({ parent }) => parent === router)
    .flatMap(({ child, prefixes }) =>
      prefixes.flatMap((each) => routesOf(routerOf(child), `${prefix}/${String(each)}`)),
    );
  return [...own, ...mounted];
}

runInThisContext(`(require) => { ${code} }`)(requireThere);
const roots = applications.filter((application) => !mounts.some(({ child }) => child === application));
writeFileSync(output, JSON.stringify(roots.flatMap((application) => routesOf(routerOf(application)))));
process.exit(0);
