// Servers whose routes amk cannot read. Beside one of these, a list of routes must not look complete.
import type { Family } from "../languages/catalog.js";

export interface UnreadRouter {
  name: string;
  family: Family;
  /** Matches the line that sets it up. */
  sign: RegExp;
  /** It takes its routes from an OpenAPI file, or they are pages in a browser. */
  cause?: "openapi" | "pages";
}

const imported = (names: string) => new RegExp(String.raw`(?:\bfrom |\brequire\()["'](?:${names})["']`);

const FROM_OPENAPI: readonly UnreadRouter[] = [
  {
    name: "Connexion",
    family: "python",
    sign: /\.add_api\(\s*(?:specification\b|[^()\n]*\.(?:ya?ml|json)\b)|\bconnexion\.\w*App\(/,
  },
  {
    name: "oapi-codegen",
    family: "go",
    sign: /\b(?:HandlerFromMux\w*|NewStrictHandler|RegisterHandlersWith(?:BaseURL|Options))\(|\b(?:o?api|openapi|gen\w*)\.(?:RegisterHandlers|HandlerWithOptions)\(|^\/\/go:generate .*oapi-codegen.*server/m,
  },
  { name: "express-openapi", family: "javascript", sign: imported("express-openapi") },
  { name: "express-openapi-validator", family: "javascript", sign: /\boperationHandlers\s*:/ },
  { name: "openapi-backend", family: "javascript", sign: imported("openapi-backend") },
  { name: "fastify-openapi-glue", family: "javascript", sign: imported("fastify-openapi-glue") },
  {
    name: "Swagger's middleware",
    family: "javascript",
    sign: imported("swagger-tools|swagger-express-mw|oas3?-tools|@oas-tools/core|exegesis-express"),
  },
];

const OF_PAGES: readonly UnreadRouter[] = [
  { name: "Remix", family: "javascript", sign: imported("@remix-run/(?:react|dev)") },
  { name: "React Router's framework mode", family: "javascript", sign: imported("@react-router/dev/routes") },
  { name: "wouter", family: "javascript", sign: imported("wouter") },
  { name: "Solid Router", family: "javascript", sign: imported("@solidjs/router") },
  { name: "Expo Router", family: "javascript", sign: imported("expo-router") },
  {
    name: "Vue Router by files",
    family: "javascript",
    sign: imported("vue-router/auto(?:-routes)?|~pages|virtual:generated-pages"),
  },
];

export const UNREAD_ROUTERS: readonly UnreadRouter[] = [
  ...FROM_OPENAPI.map((router): UnreadRouter => ({ ...router, cause: "openapi" })),
  ...OF_PAGES.map((router): UnreadRouter => ({ ...router, cause: "pages" })),
  { name: "Koa", family: "javascript", sign: imported("@koa/router|koa-router") },
  { name: "hapi", family: "javascript", sign: /\bHapi\.[sS]erver\(/ },
  { name: "Elysia", family: "javascript", sign: /\bnew Elysia\(/ },
  { name: "aiohttp", family: "python", sign: /\bweb\.Application\(/ },
  { name: "Django Ninja", family: "python", sign: /\bNinjaAPI\(/ },
  { name: "Sanic", family: "python", sign: /\bSanic\(/ },
  { name: "Litestar", family: "python", sign: /\bLitestar\(/ },
  { name: "gorilla/mux", family: "go", sign: /\bmux\.NewRouter\(/ },
  { name: "JAX-RS", family: "jvm", sign: /^import (?:javax|jakarta)\.ws\.rs\.Path\b/m },
  { name: "Ktor", family: "jvm", sign: /^import io\.ktor\.server\.routing\b/m },
];
