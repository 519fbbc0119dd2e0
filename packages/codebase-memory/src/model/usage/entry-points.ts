// Symbols that a framework or a tool loads, though no code names them.
import { dependencyReader } from "@amk/core/manifests";
import { FRAMEWORKS } from "../../frameworks/catalog.js";
import type { EntryPoints } from "../../frameworks/descriptor.js";
import { conventionsOf } from "../../languages/catalog.js";
import { fileNameOf, folderOf, isWithin } from "../../languages/paths.js";
import { memoize } from "../memoize.js";
import type { Model, SymbolRow } from "../model.js";
import { textFile } from "../text/text-file.js";
import { isDefaultExport } from "./default-exports.js";
import { mentionsOfFile } from "./file-mentions.js";
import { globImporterOf } from "./glob-imports.js";

/** The name of the framework that finds a symbol by convention. */
export function frameworkLoading(model: Model, symbol: SymbolRow): string | undefined {
  const holds = ({ path, name, signature, isExported, text, dependency }: EntryPoints) =>
    (path?.test(symbol.path) ?? true) &&
    (!name || name.test(symbol.qualifiedName) || (name.test("default") && isDefaultExport(model, symbol))) &&
    (signature?.test(symbol.signature) ?? true) &&
    (!isExported || symbol.isExported === 1) &&
    (text?.test(textFile(model, symbol.path).text) ?? true) &&
    (!dependency || dependenciesOf(model, folderOf(symbol.path)).some((each) => dependency.test(each)));
  return FRAMEWORKS.find(({ family, entryPoints }) => family === symbol.family && entryPoints?.some(holds))
    ?.name;
}

const manifestsOf = memoize((model) => model.listing.files.filter(({ path }) => dependencyReader(path)));

const dependenciesOf = memoize((model, folder: string) =>
  manifestsOf(model)
    .filter(({ path }) => isWithin(folder, folderOf(path).replace(/(^|\/)requirements$/, "")))
    .flatMap(({ path }) => declaredIn(model, path)),
);

const declaredIn = memoize((model, manifest: string) => {
  try {
    return dependencyReader(manifest)?.(textFile(model, manifest).text).map(({ name }) => name) ?? [];
  } catch {
    // "amk doctor" reports a manifest that cannot be read.
    return [];
  }
});

/** Whether a symbol is an export of a file that a script or a settings file hands to a tool. */
export function isLoadedByPath(model: Model, symbol: SymbolRow): boolean {
  const { isExported, name, qualifiedName, path } = symbol;
  if (!isExported || name !== qualifiedName || !conventionsOf(symbol).loadsExportsByPath) return false;
  return isNamedByPath(model, path) || globImporterOf(model, symbol) !== undefined;
}

const isNamedByPath = memoize((model, path: string) =>
  mentionsOfFile(model, path).some((mention) => {
    const file = textFile(model, mention.path);
    // Settings often leave out the extension, as in an alias that replaces a dependency.
    const isSettings = fileNameOf(mention.path).includes(".config.");
    return !file.isTest && (isSettings || file.lineText(mention.line).includes(fileNameOf(path)));
  }),
);
