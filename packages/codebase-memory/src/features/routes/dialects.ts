/** How the languages that share a way of finding names differ, as far as tracing routes goes. */
export interface Dialect {
  grammars: readonly string[];
  /**
   * What another file sees: `module.exports`; a module's variables; those of all the files of a package; or
   * definitions by their qualified names, with no import to follow.
   */
  modules: "exports" | "variables" | "package" | "names";
  constructorName?: string;
  /** Decorators are calls that take the definition, rather than notes for a framework to read. */
  callsDecorators?: boolean;
  /** A static function can be called as a method of its first argument. */
  hasExtensionMethods?: boolean;
  /** Text that may add routes to a router made elsewhere. It counts only if the project uses a framework. */
  sign?: RegExp;
}

export const DIALECTS = {
  javascript: {
    grammars: ["javascript", "typescript", "tsx"],
    modules: "exports",
    constructorName: "constructor",
    sign: /\.(get|post|put|patch|delete|all|route|use)(<.{0,200}>)?\(\s*["'`]\/|(app|[rR]outer|fastify)\.(get|post|put|patch|delete|route|use|register)\(/,
  },
  python: {
    grammars: ["python"],
    modules: "variables",
    constructorName: "__init__",
    callsDecorators: true,
    sign: /@[\w.]+\.(route|get|post|put|patch|delete|websocket|api_route)\(|\.(add_url_rule|add_api_route|add_resource|include_router|register_blueprint)\(|\burlpatterns\b/,
  },
  go: {
    grammars: ["go"],
    modules: "package",
    sign: /\.(GET|POST|PUT|PATCH|DELETE|Get|Post|Put|Patch|Delete|Group|Route|Mount)\("\//,
  },
  jvm: { grammars: ["java", "kotlin"], modules: "names" },
  csharp: { grammars: ["c_sharp"], modules: "names", hasExtensionMethods: true },
  rust: { grammars: ["rust"], modules: "names", sign: /\.(nest|merge|route)\(/ },
  php: { grammars: ["php"], modules: "names" },
  ruby: { grammars: ["ruby"], modules: "names" },
} satisfies Record<string, Dialect>;
