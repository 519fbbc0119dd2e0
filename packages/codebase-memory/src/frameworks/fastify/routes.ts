import { folderOf, isWithin, joinPath } from "../../languages/paths.js";
import type { Call } from "../../tracer/call.js";
import { handlerOf } from "../../tracer/handlers.js";
import { VERBS, itself, table, type RouteRules } from "../../tracer/route-rules.js";
import type { Router } from "../../tracer/table.js";
import { emptyUnlessSet } from "../../tracer/texts.js";
import { UNKNOWN_PART, force, is, itemsOf, optionOf, textOf, unwrap } from "../../tracer/values.js";
import type { Known, Value } from "../../tracer/values.js";
import { verb } from "../express/verbs.js";

const isFunction = (value: Known) => is(value, "function");
const prefixIn = (options: Value, name = "prefix") => {
  const prefix = optionOf(options, name);
  return prefix === false ? "" : emptyUnlessSet(textOf(prefix));
};

function register(router: Router, call: Call, plugin: Value, options: Value): void {
  const known = force(is(force(plugin), "module") ? call.tracer.members.of(plugin, "default") : plugin);
  if (is(known, "outside") && /^(@fastify\/|fastify-)autoload(\.\w+)?$/.test(known.name))
    return autoload(router, call, options);
  // A plugin in this wrapper shares its parent's context, and Fastify ignores its prefix.
  const isShared = is(known, "outside") && known.name.startsWith("fastify-plugin");
  const body = unwrap(known, isFunction);
  if (body) call.invoke(body, isShared ? router : call.group(router, prefixIn(options)), options);
}

/** Each file of a folder is a plugin, under the names of the folders that it is in. */
function autoload(router: Router, call: Call, options: Value): void {
  const { modules, members, sources } = call.tracer;
  const written = textOf(optionOf(options, "dir")).replace(`${UNKNOWN_PART}/`, "");
  const root = joinPath(folderOf(call.place.path), written);
  const base = call.group(router, prefixIn(optionOf(options, "options")));
  const isIndex = (path: string) => /\/index\.\w+$/.test(path);
  const files = [...sources.entries].filter((path) => isWithin(path, root));

  for (const path of files) {
    const folder = folderOf(path);
    if (!isIndex(path) && files.some((other) => isIndex(other) && folderOf(other) === folder)) continue;
    const exports = modules.exportsOf(path);
    const own = force(members.of(exports, "autoPrefix"));
    const parameters = optionOf(options, "routeParams") === true ? "/:" : "/_";
    const prefix = typeof own === "string" ? own : folder.slice(root.length).replaceAll("/_", parameters);
    register(call.group(base, prefix), call, exports, false);
  }
}

const FASTIFY_TYPES = ["FastifyInstance", "FastifyPluginAsync", "FastifyPluginCallback"];

export const fastify: RouteRules = {
  paths: "trimmed",
  functions: table(["fastify", "fastify.fastify"], () => (call) => call.router(fastify, "root")),
  types: Object.fromEntries(FASTIFY_TYPES.map((name) => [`fastify.${name}`, "part"])),
  usualNames: /^(fastify|app|instance)$/,
  methods: {
    ...table([...VERBS, "all"], verb),
    ...table(["withTypeProvider", "addHook", "decorate", "setErrorHandler", "after"], () => itself),
    route(router, call) {
      const option = (name: string) => optionOf(call.arg(0), name);
      const paths = itemsOf(option("url") || option("path")).map(textOf);
      call.route(router, itemsOf(option("method")).map(textOf), paths, () => handlerOf(option("handler")));
      return router;
    },
    register(router, call) {
      call.later(() => register(router, call, call.arg(0), call.arg(1)));
      return router;
    },
  },
};
