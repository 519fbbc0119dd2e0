import { Call } from "../../tracer/call.js";
import type { Handler } from "../../tracer/handlers.js";
import { ANY, VERBS, capitalized, table, type RouteRules } from "../../tracer/route-rules.js";
import type { Router } from "../../tracer/table.js";
import { is, itemsOf, native, optionOf, textOf, type Known, type Value } from "../../tracer/values.js";
import { plural, singular } from "../inflection.js";

/** Makes a function of Rails' routing DSL, which acts on the scope that is open. */
function word(act: (group: Router, call: Call) => void): (call: Call) => Value {
  return (call) => {
    act(call.context.group ?? call.router(rails, "part"), call);
    return undefined;
  };
}

const noted = (group: Router, name: string) => textOf(group.fields.get(name) ?? "");
const namesIn = (call: Call) =>
  call.args.flatMap((arg) => itemsOf(arg)).filter((arg) => !is(arg, "function") && !is(arg, "object"));
const blockOf = (call: Call) => call.args.findLast((arg) => is(arg, "function"));
const slashed = (...parts: string[]) => parts.filter(Boolean).join("/");

const underscored = (...parts: string[]) =>
  parts.filter(Boolean).join("_").replace(/\W+/g, "_").replace(/^_|_$/g, "");

/** The name of a route's URL helper. Within `member` and `collection`, the route's own word comes first. */
function helperName(group: Router, own: string): { name: string } {
  const resource = noted(group, "resource name");
  return { name: resource ? underscored(own, resource) : underscored(noted(group, "as"), own) };
}

const INHERITED = ["controller", "shallow", "path_names"];

/** These options of a scope choose the actions of the resources directly in it, unless a resource has its own. */
const CHOICES = ["only", "except"];

/** Makes a scope within `parent`. It inherits the options of `outer`, and adds those of the call. */
function scope(parent: Router, call: Call, path: string, outer = parent): Router {
  const group = call.group(parent, path);
  for (const name of [...INHERITED, "base"]) group.fields.set(name, outer.fields.get(name));
  group.fields.set("module", slashed(noted(outer, "module"), call.text(undefined, "module")));
  group.fields.set("as", underscored(noted(outer, "as"), call.text(undefined, "as")));
  for (const name of INHERITED) if (call.option(name)) group.fields.set(name, call.option(name));
  return group;
}

function opening(group: Router, call: Call, inner: Router): void {
  // Shallow routes start again from the nearest scope that is outside all resources.
  if (!group.fields.get("base") || group.fields.get("base") === group) inner.fields.set("base", inner);
  if (call.option("shallow_path")) {
    const base = call.group(group, call.text(undefined, "shallow_path"));
    inner.fields.set("base", base);
  }
  const chooses = CHOICES.some((name) => call.option(name) !== false);
  for (const name of CHOICES) inner.fields.set(name, chooses ? call.option(name) : group.fields.get(name));
  call.within(inner, blockOf(call), receiverIn(inner));
}

/** The block of `with_options` may call the routing functions on its parameter. */
function receiverIn(group: Router): Value {
  const member = (name: string) =>
    native((call) => {
      const act = rails.functions?.[name];
      const { tracer, place, context } = call;
      return act && tracer.under({ ...context, group }, () => act(new Call(tracer, place, call)));
    });
  return { kind: "native", member };
}

function action(group: Router, controller: string, name: string): () => Handler {
  const path = controller.startsWith("/") ? controller.slice(1) : slashed(noted(group, "module"), controller);
  const type = path.split("/").map((part) => part.split("_").map(capitalized).join(""));
  return () => ({ label: `${path}#${name}`, wanted: `${type.join(".")}Controller.${name}`, isExact: true });
}

/** Within a resource, `member` and `collection` have paths of their own. */
function placed(group: Router, on: Known): Router {
  const place = typeof on === "string" ? group.fields.get(`on ${on}`) : undefined;
  return is(place, "router") ? place : group;
}

