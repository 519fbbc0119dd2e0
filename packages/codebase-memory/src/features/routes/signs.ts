import { isAmkError } from "@amk/core";
import { readProjectSource } from "../../indexer/source-files.js";
import type { Framework } from "../../frameworks/descriptor.js";
import type { Project } from "../../languages/description.js";
import type { FileRow, Model, RouteCache, SignKind } from "../../model/model.js";

/** What the steps of tracing share. */
export interface Tracing {
  model: Model;
  project: Project;
  cache: RouteCache;
  maxFileBytes: number;
}

/** The sign of a file that may add routes to a router of any framework. */
export const ANY_FRAMEWORK = "*";

/** The names of the frameworks that each file shows a sign of. A file's text is searched once for each edit. */
export function signsIn(
  tracing: Tracing,
  kind: SignKind,
  files: readonly FileRow[],
  frameworks: readonly Pick<Framework, "name" | "sign" | "owns">[],
): Map<string, string[]> {
  const { cache, project } = tracing;
  const known = cache.signs(kind);

  function search({ id, path }: FileRow): string[] {
    const text = textOf(tracing, path);
    const found = frameworks.filter(({ sign }) => sign?.test(text)).map(({ name }) => name);
    cache.keepSigns(kind, id, found);
    return found;
  }

  return new Map(
    files.map((file) => {
      const owners = frameworks.filter((each) => each.owns?.(file.path, project)).map(({ name }) => name);
      return [file.path, [...(known.get(file.id) ?? search(file)), ...owners]];
    }),
  );
}

export function textOf({ model, maxFileBytes }: Tracing, path: string): string {
  try {
    return readProjectSource(model.root, path, maxFileBytes);
  } catch (error) {
    // The file has changed since it was parsed, which the next query will notice.
    if (isAmkError(error)) return "";
    throw error;
  }
}
