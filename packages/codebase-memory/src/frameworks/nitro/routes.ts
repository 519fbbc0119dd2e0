import { handlerOf } from "../../tracer/handlers.js";
import { ANY, type RouteRules } from "../../tracer/route-rules.js";
import { routeOf } from "./files.js";

export const nitro: RouteRules = {
  paths: "trimmed",

  discover(tracer) {
    for (const file of tracer.sources.entries) {
      const route = routeOf(file, tracer.sources.project);
      const exports = route && tracer.members.fieldsOf(tracer.modules.exported(file));
      if (!route || !exports?.has("default")) continue;
      const handler = handlerOf(exports.get("default"));
      const call = tracer.at(file, handler.definition?.path === file ? handler.definition.line : 1);
      call.route(call.router(nitro, "root"), [route.method ?? ANY], [route.path], () => handler);
    }
  },
};
