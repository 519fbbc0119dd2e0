import type { ImportRules } from "../../languages/import-rules.js";
import { aliasesIn, virtualModules } from "../../languages/javascript/config/aliases.js";
import { readConfig } from "../../languages/javascript/config/config-file.js";

export const imports: ImportRules = {
  files: /(^|\/)svelte\.config\.[cm]?[jt]s$/,
  read(path, project) {
    const config = readConfig(path, project);
    const library = config.values("lib", "files").map((folder) => new Map([["$lib", folder]]));
    const aliases = [...library, ...config.values("alias")].flatMap((table) => aliasesIn(table, config));
    return {
      folder: config.folder,
      aliases: [...aliases, virtualModules(/^\$(app\/|env\/|service-worker$)/)],
    };
  },
};
