import type { Project } from "../../languages/description.js";
import { aliasesIn } from "../../languages/javascript/config/aliases.js";
import { ConfigFile } from "../../languages/javascript/config/config-file.js";
import { listOf, stringsOf } from "../../languages/javascript/config/values.js";
import { folderOf, isWithin, joinPath } from "../../languages/paths.js";

export const CONFIG = /(^|\/)nuxt\.config\.[cm]?[jt]s$/;

/** An application, or one of the layers that it extends. */
export class Layer {
  readonly config: ConfigFile;
  readonly root: string;
  /** The folder that `~` stands for. */
  readonly source: string;

  constructor(path: string, project: Project) {
    this.root = folderOf(path);
    this.config = new ConfigFile(path, project.read(path) ?? "", this.root, project);
    // The options of modules have a `srcDir` too.
    const [written] = this.config
      .find("srcDir")
      .flatMap(({ value, within }) => (within.length <= 2 ? stringsOf(value) : []));
    const app = joinPath(this.root, "app");
    // Before version 4, `app` held only the router's options and a loading page.
    const isInApp = (each: string) =>
      isWithin(each, app) && !/\/(router\.options\.\w+|[\w-]+\.html)$/.test(each);
    this.source =
      (written && this.config.pathOf(written)) ?? ([...project.paths].some(isInApp) ? app : this.root);
  }

  get aliases() {
    const { config, root, source } = this;
    const folders = { "~": source, "@": source, "~~": root, "@@": root };
    const given = Object.entries({
      ...folders,
      "#shared": joinPath(root, "shared"),
      "#server": joinPath(root, "server"),
    });
    return [
      ...config.values("alias").flatMap((table) => aliasesIn(table, config)),
      ...aliasesIn(new Map(given.map(([name, folder]) => [name, `./${folder}`])), config, ""),
    ];
  }

  /** The path that an option names. */
  pathOf(written: string): string | undefined {
    const [, alias = "", rest = ""] = /^(?:(~~|@@|~|@)(?:\/|$))?(.*)/s.exec(written) ?? [];
    return this.config.pathOf(rest, alias.length === 2 ? this.root : this.source);
  }
}

/** The layer at `path`, and then those that it extends. */
export function layersFrom(path: string, project: Project): Layer[] {
  const configs = [...project.paths].filter((each) => CONFIG.test(each));
  const paths = new Set([path]);
  const layers: Layer[] = [];
  for (const each of paths) {
    const layer = new Layer(each, project);
    layers.push(layer);
    const written = stringsOf(layer.config.values("extends").flatMap(listOf));
    const extended = written.map((folder) => layer.config.pathOf(folder));
    const isNamed = (folder: string) =>
      written.length > 0 &&
      written.includes(
        /"name"\s*:\s*"([^"]+)"/.exec(project.read(joinPath(folder, "package.json")) ?? "")?.[1] ?? "",
      );
    for (const other of configs) {
      const folder = folderOf(other);
      if (extended.includes(folder) || folderOf(folder) === joinPath(layer.root, "layers") || isNamed(folder))
        paths.add(other);
    }
  }
  return layers;
}
