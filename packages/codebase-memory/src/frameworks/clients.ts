// The HTTP clients whose requests are linked to routes. Their rules are not loaded for a project that has no routes.
import type { Family } from "../languages/catalog.js";
import type { ClientRules } from "../tracer/requests/client-rules.js";

export interface Client {
  name: string;
  family: Family;
  /** Matches text that shows that a file may make a request through it. */
  sign: RegExp;
  /** Its sign counts only in a test file. */
  isForTests?: boolean;
  /** Outside tests, it has no page that a URL could be relative to, so a URL without a host has lost its start. */
  needsHost?: boolean;
  rules(): Promise<ClientRules>;
}

export const CLIENTS: readonly Client[] = [
  {
    name: "fetch",
    family: "javascript",
    // Any text that looks like a path may be on its way to a wrapper.
    sign: /[fF]etch\b|XMLHttpRequest|EventSource|WebSocket\(|sendBeacon|[(,:=?>]\s*["'`]\/[\w$]|`\$\{[^}`]*\}\/|\burl:|\b(?:[aA]pi|[cC]lient|[hH]ttp|[rR]equest)\w*(?:\(\))?\s*\.(?:get|post|put|patch|delete)[(<]/,
    rules: async () => (await import("./fetch/requests.js")).fetch,
  },
  {
    name: "axios",
    family: "javascript",
    sign: /["'](?:axios|redaxios|ky|got|ofetch|superagent|supertest|swr(?:\/\w+)?|@angular\/common\/http|@nestjs\/axios|openapi-fetch)["']|\$fetch|\$axios|use(?:Lazy)?Fetch|\$\.(?:ajax|get|post)|fetchBaseQuery|injectEndpoints/,
    rules: async () => (await import("./axios/requests.js")).axios,
  },
  {
    name: "requests",
    family: "python",
    sign: /\b(?:import|from) (?:requests|httpx|aiohttp)\b|\burlopen\(|\.(?:get|post|put|patch|delete)\((?<!@[\w.]{0,60}\()\s*f?["'](?:\{[^}]*\})?\/|[cC]lient\w*\.(?:get|post|put|patch|delete|head|options|open|request|generic)\(/,
    needsHost: true,
    rules: async () => (await import("./requests/requests.js")).requests,
  },
  {
    name: "net/http",
    family: "go",
    sign: /\bNewRequest\w*\(|\.(?:Get|Head)\([^),]*["`]\/[^),]*\)|[cC]lient(?:\(\))?\.(?:Get|Post|PostForm|Head)\(|\bhttp\.(?:Get|Post|PostForm|Head)\(/,
    needsHost: true,
    rules: async () => (await import("./net-http/requests.js")).netHttp,
  },
  {
    name: "Spring",
    family: "jvm",
    sign: /[mM]ockMvc|TestRestTemplate|(?:Web|Rest)TestClient|[rR]est[aA]ssured/,
    isForTests: true,
    rules: async () => (await import("./spring/requests.js")).spring,
  },
  {
    name: "Rails",
    family: "ruby",
    sign: /\b(?:get|post|put|patch|delete|head|visit)[ (]+(?:["']\/|[\w.]+_(?:path|url)\b)/,
    isForTests: true,
    rules: async () => (await import("./rails/requests.js")).rails,
  },
  {
    name: "Laravel",
    family: "php",
    sign: /\b(?:(?:get|post|put|patch|delete)(?:Json)?\(|(?:json|call)\(["']\w+["'],)\s*["'][\w-]*\//,
    isForTests: true,
    rules: async () => (await import("./laravel/requests.js")).laravel,
  },
  {
    name: "ASP.NET",
    family: "csharp",
    sign: /[cC]lient\w*(?:\(\))?\s*\.(?:Get|Post|Put|Patch|Delete)\w*Async\b/,
    isForTests: true,
    rules: async () => (await import("./aspnet/requests.js")).aspnet,
  },
];
