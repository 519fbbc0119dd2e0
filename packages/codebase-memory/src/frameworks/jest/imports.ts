import type { ImportRules } from "../../languages/import-rules.js";
import { aliasOf, byPattern, searchedFolders } from "../../languages/javascript/config/aliases.js";
import { readConfig } from "../../languages/javascript/config/config-file.js";
import { stringsOf, tableOf, type Setting } from "../../languages/javascript/config/values.js";
import { folderOf } from "../../languages/paths.js";

export const imports: ImportRules = {
  files: /(^|\/)(jest[\w.-]*\.([cm]?[jt]s|json)|package\.json|craco\.config\.[cm]?[jt]s)$/,
  read(path, project) {
    const config = readConfig(path, project);
    const [rootDir = "."] = config.values("rootDir").flatMap(stringsOf);
    const root = config.pathOf(rootDir, folderOf(path));
    const relative = (setting: Setting) => stringsOf(setting).map((each) => each.replace("<rootDir>", "./"));

    const mapped = config
      .values("moduleNameMapper")
      .flatMap((table) => [...tableOf(table)])
      .map(([source, to]) => aliasOf(byPattern({ source }, { isWhole: true }), relative(to), config, root));
    const folders = [...config.values("modulePaths"), ...config.values("moduleDirectories")].map(relative);
    const aliases = [...mapped, ...searchedFolders(folders, config, root)];
    return { folder: config.folder, aliases: aliases.map((alias) => ({ ...alias, isForTests: true })) };
  },
};
