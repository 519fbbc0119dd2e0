import type { Project } from "../../languages/description.js";
import type { AutoImports, ImportRules } from "../../languages/import-rules.js";
import { aliasesIn, virtualModules } from "../../languages/javascript/config/aliases.js";
import {
  componentsIn,
  scriptsAt,
  type ComponentFolder,
} from "../../languages/javascript/config/auto-imports.js";
import { listOf, stringsOf, tableOf } from "../../languages/javascript/config/values.js";
import { Packages } from "../../languages/javascript/packages.js";
import { fileNameOf, joinPath } from "../../languages/paths.js";
import { CONFIG, layersFrom, type Layer } from "./layers.js";

export const imports: ImportRules = {
  files: CONFIG,
  read(path, project) {
    const layers = layersFrom(path, project);
    const byName = new Map(layers.map(({ root }) => [`#layers/${fileNameOf(root)}`, `./${root}`]));
    const app = layers.map((layer) => inApp(layer, project));
    const server = layers.map((layer) => onServer(layer, project));
    return {
      folder: layers[0]?.root ?? "",
      aliases: [
        ...layers.flatMap(({ aliases }) => aliases),
        ...layers.slice(0, 1).flatMap(({ config }) => aliasesIn(byName, config, "")),
        virtualModules(/^#(app|build|components|head|i18n|imports|internal|vue-router)(\/|$)/),
      ],
      // The files of a layer run as a part of the application, and see all of its names.
      autoImports: layers.flatMap(({ root }) => [
        ...app.map((each) => ({ ...each, folder: root })),
        ...server.map((each) => ({ ...each, folder: joinPath(root, "server") })),
      ]),
    };
  },
};

type Provided = Omit<AutoImports, "folder">;

const sharedIn = ({ root }: Layer) =>
  ["shared/utils", "shared/types"].map((folder) => joinPath(root, folder));

function onServer(layer: Layer, project: Project): Provided {
  const { config, root } = layer;
  const written = config
    .values("dirs", "nitro")
    .flatMap(stringsOf)
    .flatMap((each) => config.pathOf(each) ?? []);
  return scriptsAt([joinPath(root, "server/utils/**"), ...sharedIn(layer), ...written], project);
}

function inApp(layer: Layer, project: Project): Provided {
  const { config } = layer;
  const options = config
    .find("imports")
    .flatMap(({ value, within }) => (within.includes("nitro") ? [] : [tableOf(value)]));
  const stores = config.text.includes("@pinia/nuxt")
    ? ["stores", ...config.values("storesDirs").flatMap(stringsOf)]
    : [];
  const folders = [
    "composables",
    "utils",
    ...options.flatMap((each) => stringsOf(each.get("dirs"))),
    ...stores,
  ];
  const scripts = scriptsAt(
    [...folders.flatMap((each) => layer.pathOf(each) ?? []), ...sharedIn(layer)],
    project,
  );

  const listed = options
    .flatMap((each) => listOf(each.get("imports")).map(tableOf))
    .flatMap((entry): Provided["names"] => {
      const [name, from, as = name] = ["name", "from", "as"].map((key) => stringsOf(entry.get(key))[0]);
      const file = from && new Packages(project).firstFile([layer.pathOf(from) ?? ""]);
      return name && as && file ? [[as, file, name]] : [];
    });
  const components = componentFolders(layer).flatMap((folder) => componentsIn(folder, project));
  const lazy = components.map(([key, ...rest]): Provided["names"][number] => [
    key.replace(" ", " Lazy"),
    ...rest,
  ]);
  return { files: scripts.files, names: [...listed, ...scripts.names, ...components, ...lazy] };
}

function componentFolders(layer: Layer): ComponentFolder[] {
  const written = layer.config
    .find("components")
    .flatMap(({ value, within }) => (within.length <= 2 ? listOf(tableOf(value).get("dirs") ?? value) : []))
    .filter((entry) => typeof entry === "string" || tableOf(entry).has("path"));
  const entries = written.length > 0 ? written : ["components/global", "components/islands", "components"];
  return entries.flatMap((entry) => {
    const options = tableOf(entry);
    const [path = ""] = stringsOf(options.get("path") ?? entry);
    const [prefix] = stringsOf(options.get("prefix"));
    const folder = layer.pathOf(path);
    return folder ? { folder, prefix, namesFolders: options.get("pathPrefix") !== false } : [];
  });
}
