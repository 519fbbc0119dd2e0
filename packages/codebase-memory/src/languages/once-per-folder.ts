import type { Link, Linker } from "./description.js";
import { folderOf } from "./paths.js";

/** For a linker whose answer is the same for all the files of a folder, which mostly import the same modules. */
export function oncePerFolder(linker: Linker): Linker {
  const links = new Map<string, Link>();
  return (specifier, importer) => {
    const key = `${folderOf(importer)}\0${specifier}`;
    let link = links.get(key);
    if (link === undefined) links.set(key, (link = linker(specifier, importer)));
    return link;
  };
}
