import { folderOf, nearestTo } from "../../languages/paths.js";
import { annotationsOf, inheritedMethods } from "../../tracer/annotations.js";
import { httpMethodOf } from "../../tracer/builtins.js";
import type { Call } from "../../tracer/call.js";
import { handlerOf } from "../../tracer/handlers.js";
import { ANY, type RouteRules } from "../../tracer/route-rules.js";
import type { Place } from "../../tracer/table.js";
import { withDefaults } from "../../tracer/texts.js";
import type { Tracer } from "../../tracer/tracer.js";
import { itemsOf, textOf, type Class, type Closure, type Value } from "../../tracer/values.js";
import { operationsIn, type Operation } from "./openapi.js";
import { Properties } from "./properties.js";

const MAPPING = /^(Request|Http|Get|Post|Put|Patch|Delete)(Mapping|Exchange)$/;
const OF_ANY_METHOD = /^(RequestMapping|HttpExchange)$/;
/** A supertype of such a name that is not in the project may well declare mappings. */
const DECLARES_MAPPINGS = /(Api(Delegate)?|API|(?<!Error)Controller|Resource|Endpoints?|Operations)$/;
const NO_OPERATION = /^(toString|equals|hashCode|getRequest|getDelegate|getObjectMapper)$/;
const DELEGATE = /ApiDelegate$/;

interface Mapping {
  methods: string[];
  paths: string[];
  handler: Value;
  declaredAt: Place;
}

function pathsOf(call: Call | undefined): string[] {
  const given = call?.texts(undefined, "value", "path", "url") ?? [];
  const paths = [...given, ...(call?.args.flatMap((arg) => itemsOf(arg)).map(textOf) ?? [])];
  return paths.length > 0 ? paths : [""];
}

const isMapped = (tracer: Tracer, method: Closure) => annotationsOf(tracer, method, MAPPING).length > 0;

/** A controller takes the mappings of its interfaces and superclasses, but runs its own methods. */
function writtenMappings(tracer: Tracer, type: Class, own: Call | undefined): Mapping[] {
  return inheritedMethods(tracer, type, (method) => isMapped(tracer, method)).flatMap((method) => {
    const handler = type.methods.includes(method) ? method : tracer.members.inherited(type, method.code.name);
    return annotationsOf(tracer, method, MAPPING).map(({ name, call }) => {
      const listed = [call, own]
        .flatMap((each) => itemsOf(each?.option("method") ?? false))
        .map(httpMethodOf);
      const methods = OF_ANY_METHOD.test(name) ? listed : [name.replace(MAPPING, "$1")];
      return {
        methods: methods.length > 0 ? methods : [ANY],
        paths: pathsOf(call),
        handler,
        declaredAt: call.place,
      };
    });
  });
}

/** A delegate's controller is generated too, with the path of the file's server as its prefix. */
function generatedMappings(
  tracer: Tracer,
  type: Class,
  operations: readonly Operation[],
  isDelegate: boolean,
): Mapping[] {
  return inheritedMethods(tracer, type, (method) => !isMapped(tracer, method)).flatMap((handler) => {
    const named = operations.filter(({ name }) => name === handler.code.name);
    const folder = nearestTo(
      type.scope.path,
      named.map(({ declaredAt }) => folderOf(declaredAt.path)),
    );
    return named
      .filter(({ declaredAt }) => folderOf(declaredAt.path) === folder)
      .map(({ method, path, base, declaredAt }) => ({
        methods: [method],
        paths: [isDelegate ? base.replace(/\/$/, "") + path : path],
        handler,
        declaredAt,
      }));
  });
}

function addController(tracer: Tracer, type: Class, operations: () => readonly Operation[]): void {
  const { members, sources } = tracer;
  const { path } = type.scope;
  const [own] = members.lineage(type).flatMap((each) => annotationsOf(tracer, each, OF_ANY_METHOD));
  const missing = members
    .outsideBases(type)
    .map(({ name }) => name)
    .filter((name) => DECLARES_MAPPINGS.test(name));
  const isDelegate = missing.some((name) => DELEGATE.test(name));
  const generated = missing.length > 0 ? generatedMappings(tracer, type, operations(), isDelegate) : [];
  // A damaged or outdated file may lack only some of the operations.
  const isLost = (method: Closure) =>
    annotationsOf(tracer, method, /^Override$/).length > 0 &&
    !NO_OPERATION.test(method.code.name) &&
    !isMapped(tracer, method) &&
    !generated.some(({ handler }) => handler === method);
  const hasNoOtherBase =
    members.lineage(type).length === 1 && members.outsideBases(type).length === missing.length;
  if (missing.length > 0 && (generated.length === 0 || (hasNoOtherBase && type.methods.some(isLost))))
    tracer.unread.push({ name: type.code.name, path, line: type.code.line });

  const properties = new Properties(sources.project, path);
  const { contextPath } = properties;
  const mappings = [...writtenMappings(tracer, type, own?.call), ...generated];
  for (const base of pathsOf(own?.call)) {
    const start = tracer.at(path);
    const router = start.group(start.router(spring, "root", contextPath), properties.filled(base));
    for (const { methods, paths, handler, declaredAt } of mappings) {
      const filled = paths.map((each) => properties.filled(each));
      tracer
        .at(declaredAt.path, declaredAt.line)
        .route(router, methods, filled, () => handlerOf(handler), { contextPath: withDefaults(contextPath) });
    }
  }
}

export const spring: RouteRules = {
  paths: "slashed",
  discover(tracer) {
    let operations: Operation[] | undefined;
    for (const type of tracer.classes.slice()) {
      const isController =
        annotationsOf(tracer, type, /^(Rest)?Controller$/).length > 0 ||
        tracer.members.outsideBases(type).some(({ name }) => DELEGATE.test(name));
      if (isController)
        addController(tracer, type, () => (operations ??= operationsIn(tracer.sources.project)));
    }
  },
};
