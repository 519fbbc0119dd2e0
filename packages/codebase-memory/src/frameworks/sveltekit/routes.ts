import { ANY, type RouteRules } from "../../tracer/route-rules.js";
import { VERB_EXPORTS, exportedHandlers } from "../exported-handlers.js";
import { addFilePages } from "../pages.js";
import { endpointOf, pageOf } from "./endpoints.js";

export const sveltekit: RouteRules = {
  paths: "trimmed",

  discover(tracer) {
    addFilePages(tracer, sveltekit, pageOf);
    for (const file of tracer.sources.entries) {
      const path = endpointOf(file, tracer.sources.project);
      if (path === undefined) continue;
      for (const { name, handler, line } of exportedHandlers(tracer, file, [...VERB_EXPORTS, "fallback"])) {
        const call = tracer.at(file, line);
        call.route(call.router(sveltekit, "root"), [name === "fallback" ? ANY : name], [path], () => handler);
      }
    }
  },
};
