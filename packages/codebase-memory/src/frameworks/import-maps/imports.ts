import type { ImportRules } from "../../languages/import-rules.js";
import { aliasesIn } from "../../languages/javascript/config/aliases.js";
import { ConfigFile } from "../../languages/javascript/config/config-file.js";
import { tableOf } from "../../languages/javascript/config/values.js";
import { folderOf } from "../../languages/paths.js";

/** Deno's configuration, an import map in a file of its own, and one in a page. */
export const imports: ImportRules = {
  files: /(^|\/)(deno\.jsonc?|import[_-]?map\.json|index\.html)$/,
  read(path, project) {
    const text = project.read(path) ?? "";
    const map = path.endsWith(".html")
      ? (/\btype=["']?importmap\b[^<>]*>([^<]*)/.exec(text)?.[1] ?? "")
      : text;
    const config = new ConfigFile(path, map, folderOf(path));
    // The longest key that matches wins.
    const entries = config.values("imports").flatMap((each) => [...tableOf(each)]);
    const aliases = aliasesIn(new Map(entries.sort(([a], [b]) => b.length - a.length)), config);
    return { folder: config.folder, aliases };
  },
};
