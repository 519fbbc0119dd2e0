import type { Framework } from "../descriptor.js";

export const django: Framework = {
  name: "Django",
  family: "python",
  sign: /\burlpatterns\b|^ROOT_URLCONF\b|\bfrom django\.(conf\.)?urls import [^\n]*\b(re_path|path|url)\b|\b(Default|Simple)Router\(/m,
  routes: async () => (await import("./routes.js")).django,
  types: async () => (await import("./types.js")).types,
  entryPoints: [
    { path: /(^|\/)management\/commands\//, name: /^Command$/ },
    { path: /(^|\/)migrations\//, name: /^Migration$/ },
    { path: /(^|\/)apps\.py$/, signature: /AppConfig\b/ },
    { path: /(^|\/)settings([^/]*|\/[^/]+)\.py$/, name: /^[A-Z\d_]+$/, dependency: /^django$/i },
    // A project need not have a manifest.
    { name: /^[A-Z\d_]+$/, text: /^INSTALLED_APPS\b/m },
    { name: /^(urlpatterns|app_name|handler[45]0\d)$/, text: /^from django\b/m },
    { path: /(^|\/)[aw]sgi\.py$/, name: /^application$/ },
    {
      name: /^(urlpatterns|app_name|handler[45]0\d|default_app_config)$|\.process_(view|exception|template_response|request|response)$/,
      dependency: /^django$/i,
    },
    // A model has a table, and relations name it in many ways.
    { signature: /^class \w+\(.*\bmodels\.Model\b/ },
  ],
};
