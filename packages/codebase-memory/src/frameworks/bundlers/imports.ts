// Bundlers, Babel and the frameworks that are built on them all write aliases in the same few ways.
import type { ImportRules } from "../../languages/import-rules.js";
import { aliasesIn, searchedFolders } from "../../languages/javascript/config/aliases.js";
import { readConfig } from "../../languages/javascript/config/config-file.js";
import { tableOf } from "../../languages/javascript/config/values.js";
import { words } from "../../languages/words.js";
import { unpluginImports } from "./unplugin.js";

const TOOLS = words(`
  app astro babel craco cypress electron electron.vite esbuild farm metro next quasar remix rolldown rollup rsbuild
  rspack tsdown tsup vite vitest vue webpack wxt`);
const FILES = [
  String.raw`(${[...TOOLS].join("|")})([.-][\w-]+)?\.(config|conf|workspace)(\.[\w-]+)?\.([cm]?[jt]s|json)`,
  String.raw`(webpack[./][\w.-]+|config-overrides|gatsby-node|\.storybook/main|\.vitepress/config)\.[cm]?[jt]s`,
  String.raw`\.babelrc(\.\w+)?|package\.json`,
];

export const imports: ImportRules = {
  files: new RegExp(`(^|/)(${FILES.join("|")})$`),
  read(path, project) {
    const config = readConfig(path, project);
    const tables = ["alias", "resolveAlias", "addWebpackAlias", "extraNodeModules", "_moduleAliases"];
    const aliases = tables
      .flatMap((name) => config.find(name))
      .flatMap(({ value, within }) =>
        // Rollup's plugin takes its table as `entries`.
        aliasesIn(tableOf(value).get("entries") ?? value, config).map((alias) => ({
          ...alias,
          isForTests: within.includes("test") || /(^|\/)(vitest|cypress|\.storybook)[./][^/]*$/.test(path),
        })),
      );
    const roots = config.text.includes("module-resolver") ? config.values("root") : [];
    const folders = searchedFolders([...config.values("modules", "resolve"), ...roots], config);
    // Vue CLI has this alias without saying so.
    const given = config.text.includes("@vue/cli-service")
      ? aliasesIn(new Map([["@", "./src"]]), config)
      : [];
    return {
      folder: config.folder,
      aliases: [...aliases, ...folders, ...given],
      autoImports: unpluginImports(config, project),
    };
  },
};
