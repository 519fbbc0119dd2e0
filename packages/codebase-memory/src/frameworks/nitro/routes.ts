import { ANY, type RouteRules } from "../../tracer/route-rules.js";
import { exportedHandlers } from "../exported-handlers.js";
import { routeOf } from "./files.js";

export const nitro: RouteRules = {
  paths: "trimmed",

  discover(tracer) {
    for (const file of tracer.sources.entries) {
      const route = routeOf(file, tracer.sources.project);
      if (!route) continue;
      for (const { handler, line } of exportedHandlers(tracer, file, ["default"])) {
        const call = tracer.at(file, line);
        call.route(call.router(nitro, "root"), [route.method ?? ANY], [route.path], () => handler);
      }
    }
  },
};
