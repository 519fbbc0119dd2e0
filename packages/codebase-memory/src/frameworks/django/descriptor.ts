import type { Framework } from "../descriptor.js";

const inherited = (names: string) => new RegExp(String.raw`\b(self|super\([^()]*\))\.(${names})\(`);

export const django: Framework = {
  name: "Django",
  family: "python",
  sign: /\burlpatterns\b|^ROOT_URLCONF\b|\bfrom django\.(conf\.)?urls import [^\n]*\b(re_path|path|url)\b|\b(Default|Simple)Router\(/m,
  routes: async () => (await import("./routes.js")).django,
  types: async () => (await import("./types.js")).types,
  hooks: [
    {
      name: /^(get_)?queryset$|^filter(_queryset|_backends|set_\w+)$|^(search_fields|ordering(_fields)?)$/,
      through: inherited("list|retrieve|(partial_)?update|destroy|get_object|(get|filter)_queryset"),
      methods: /^(?!POST)/,
    },
    {
      name: /^(get_object|lookup_field|lookup_url_kwarg|check_object_permissions)$/,
      through: inherited("retrieve|(partial_)?update|destroy|get_object"),
      methods: /^(?!POST)/,
    },
    {
      name: /^(serializer_class|get_serializer(_class|_context)?)$/,
      through: inherited("list|retrieve|create|(partial_)?update|get_serializer\\w*"),
    },
    {
      name: /^(pagination_class|paginate_queryset|get_paginated_response)$/,
      through: inherited("list|paginate_queryset|get_paginated_response"),
      methods: /GET/,
    },
    {
      name: /^(get_(context_data|form\w*|initial|success_url|template_names)|form_(in)?valid|form_class|template_name|test_func)$/,
      through: inherited("get|post"),
    },
    { name: /^(get|post|put|patch|delete|list|create|retrieve|partial_update|destroy)$/, through: "none" },
    { name: /^perform_create$/, through: inherited("create"), methods: /POST/ },
    { name: /^(perform_)?update$/, through: inherited("(partial_)?update"), methods: /PUT|PATCH/ },
    { name: /^perform_destroy$/, through: inherited("destroy"), methods: /DELETE/ },
    {
      name: /^(permission|authentication|throttle|parser|renderer)_classes$|^get_(permissions|authenticators|throttles|parsers|renderers)$|^(dispatch|initial|check_permissions|finalize_response|handle_exception)$/,
    },
  ],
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
