// Whether a file is a generator's output, and what its header or its name says that it was made from.
import { openingComments } from "@amk/core/files";
import { SCHEMA_FILE } from "../../languages/catalog.js";
import { fileNameOf, folderOf } from "../../languages/paths.js";
import { memoize } from "../../model/memoize.js";
import { PROSE_FILE } from "../../model/project-text.js";
import { isMigration } from "../../model/schema/series.js";
import { isSettingsOfKind } from "../../model/test-setup.js";
import { textFile } from "../../model/text/text-file.js";

export const OUTPUT_PATH =
  /(^|\/)(gen|generated|__generated__|codegen)\/|[._-](gen|generated|g|pb|pb2|freezed|designer)\.[\w.]+$|(^|\/)generated\.\w+$/i;
const SAYS_GENERATED = /\b(auto-?)?generated\b/i;
const FILE_NAME = /[\w@.\\/-]*\w\.[a-z]\w*/gi;

export interface Output {
  path: string;
  /** The files of the project that its header names. */
  sources: string[];
}

const pathsByName = memoize((model, name: string) =>
  model.listing.files.map(({ path }) => path).filter((path) => path === name || path.endsWith(`/${name}`)),
);

/** A migration and a lock file are generated too, but not anew from a source. */
export const outputAt = memoize((model, path: string): Output | undefined => {
  if (isMigration(path) || isSettingsOfKind(path, "lock")) return undefined;
  const { text } = textFile(model, path);
  // In Markdown, `#` starts a heading.
  const header = PROSE_FILE.test(path) && !text.startsWith("<!--") ? "" : openingComments(text);
  if (text === "" || (!SAYS_GENERATED.test(header) && !OUTPUT_PATH.test(path))) return undefined;
  const names = header.replace(/https?:\S+/g, "").match(FILE_NAME) ?? [];
  const sources = names.flatMap((name) => {
    const ending = name.replaceAll("\\", "/").replace(/^(\.*\/)+/, "");
    const fitting = pathsByName(model, ending).filter((each) => each !== path);
    const whole = fitting.filter((each) => each === ending && ending.includes("/"));
    return whole.length > 0 ? whole : nearestTo(path, fitting);
  });
  return { path, sources };
});

/** The paths that have the most folders' names in common with this one. */
function nearestTo(path: string, paths: readonly string[]): string[] {
  const folders = new Set(folderOf(path).split("/"));
  const shared = (each: string) =>
    folderOf(each)
      .split("/")
      .filter((folder) => folders.has(folder)).length;
  const most = Math.max(...paths.map(shared));
  return paths.filter((each) => shared(each) === most);
}

/** As `user.g.dart`, `user_pb2.py`, `user_templ.go` and `mock_user.go` are. A schema's output may be in any folder. */
export function isNamedAfter(output: string, source: string): boolean {
  const stem = fileNameOf(source).replace(/\.\w+$/, "");
  const name = fileNameOf(output).replace(/^mock_/, "");
  const isNear = folderOf(output) === folderOf(source) || SCHEMA_FILE.test(source);
  const rest = name.startsWith(stem) ? name.slice(stem.length) : "";
  return (
    output !== source && isNear && /^(\.|_(pb2?|grpc|gen|generated|mock|string|templ|connect)[._])/.test(rest)
  );
}
