import type { Linker, Project, Units } from "../description.js";
import { fileNameOf, folderOf, joinPath, nearestTo } from "../paths.js";
import { words } from "../words.js";

/** If a project has its own header with one of these names, it replaces the standard header on some other system. */
const SYSTEM_HEADERS = words(`
  assert.h ctype.h dirent.h errno.h fcntl.h float.h inttypes.h limits.h locale.h math.h memory.h poll.h
  pthread.h regex.h setjmp.h signal.h stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h strings.h
  time.h unistd.h wchar.h windows.h`);

/**
 * Only the build knows the include path. A header beside the file is preferred, and then the nearest with a matching
 * path.
 */
export function cLinker(_: Project, units: Units): Linker {
  const pathsByName = new Map<string, string[]>();
  for (const path of units.keys()) {
    const paths = pathsByName.get(fileNameOf(path)) ?? [];
    paths.push(path);
    pathsByName.set(fileNameOf(path), paths);
  }

  return (specifier, importer) => {
    const beside = joinPath(folderOf(importer), specifier);
    if (units.has(beside) && beside !== importer) return { unit: beside };
    if (SYSTEM_HEADERS.has(specifier)) return "external";

    const ending = `/${specifier.replace(/^(\.\.?\/)+/, "")}`;
    const fitting = pathsByName
      .get(fileNameOf(specifier))
      ?.filter((path) => path !== importer && `/${path}`.endsWith(ending));
    const folder = nearestTo(importer, fitting?.map(folderOf) ?? []);
    const unit = fitting?.find((path) => folderOf(path) === folder);
    return unit === undefined ? "external" : { unit };
  };
}
