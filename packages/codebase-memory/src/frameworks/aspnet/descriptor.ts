import type { Framework } from "../descriptor.js";

export const aspnet: Framework = {
  name: "ASP.NET",
  family: "csharp",
  sign: /\[(Http(Get|Post|Put|Patch|Delete)|ApiController|Route\()|\bclass \w+Controller\b[^{]{0,300}:\s*\w*Controller|\.Map(Get|Post|Put|Patch|Delete|Methods|Group|\w*ControllerRoute)\(|\bWebApplication\.Create/,
  routes: async () => (await import("./routes.js")).aspnet,
  types: async () => (await import("./types.js")).types,
  hooks: [{ name: /^OnActionExecut(ing|ed|ionAsync)$/ }],
  entryPoints: [
    { name: /\bStartup\.Configure\w*$/ },
    { name: /\.Invoke(Async)?$/, signature: /\bHttpContext\b/ },
    { path: /\.(cshtml|razor)\.cs$/, signature: /\bclass\b/ },
    {
      signature:
        /\bclass \w+.*:.*\b(Migration|ModelSnapshot|IEntityTypeConfiguration|IDesignTimeDbContextFactory|ViewComponent|TagHelper)\b/,
    },
  ],
};