function matching(methodsOf: (call: Call) => string[], fixedPath?: string) {
  return word((outer, call) => {
    const group = placed(outer, call.option("on"));
    const name = fixedPath ?? call.text(0);
    const to = fixedPath === undefined ? call.option("to") : call.arg(0, "to");
    const methods = methodsOf(call).map((method) => (method === "all" ? ANY : method));
    const path = call.text(undefined, "path") || name;
    const helper = call.text(undefined, "as") || (fixedPath === undefined ? name : "root");
    const traits = /[:*(]/.test(helper) ? undefined : helperName(group, helper);
    if (to !== false && typeof to !== "string")
      return call.route(group, methods, [path], call.handler(1, "to"), traits);

    const [last = "", ...folders] = name.replace(/\(.*/, "").split("/").filter(Boolean).reverse();
    const [target = "", targetAction] = to === false ? [] : to.includes("#") ? to.split("#") : ["", to];
    const controller =
      target ||
      call.text(undefined, "controller") ||
      noted(group, "controller") ||
      folders.reverse().join("/");
    const handler = action(
      group,
      controller,
      targetAction ?? (call.text(undefined, "action") || last.replaceAll("-", "_")),
    );
    call.route(group, methods, [path], handler, traits);
  });
}

const ACTIONS = [
  { name: "index", methods: ["GET"], path: "", isMember: false },
  { name: "create", methods: ["POST"], path: "", isMember: false },
  { name: "new", methods: ["GET"], path: "new", isMember: false },
  { name: "edit", methods: ["GET"], path: "edit", isMember: true },
  { name: "show", methods: ["GET"], path: "", isMember: true },
  { name: "update", methods: ["PATCH", "PUT"], path: "", isMember: true },
  { name: "destroy", methods: ["DELETE"], path: "", isMember: true },
];

function actionsOf(group: Router, call: Call, isSingle: boolean) {
  const chooses = CHOICES.some((name) => call.option(name) !== false);
  const [only = false, except = false] = CHOICES.map((name) =>
    chooses ? call.option(name) : group.fields.get(name),
  );
  const has = (list: Value, name: string) => itemsOf(list).includes(name);
  const offered = ACTIONS.filter(({ name }) => !(isSingle && name === "index") && !has(except, name));
  if (only !== false) return offered.filter(({ name }) => has(only, name));

  // An application that is only an API has no forms.
  const settings = call.tracer.sources.project.read(
    call.place.path.replace(/config\/routes.*/, "config/application.rb"),
  );
  return /^[ \t]*config\.api_only\s*=\s*true/m.test(settings ?? "")
    ? offered.filter(({ path }) => path === "")
    : offered;
}

function addResource(group: Router, call: Call, name: string, isSingle: boolean): void {
  const path = call.option("path") === false ? name : call.text(undefined, "path");
  const key = call.text(undefined, "param") || "id";
  const base = group.fields.get("base");
  const isShallow = !isSingle && Boolean(call.option("shallow") || group.fields.get("shallow"));
  const home = isShallow && is(base, "router") ? base : group;
  const controller = call.text(undefined, "controller") || (isSingle ? plural(name) : name);

  const collection = scope(group, call, path);
  const member = scope(home, call, isSingle ? path : `${path}/:${key}`, group);
  const nested = scope(home, call, isSingle ? path : `${path}/:${singular(name)}_${key}`, group);
  const fresh = scope(group, call, `${path}/new`);
  for (const each of [collection, member, nested, fresh]) each.fields.set("controller", controller);
  const word = call.text(undefined, "as") || name;
  const one = underscored(noted(home, "as"), isSingle ? word : singular(word));
  const many = underscored(noted(group, "as"), word, !isSingle && singular(word) === word ? "index" : "");
  collection.fields.set("resource name", many);
  member.fields.set("resource name", one);
  nested.fields.set("as", one).set("on member", member).set("on collection", collection).set("on new", fresh);

  for (const each of actionsOf(group, call, isSingle)) {
    const renamed = optionOf(member.fields.get("path_names") ?? false, each.name);
    const end = renamed && each.path ? textOf(renamed) : each.path;
    call.route(
      each.isMember ? member : collection,
      each.methods,
      [end],
      action(member, controller, each.name),
      each.name === "new"
        ? { name: underscored("new", noted(group, "as"), isSingle ? word : singular(word)) }
        : helperName(each.isMember ? member : collection, each.path),
    );
  }
  call.within(nested, blockOf(call));
  useConcerns(nested, call, call.texts(undefined, "concerns"));
}

const concerns = (call: Call) =>
  call.tracer.table.shared("concerns", () => call.router(rails, "root")).fields;

function useConcerns(group: Router, call: Call, names: readonly string[]): void {
  for (const name of names) call.within(group, concerns(call).get(name));
}

/** The routes of the application, or of an engine that something may mount. */
function routesOf(call: Call, owner: Known): Router {
  const name = is(owner, "outside") ? owner.name : "";
  if (!name.endsWith("Engine")) return call.router(rails, "root");
  return call.tracer.table.shared(name, () => call.router(rails, "part"));
}

export const rails: RouteRules = {
  paths: "trimmed",
  takesFormat: true,
  functions: {
    "routes.draw"(call) {
      const owner = call.arg(0);
      const group = routesOf(call, owner);
      const engine = is(owner, "outside") && owner.name.endsWith(".Engine") ? owner.name.slice(0, -7) : "";
      group.fields.set("base", group).set("module", engine.replaceAll(".", "/").toLowerCase());
      call.within(group, blockOf(call));
      return undefined;
    },
    ...table(VERBS, (verb) => matching(() => [verb])),
    match: matching((call) => call.texts(undefined, "via")),
    root: matching(() => ["GET"], ""),
    ...table(["resources", "resource"], (kind) =>
      word((group, call) => {
        for (const name of namesIn(call)) addResource(group, call, textOf(name), kind === "resource");
      }),
    ),
    ...table(["member", "collection"], (on) =>
      word((group, call) => call.within(placed(group, on), blockOf(call))),
    ),
    namespace: word((group, call) => {
      const inner = scope(
        group,
        call,
        call.option("path") === false ? call.text(0) : call.text(undefined, "path"),
      );
      if (!call.option("as")) inner.fields.set("as", underscored(noted(group, "as"), call.text(0)));
      if (!call.option("module")) inner.fields.set("module", slashed(noted(group, "module"), call.text(0)));
      opening(group, call, inner);
    }),
    ...table(["scope", "with_options"], () =>
      word((group, call) => {
        const path = slashed(...namesIn(call).map(textOf), call.text(undefined, "path"));
        const inner = scope(group, call, path);
        if (!path)
          for (const on of ["on member", "on collection"]) inner.fields.set(on, group.fields.get(on));
        opening(group, call, inner);
      }),
    ),
    ...table(["controller", "shallow"], (name) =>
      word((group, call) => {
        const inner = scope(group, call, "");
        inner.fields.set(name, name === "shallow" || call.text(0));
        call.within(inner, blockOf(call));
      }),
    ),
    ...table(
      ["constraints", "defaults", "authenticate", "authenticated", "unauthenticated", "devise_scope"],
      () => word((group, call) => call.within(group, blockOf(call))),
    ),
    concern: word((_, call) => concerns(call).set(call.text(0), blockOf(call))),
    concerns: word((group, call) => useConcerns(group, call, namesIn(call).map(textOf))),
    mount: word((group, call) => {
      const engine = call.arg(0);
      if (is(engine, "outside") && engine.name.endsWith("Engine"))
        call.mount(group, routesOf(call, engine), call.text(undefined, "at", "to"));
    }),
    draw: word((group, call) => {
      const folder = call.place.path.replace(/(config\/routes).*/, "$1");
      call.within(group, call.tracer.modules.bodyOf(`${folder}/${call.text(0)}.rb`));
    }),
  },
};
