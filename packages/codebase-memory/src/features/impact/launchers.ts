// A program or a worker is started by its file's name, which is no call and no import.
import { isAmkError } from "@amk/core";
import { readProjectText } from "@amk/core/text";
import { topLevelOf } from "../../facts/symbol-ids.js";
import { fileNameOf, folderOf, stemOf } from "../../languages/paths.js";
import type { FileRow } from "../../model/model.js";
import { symbolAround } from "../../model/symbols.js";
import { searchText } from "../../model/text/search.js";
import type { Link, ReverseGraph } from "./reverse-graph.js";

/** The end of a string that names a script. Its extension may be that of the built file. */
const SCRIPT = /\.(?:[cm]?[jt]s|py|rb|php)["'`]/g;
const NAME_BEFORE = /(?:([\w.-]+)\/)?([\w.-]+)$/;
const IMPORT = /\b(?:from|import|require)\b(?!\.meta)/;
/** So many files have these names that the folder must match too. */
const COMMON_NAME = /^(?:index|main|__main__|__init__)$/;

/** A test runs one of Django's commands by its file's stem. */
const COMMAND = /(^|\/)management\/commands\/\w+\.py$/;

export function callersOfCommand(graph: ReverseGraph, { path }: FileRow): Link[] {
  if (!COMMAND.test(path)) return [];
  const texts = [`"${stemOf(path)}"`, `'${stemOf(path)}'`];
  return searchText(graph.model, { texts }).matches.flatMap(({ file: { source, text }, line }): Link[] => {
    if (!source || !/\bcall_command\b|\bmanage\.py\b/.test(text)) return [];
    const around = symbolAround(graph.symbolsIn(source.id), line);
    return [{ source: around?.id ?? topLevelOf(source.id), line, relation: "name" }];
  });
}

interface Mention {
  folder: string | undefined;
  stem: string;
  line: number;
}

/** Finds the places that may start a file which nothing imports: those that name it, beside it or in a test. */
export function launcherFinder(graph: ReverseGraph) {
  const mentions = new Map<number, Mention[]>();
  let files: FileRow[] | undefined;

  return (program: FileRow): Link[] => {
    files ??= graph.model.files.all().filter(({ digest }) => digest !== null);
    const folder = folderOf(program.path);
    const stem = stemOf(program.path);
    const isNamed = (mention: Mention) =>
      mention.stem === stem && (!COMMON_NAME.test(stem) || (mention.folder ?? "") === fileNameOf(folder));

    return files
      .filter((file) => file.id !== program.id && (file.isTest || folderOf(file.path) === folder))
      .flatMap((file) => {
        const known = mentions.get(file.id) ?? mentionsIn(graph.model.root, file.path);
        mentions.set(file.id, known);
        return known.filter(isNamed).map(({ line }): Link => {
          const around = symbolAround(graph.symbolsIn(file.id), line);
          return { source: around?.id ?? topLevelOf(file.id), line, relation: "name" };
        });
      });
  };
}

function mentionsIn(root: string, path: string): Mention[] {
  let text: string;
  try {
    text = readProjectText(root, path);
  } catch (error) {
    if (isAmkError(error)) return [];
    throw error;
  }
  if (text.search(SCRIPT) < 0) return [];

  return text.split("\n").flatMap((line, at) =>
    [...(IMPORT.test(line) ? [] : line.matchAll(SCRIPT))].flatMap(({ index }) => {
      const [, folder, stem] = NAME_BEFORE.exec(line.slice(Math.max(0, index - 100), index)) ?? [];
      return stem === undefined ? [] : { folder, stem, line: at + 1 };
    }),
  );
}
