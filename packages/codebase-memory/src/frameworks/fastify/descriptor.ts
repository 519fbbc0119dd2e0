import type { Framework } from "../descriptor.js";

export const fastify: Framework = {
  name: "Fastify",
  family: "javascript",
  sign: /["']fastify(-plugin)?["']|["']@fastify\/autoload["']/,
  routes: async () => (await import("./routes.js")).fastify,
  entryPoints: [
    {
      dependency: /^(@fastify\/autoload|fastify-cli)$/,
      name: /^(default|auto(Prefix|Config|load)|prefixOverride|options)$/,
      isExported: true,
    },
  ],
};
