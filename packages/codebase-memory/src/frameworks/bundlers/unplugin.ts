import type { Project } from "../../languages/description.js";
import type { AutoImports } from "../../languages/import-rules.js";
import { componentsIn, scriptsAt } from "../../languages/javascript/config/auto-imports.js";
import type { ConfigFile } from "../../languages/javascript/config/config-file.js";
import { stringsOf, tableOf } from "../../languages/javascript/config/values.js";

/** What `unplugin-auto-import` and `unplugin-vue-components` import for a project. */
export function unpluginImports(config: ConfigFile, project: Project): AutoImports[] {
  const foldersOf = (plugin: string, byDefault: string[]) => {
    const name = new RegExp(String.raw`\b(\w{1,40})(?: from | = require\()["']unplugin-${plugin}/`).exec(
      config.text,
    )?.[1];
    return (name ? config.values(name) : [])
      .filter((options) => options instanceof Map)
      .flatMap((options) => stringsOf(tableOf(options).get("dirs") ?? byDefault))
      .flatMap((folder) => config.pathOf(folder) ?? []);
  };
  if (!config.text.includes("unplugin-")) return [];

  const { files, names } = scriptsAt(foldersOf("auto-import", []), project);
  const namesFolders = /\bdirectoryAsNamespace:\s*true/.test(config.text);
  const components = foldersOf("vue-components", ["src/components"]).flatMap((folder) =>
    componentsIn({ folder, namesFolders }, project),
  );
  return files.length + components.length > 0
    ? [{ folder: config.folder, files, names: [...names, ...components] }]
    : [];
}
