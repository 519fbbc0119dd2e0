import { table, type RouteRules } from "../../tracer/route-rules.js";
import { UNKNOWN_PART, optionOf } from "../../tracer/values.js";
import { addPages } from "../pages.js";

export const vueRouter: RouteRules = {
  paths: "trimmed",
  namesPages: true,
  functions: table(["vue-router", "vue-router.createRouter"], () => (call) => {
    call.later(() => addPages(call, vueRouter, optionOf(call.arg(0), "routes")));
    return call.router(vueRouter, "fragment");
  }),
  methods: table(["addRoute", "addRoutes"], () => (_, call) => {
    call.later(() => addPages(call, vueRouter, call.args.at(-1), call.args.length > 1 ? UNKNOWN_PART : ""));
    return undefined;
  }),
};
