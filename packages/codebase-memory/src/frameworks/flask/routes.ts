import { Call, isRouter } from "../../tracer/call.js";
import { table, type RouteRules, type Method } from "../../tracer/route-rules.js";
import type { Router } from "../../tracer/table.js";
import { textOf } from "../../tracer/values.js";
import { addView, routeDecorator, verbDecorators } from "./views.js";

/** The `Api` of Flask-RESTful and Flask-RESTX, which takes its application now or in `init_app`. */
function api(call: Call): Router {
  const router = call.router(flask, "part", call.text(undefined, "prefix"));
  const owner = call.arg(0, "app");
  if (isRouter(owner)) call.mount(owner, router, "");
  return router;
}

function blueprint(call: Call): Router {
  const router = call.router(flask, "part", call.text(5, "url_prefix"));
  router.namePrefix = `${call.text(0, "name")}.`;
  return router;
}

function namespace(call: Call): Router {
  const path = call.option("path");
  return call.router(flask, "part", path === false ? `/${call.text(0, "name")}` : textOf(path));
}

/** A prefix given when a blueprint is registered replaces its own. */
function registering(name: string, position?: number): Method {
  return (router, call) => {
    const prefix = call.arg(position, name);
    const renamed = call.text(undefined, "name");
    const options = { replacesPrefix: prefix !== false, namePrefix: renamed ? `${renamed}.` : undefined };
    call.later(() =>
      call.mount(router, call.arg(0, "blueprint"), prefix === false ? "" : textOf(prefix), options),
    );
    return undefined;
  };
}

export const flask: RouteRules = {
  paths: "slashed",
  functions: {
    ...table(["flask.Flask", "flask.app.Flask"], () => (call) => call.router(flask, "root")),
    ...table(["flask.Blueprint", "flask.blueprints.Blueprint", "flask_smorest.Blueprint"], () => blueprint),
    ...table(["flask_restful.Api", "flask_restx.Api", "flask_smorest.Api"], () => api),
    "flask_restx.Namespace": namespace,
  },
  types: { "flask.Flask": "root", "flask.Blueprint": "part" },
  usualNames: /^(app|bp|blueprint)$/,
  methods: {
    ...verbDecorators("route"),
    route: routeDecorator((call) => call.option("methods")),
    register_blueprint: registering("url_prefix"),
    add_namespace: registering("path", 1),
    add_url_rule(router, call) {
      const view = call.arg(2, "view_func");
      if (view !== false)
        addView(
          router,
          call,
          [call.text(0, "rule")],
          view,
          call.option("methods"),
          call.labels[2],
          call.text(1, "endpoint"),
        );
      return undefined;
    },
    add_resource(router, call) {
      addView(
        router,
        call,
        call.args.slice(1).map(textOf),
        call.arg(0),
        call.option("methods"),
        call.labels[0],
      );
      return undefined;
    },
    namespace(router, call) {
      const child = namespace(call);
      call.mount(router, child, "");
      return child;
    },
    init_app(router, call) {
      const owner = call.arg(0, "app");
      if (isRouter(owner)) call.mount(owner, router, "");
      return undefined;
    },
  },
};
