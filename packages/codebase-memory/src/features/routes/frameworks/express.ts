// Express, and the two frameworks that took their routers' shape from it.
import { folderOf, isWithin, joinPath } from "../../../languages/paths.js";
import { DIALECTS } from "../dialects.js";
import { isRouter, type Call } from "../trace/call.js";
import { definitionBehind, handlerOf } from "../trace/handlers.js";
import type { Router } from "../trace/table.js";
import {
  UNKNOWN_PART,
  force,
  is,
  itemsOf,
  listOf,
  native,
  optionOf,
  textOf,
  unwrap,
} from "../trace/values.js";
import type { Known, Value } from "../trace/values.js";
import { ANY, VERBS, itself, table, type Framework, type Method } from "./framework.js";

const methodNamed = (verb: string) => (verb === "all" ? ANY : verb);

const isErrorHandler = (value: Known) => is(value, "function") && value.code.parameters.length === 4;

/** The last argument, or the last of a list there. Those before it are middleware. */
function lastHandler(call: Call) {
  return () => {
    const position = isErrorHandler(call.arg(-1)) ? -2 : -1;
    const last = call.arg(position);
    if (is(last, "list")) return handlerOf(itemsOf(last).at(-1));
    return handlerOf(
      is(last, "thing") && !last.type ? optionOf(last, "handler") : last,
      call.labels.at(position),
    );
  };
}

/** `router.get(path, ...handlers)`. With one argument, it reads a setting. */
function verb(name: string): Method {
  return (router, call) => {
    if (call.args.length < 2) return undefined;
    const paths = call.texts(0);
    if (router.isGuessed) {
      const isPath = paths.every((path) => /^(\{\?\})?[/*]/.test(path));
      if (!isPath || !definitionBehind(itemsOf(call.arg(-1)).at(-1))) return undefined;
    }
    call.route(router, [methodNamed(name)], paths, lastHandler(call));
    return router;
  };
}

/** `router.route(path).get(handler).post(handler)` */
const chainedRoute: Method = (router, declaration) => {
  const chain: Value = {
    kind: "native",
    member: (name) =>
      native((call) => {
        const isVerb = [...VERBS, "all"].includes(name);
        if (isVerb) call.route(router, [methodNamed(name)], declaration.texts(0), lastHandler(call));
        return chain;
      }),
  };
  return chain;
};

/** `use` takes a prefix or a middleware first, and an untraced value could be either. */
function prefixesOfUse(call: Call): string[] {
  const first = call.arg(0);
  if (itemsOf(first).some((item) => typeof item === "string")) return call.texts(0);
  if (first !== undefined && !is(first, "outside")) return [""];
  const words = [call.labels[0], ...(first?.origin?.args.map(textOf) ?? [])].join(" ");
  const isMiddleware = first?.origin !== undefined && !/path|prefix|base|root|url/i.test(words);
  return [isMiddleware || unwrap(first, isRouter) ? "" : UNKNOWN_PART];
}

export const express: Framework = {
  name: "Express",
  dialect: DIALECTS.javascript,
  sign: /["']express(-promise-router)?["']/,
  paths: "trimmed",
  functions: {
    express: (call) => call.router(express, "root"),
    ...table(["express.Router", "express-promise-router"], () => (call) => call.router(express, "part")),
  },
  types: {
    "express.Express": "root",
    "express.Application": "root",
    "express.Router": "part",
    "express.IRouter": "part",
  },
  usualNames: /^_?(app|router)$|[a-z](App|Router)$/,
  methods: {
    ...table([...VERBS, "all"], verb),
    ...table(["set", "enable", "disable", "engine", "param"], () => itself),
    route: chainedRoute,
    use(router, call) {
      call.later(() => {
        const children = call.args.flatMap((arg) => itemsOf(arg)).filter((item) => unwrap(item, isRouter));
        for (const prefix of children.length > 0 ? prefixesOfUse(call) : [])
          for (const child of children) call.mount(router, child, prefix);
      });
      return router;
    },
  },
};

const isFunction = (value: Known) => is(value, "function");
const prefixIn = (options: Value, name = "prefix") => {
  const prefix = optionOf(options, name);
  return prefix === false ? "" : textOf(prefix);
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

export const fastify: Framework = {
  name: "Fastify",
  dialect: DIALECTS.javascript,
  sign: /["']fastify(-plugin)?["']|["']@fastify\/autoload["']/,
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

/** A call such as `validator("json")` makes a middleware, and an untraced constant is a path. */
function isHonoPath(call: Call): boolean {
  const first = call.arg(0);
  const isMiddleware = is(first, "outside") && first.origin && !/path|url|route/i.test(call.labels[0] ?? "");
  return !isMiddleware && !definitionBehind(first);
}

/** Without a path, a Hono route takes that of the one before it. */
function honoVerb(name: string): Method {
  return (router, call) => {
    if (call.args.length > 1 && isHonoPath(call)) router.fields.set("(path)", call.arg(0));
    call.route(router, [methodNamed(name)], [textOf(router.fields.get("(path)") ?? "/")], lastHandler(call));
    return router;
  };
}

const HONOS = ["hono.Hono", "hono/tiny.Hono", "hono/quick.Hono", "@hono/zod-openapi.OpenAPIHono"];

const FACTORY = "hono/factory.createFactory()";

export const hono: Framework = {
  name: "Hono",
  dialect: DIALECTS.javascript,
  sign: /["'](hono(\/tiny|\/quick|\/factory)?|@hono\/zod-openapi)["']/,
  paths: "trimmed",
  functions: {
    ...table([...HONOS, `${FACTORY}.createApp`], () => (call) => call.router(hono, "either")),
    [`${FACTORY}.createHandlers`]: (call) => listOf([...call.args]),
    "@hono/zod-openapi.createRoute": (call) => call.arg(0),
  },
  types: table(HONOS, () => "part"),
  methods: {
    ...table([...VERBS, "all"], honoVerb),
    ...table(["onError", "notFound"], () => itself),
    use(router, call) {
      router.fields.set("(path)", typeof call.arg(0) === "string" ? call.arg(0) : "*");
      return router;
    },
    on(router, call) {
      call.route(router, call.texts(0), call.texts(1), lastHandler(call));
      return router;
    },
    openapi(router, call) {
      const option = (name: string) => [textOf(optionOf(call.arg(0), name))];
      call.route(router, option("method"), option("path"), call.handler(1));
      return router;
    },
    route(router, call) {
      call.include(router, () => call.arg(1), call.text(0));
      return router;
    },
    basePath(router, call) {
      const based = call.router(hono, router.role, joinPath(router.prefix, call.text(0)));
      based.mounts.push(...router.mounts);
      return based;
    },
  },
};
