import type { ImportRules } from "../../languages/import-rules.js";
import { aliasesIn } from "../../languages/javascript/config/aliases.js";
import { ConfigFile } from "../../languages/javascript/config/config-file.js";
import { tableOf } from "../../languages/javascript/config/values.js";
import { folderOf, joinPath } from "../../languages/paths.js";

/** Deno's configuration, an import map in a file of its own, and one in a page. */
export const imports: ImportRules = {
  files: /(^|\/)(deno\.jsonc?|import[_-]?map\.json|index\.html)$/,
  read(path, project) {
    // A generated site has thousands of pages, and each file that is read is watched for changes.
    const isInnerPage =
      path.endsWith("/index.html") && !project.paths.has(joinPath(folderOf(path), "package.json"));
    const text = isInnerPage ? "" : (project.read(path) ?? "");
    const map = path.endsWith(".html")
      ? (/\btype=["']?importmap\b[^<>]*>([^<]*)/.exec(text)?.[1] ?? "")
      : text;
    const config = new ConfigFile(path, map, folderOf(path), project);
    // The longest key that matches wins.
    const entries = config.values("imports").flatMap((each) => [...tableOf(each)]);
    const aliases = aliasesIn(new Map(entries.sort(([a], [b]) => b.length - a.length)), config);
    return { folder: config.folder, aliases };
  },
};
