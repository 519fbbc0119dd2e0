import { Call } from "../../tracer/call.js";
import { table, type RouteRules, type Method } from "../../tracer/route-rules.js";
import type { Known } from "../../tracer/values.js";
import { addView, routeDecorator, verbDecorators } from "../flask/views.js";

function adding(methodsOf: (call: Call) => Known): Method {
  return (router, call) => {
    addView(
      router,
      call,
      [call.text(0, "path")],
      call.arg(1, "endpoint", "route"),
      methodsOf(call),
      call.labels[1],
      call.text(undefined, "name"),
    );
    return undefined;
  };
}

const WEBSOCKET = "WS";

export const fastapi: RouteRules = {
  paths: "slashed",
  isOrdered: true,
  functions: {
    ...table(
      ["fastapi.FastAPI", "fastapi.applications.FastAPI"],
      () => (call) => call.router(fastapi, "root"),
    ),
    ...table(
      ["fastapi.APIRouter", "fastapi.routing.APIRouter"],
      () => (call) => call.router(fastapi, "part", call.text(undefined, "prefix")),
    ),
  },
  types: { "fastapi.FastAPI": "root", "fastapi.APIRouter": "part" },
  usualNames: /^(app|router)$/,
  properties: ["router"],
  methods: {
    ...verbDecorators("api_route"),
    ...table(["api_route", "route"], () => routeDecorator((call) => call.option("methods"))),
    ...table(["websocket", "websocket_route"], () => routeDecorator(() => WEBSOCKET)),
    ...table(["add_api_route", "add_route"], () => adding((call) => call.arg(2, "methods"))),
    ...table(["add_api_websocket_route", "add_websocket_route"], () => adding(() => WEBSOCKET)),
    include_router(router, call) {
      call.include(router, () => call.arg(0, "router"), call.text(undefined, "prefix"));
      return undefined;
    },
    mount(router, call) {
      call.include(router, () => call.arg(1, "app"), call.text(0, "path"));
      return undefined;
    },
  },
};
