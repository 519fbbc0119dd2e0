import type { FamilyDescriptor } from "../descriptor.js";
import { fixtures, mocksIn } from "./testing.js";

export const python: FamilyDescriptor = {
  id: "python",
  languages: [
    {
      name: "Python",
      grammar: "python",
      extensions: ["py", "pyi", "pyw"],
      interpreters: ["python", "pypy", "uv"],
      syntax: async () => (await import("./syntax.js")).pythonSyntax,
      sketch: () => import("./sketch.js"),
    },
    {
      name: "Jupyter",
      grammar: "python",
      extensions: ["ipynb"],
      syntax: async () => (await import("./notebook.js")).notebookSyntax,
      sketch: () => import("./sketch.js"),
    },
  ],
  semantics: async () => (await import("./semantics.js")).pythonSemantics,
  testRunner: async () => (await import("./test-runner.js")).findTestRun,
  testSettings: [
    { files: /(uv|poetry|pdm|Pipfile)\.lock/, kind: "lock" },
    { files: /conftest\.py|pyproject\.toml|setup\.(py|cfg)|(\.?pytest|tox)\.ini|Pipfile/ },
    { files: /[\w-]*requirements([\w.-]*|\/[\w.-]+)\.(txt|in)/ },
    { files: /settings(\w*|\/\w+)\.py|migrations\/\d\w+\.py/, beside: "manage.py" },
    { files: /urls\.py/, beside: "manage.py", kind: "routes" },
  ],
  packages: async () => (await import("./own-packages.js")).ownPackages,
  routing: {
    modules: "variables",
    library: {
      list: "identity",
      tuple: "identity",
      sprintf: "sprintf",
      "os.getenv": "setting",
      "os.environ.get": "setting",
    },
    environment: ["os.environ"],
    callsDecorators: true,
    sign: /@[\w.]+\.(route|get|post|put|patch|delete|websocket|api_route)\(|\.(add_url_rule|add_api_route|add_resource|include_router|register_blueprint)\(|\burlpatterns\b/,
  },
  conventions: {
    isConstructor: ({ name }) => name === "__init__" || name === "__new__",
    implicitMethods: /^__\w+__$/,
    describingMethods: /^__(str|repr|format)__$/,
    isCalledUnnamed: ({ name }) => /^__(?!init__|new__)\w+__$/.test(name),
    isShape: ({ signature }) => /\bProtocol\b/.test(signature),
    fieldRenames:
      /\b(?:db_column|(?:validation_|serialization_)?alias|data_key|field_name)\s*=\s*["']([\w.-]+)|\b(?:Column|mapped_column)\(\s*(?:[^()]*?\bname\s*=\s*)?["']([\w.-]+)/g,
    // Dataclasses, named tuples and their like declare their fields with annotations.
    positional: { field: /^\w+\s*:/, syntax: /\(\s*(?!\w+\s*=[^=]|\*\*|[)\s#])/y },
    assignedField: /^[([*]*\w+\.\w/,
    isPublicByDefault: true,
    runsClassBodies: true,
    mocksIn,
    fixtures,
    importSource: /\bfrom\s+\S+/g,
  },
  tools: {
    uv: /^uv\.lock$/,
    Poetry: /^poetry\.lock$/,
    pytest: /^(conftest\.py|pytest\.ini)$/,
    tox: /^tox\.ini$/,
  },
};
