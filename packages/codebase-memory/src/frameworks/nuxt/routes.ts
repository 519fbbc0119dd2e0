import type { RouteRules } from "../../tracer/route-rules.js";
import { addFilePages } from "../pages.js";
import { pageOf } from "./pages.js";

export const nuxt: RouteRules = {
  paths: "trimmed",
  discover: (tracer) => addFilePages(tracer, nuxt, pageOf),
};
