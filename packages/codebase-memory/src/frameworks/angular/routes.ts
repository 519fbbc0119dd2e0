import type { Call } from "../../tracer/call.js";
import type { RouteRules } from "../../tracer/route-rules.js";
import { UNKNOWN_PART } from "../../tracer/texts.js";
import { addPages } from "../pages.js";

const under =
  (prefix: string) =>
  (call: Call): undefined => {
    call.later(() => addPages(call, angular, call.args[0], prefix));
  };

export const angular: RouteRules = {
  paths: "trimmed",
  functions: {
    "@angular/router.provideRouter": under(""),
    "@angular/router.RouterModule.forRoot": under(""),
    // The route that loads a module gives its routes their prefix.
    "@angular/router.RouterModule.forChild": under(UNKNOWN_PART),
  },
};
