import type { Framework } from "../descriptor.js";

export const astro: Framework = {
  name: "Astro",
  family: "javascript",
  entryPoints: [
    {
      dependency: /^astro$/,
      path: /(^|\/)src\/pages\//,
      name: /^(default|getStaticPaths|prerender|partial|GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|ALL)$/,
    },
    {
      dependency: /^astro$/,
      path: /(^|\/)src\/((middleware|actions)(\/index)?|content[./]config)\.\w+$/,
      name: /^(onRequest|server|collections)$/,
    },
  ],
};
