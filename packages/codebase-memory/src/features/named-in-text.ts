// What has a name without being a symbol: a file, a named query or a named template.
import { fileNameOf } from "../languages/paths.js";
import type { Model } from "../model/model.js";
import { blockNamedAt, type BlockKind } from "../model/text/named-blocks.js";
import { searchText } from "../model/text/search.js";

export interface NamedInText {
  kind: BlockKind | "file";
  path: string;
  /** Absent for a file. */
  line?: number;
}

export function namedInText(model: Model, name: string): NamedInText[] {
  const blocks = searchText(model, { texts: [name] }).matches.flatMap((match) => {
    const kind = blockNamedAt(match);
    return kind ? [{ kind, path: match.file.path, line: match.line }] : [];
  });
  return [...blocks, ...filesNamed(model, name).map((path): NamedInText => ({ kind: "file", path }))];
}

/** The files whose paths end with a name, with or without their extensions. */
export function filesNamed(model: Model, name: string): string[] {
  return model.listing.files
    .map(({ path }) => path)
    .filter((path) => {
      if (!path.includes(name)) return false;
      const bare = path.slice(0, path.length - (/(?<=.)\..*$/.exec(fileNameOf(path))?.[0].length ?? 0));
      return [path, bare].some((each) => `/${each}`.endsWith(`/${name}`));
    });
}
