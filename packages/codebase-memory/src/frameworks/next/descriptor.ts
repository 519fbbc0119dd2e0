import type { Framework } from "../descriptor.js";
import { placeOf } from "./pages.js";

export const next: Framework = {
  name: "Next.js",
  family: "javascript",
  owns: (path, project) => placeOf(path, project) !== undefined,
  routes: async () => (await import("./routes.js")).next,
  types: async () => (await import("./types.js")).types,
  entryPoints: [
    {
      dependency: /^next$/,
      path: /(^|\/)app\/(.*\/)?(page|layout|route|default|template|loading|error|global-error|(global-)?not-found|sitemap|robots|manifest|(apple-)?icon\d*|(opengraph|twitter)-image\d*)\.[jt]sx?$/,
      name: /^(default|generate(Metadata|Viewport|StaticParams|Sitemaps|ImageMetadata)|metadata|viewport|dynamic(Params)?|revalidate|fetchCache|runtime|preferredRegion|maxDuration|(experimental|unstable)_\w+|alt|size|contentType|GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)$/,
    },
    {
      dependency: /^next$/,
      path: /(^|\/)pages\//,
      name: /^(default|get(Static(Props|Paths)|ServerSideProps)|config|runtime|reportWebVitals|\w+\.get(InitialProps|Layout))$/,
    },
    {
      dependency: /^next$/,
      path: /(^|\/)(middleware|proxy|instrumentation(-client)?|mdx-components)\.[jt]sx?$/,
      name: /^(default|middleware|proxy|config|register|onRequestError|onRouterTransitionStart|useMDXComponents)$/,
    },
  ],
};
