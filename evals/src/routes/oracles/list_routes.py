"""Usage: list_routes.py FRAMEWORK PACKAGE CODE OUTPUT

Runs CODE, and writes the framework's own table of routes as JSON. What the framework or another package adds by
itself, such as /static, /docs or a HEAD for each GET, is left out.
"""

import json
import os
import re
import sys

framework, package, code, output = sys.argv[1:]
del sys.argv[1:]


def flask_routes(app):
    for rule in app.url_map.iter_rules():
        blueprint = app.blueprints.get(rule.endpoint.rpartition(".")[0])
        is_foreign = blueprint and not blueprint.import_name.startswith(package)
        if is_foreign or rule.endpoint.split(".")[-1] == "static":
            continue
        automatic = {"HEAD"} if "GET" in rule.methods else set()
        if getattr(rule, "provide_automatic_options", False):
            automatic.add("OPTIONS")
        for method in rule.methods - automatic:
            yield method, rule.rule


def fastapi_routes(app, prefix=""):
    from fastapi import routing

    flatten = getattr(routing, "iter_route_contexts", iter)
    for route in flatten(app.routes):
        endpoint = getattr(route, "endpoint", None)
        if endpoint is None:
            if hasattr(getattr(route, "app", None), "routes"):
                yield from fastapi_routes(route.app, prefix + route.path)
        elif endpoint.__module__.startswith(package):
            for method in getattr(route, "methods", None) or ["WS"]:
                yield method, prefix + route.path


def django_routes(resolver, prefix="/"):
    for entry in resolver.url_patterns:
        path = prefix + re.sub(r"^\^|(\$|\\Z)$", "", str(entry.pattern))
        if hasattr(entry, "url_patterns"):
            if getattr(entry.urlconf_module, "__name__", package).startswith(package):
                yield from django_routes(entry, path)
        else:
            # Only a view set's methods are in the table.
            for method in getattr(entry.callback, "actions", None) or ["ANY"]:
                yield method.upper(), path


if framework == "Django":
    import django
    from django.urls import get_resolver

    os.environ["DJANGO_SETTINGS_MODULE"] = "settings"
    django.setup()
    routes = django_routes(get_resolver())
else:
    names = {}
    exec(code, names)
    routes_of = flask_routes if framework == "Flask" else fastapi_routes
    routes = (route for app in names["apps"] for route in routes_of(app))

with open(output, "w") as file:
    json.dump([{"method": method, "route": route} for method, route in routes], file)
# An application may have started threads that never end.
os._exit(0)
