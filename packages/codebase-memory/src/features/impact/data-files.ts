// Data, templates and snapshots have no symbols. Code reaches them by their names, or by where they lie.
import { topLevelOf } from "../../facts/symbol-ids.js";
import { isOutlined } from "../../languages/catalog.js";
import { fileNameOf, folderOf, foldersUpFrom, isWithin, joinPath } from "../../languages/paths.js";
import type { Model } from "../../model/model.js";
import { PROSE_FILE } from "../../model/project-text.js";
import { testFilesOf } from "../../model/suites.js";
import { symbolAround } from "../../model/symbols.js";
import { testsSetUpBy } from "../../model/test-setup.js";
import { canRun, contextOf } from "../../model/text/context.js";
import { searchText, type Match } from "../../model/text/search.js";
import { wholeFile } from "./fixtures.js";
import type { Link, ReverseGraph } from "./reverse-graph.js";
import { originNamed, type Origin } from "./walk.js";

const TEMPLATE = /\.(html?|jinja2?|j2|njk|hbs|ejs|erb|twig|tmpl|gohtml|liquid|pug|s?css|less)$/;
const SNAPSHOT = /^(.*?)(?:__snapshots__\/([^/]+?)(?:\.snap$|\.ambr$|\/)|([^/]+)-snapshots\/)/;
const EMBED = /^\s*\/\/go:embed\b/;
const FIXTURE_FOLDER = /(^|\/)(__)?(fixtures?|test-?data|tests?)(__)?\//;
/** A layout that many templates extend is followed through this many of them. */
const MAX_TEMPLATES = 100;

export const DATA_LIMIT = "a file that is not code is matched only by its name and place";

export function isDataFile(model: Model, path: string): boolean {
  const file = model.files.at(path);
  return !file || isOutlined(file.family);
}

/** Prose is for people, unless it lies among tests or templates. */
export function isOnlyProse(path: string): boolean {
  return PROSE_FILE.test(path) && !FIXTURE_FOLDER.test(path) && !/(^|\/)templates?\/|requirements/.test(path);
}

/** The file need no longer exist. */
export function originOfData(graph: ReverseGraph, path: string): Origin {
  const { model } = graph;
  const served = [...testsSetUpBy(model, path), ...ownersOf(model, path)];
  const links = served.length > 0 ? served.map(wholeFile) : readersOf(graph, path);
  return originNamed(graph, path, links);
}

/** A snapshot belongs to the test that it is named after, with or without that file's extension. */
function ownersOf(model: Model, path: string) {
  const [, folder = "", inFolder, beside] = SNAPSHOT.exec(path) ?? [];
  const name = inFolder ?? beside;
  if (name === undefined) return [];
  return testFilesOf(model).filter((test) =>
    [test.path, test.path.replace(/\.\w+$/, "")].includes(folder + name),
  );
}

function readersOf(graph: ReverseGraph, start: string): Link[] {
  const paths = new Set([start]);
  const links: Link[] = [];
  for (const path of paths) {
    for (const match of placesNaming(graph.model, path)) {
      if (!isDataFile(graph.model, match.file.path)) links.push(...linksAt(graph, match));
      else if (TEMPLATE.test(match.file.path) && paths.size < MAX_TEMPLATES) paths.add(match.file.path);
    }
  }
  return links;
}

/** The places with the file's name. If no code has it, also those with its stem, or else with its nearest folder. */
function placesNaming(model: Model, path: string): Match[] {
  const seek = (text: string, fits: (match: Match) => boolean) =>
    searchText(model, { texts: [text] }).matches.filter(
      (match) => match.file.path !== path && (canRun(contextOf(match)) || isEmbed(match)) && fits(match),
    );
  const isCode = ({ file }: Match) => !isDataFile(model, file.path);
  const byName = seek(fileNameOf(path), (match) => leadsTo(match, path));
  if (byName.some(isCode)) return byName;

  // A view is named with its folder, as in "cart/show". A lone word is taken for a name only of a fixture or a template.
  const stem = fileNameOf(path).replace(/(?<=.)\..*/, "");
  const isLoadedByStem = FIXTURE_FOLDER.test(path) || TEMPLATE.test(path);
  const byStem = seek(stem, (match) => {
    const { before, after } = surroundingsOf(match);
    const isQuoted = /^["'`]/.test(after) && isCode(match) && !isImport(match);
    return isQuoted && leadsTo(match, joinPath(folderOf(path), stem)) && (before !== "" || isLoadedByStem);
  });
  if (byStem.length > 0) return [...byName, ...byStem];

  for (const folder of foldersUpFrom(folderOf(path)).filter(Boolean)) {
    const byFolder = seek(fileNameOf(folder), (match) => isCode(match) && namesFolder(match, folder));
    if (byFolder.length > 0) return [...byName, ...byFolder];
  }
  return byName;
}

/** The part of a path that is written before a match, and the text after it. */
function surroundingsOf({ file: { text }, offset, spelling }: Match) {
  const end = offset + spelling.length;
  const before = /[\w./-]*$/.exec(text.slice(Math.max(0, offset - 200), offset))?.[0] ?? "";
  return { before, after: text.slice(end, end + 20) };
}

/** Whether what is written before a name fits the path. It may start at any folder. */
function leadsTo(match: Match, path: string): boolean {
  const { before, after } = surroundingsOf(match);
  if (/^(\.\w|-)/.test(after) || !/(^|\/)$/.test(before)) return false;
  const written = before + match.spelling;
  if (/^\.\.?\//.test(written) && isImport(match))
    return joinPath(folderOf(match.file.path), written) === path;
  return `/${path}`.endsWith(`/${written.replace(/^(\.*\/)+/, "")}`);
}

/** Whether a path ends at the folder, or goes on with a pattern or a variable. */
function namesFolder(match: Match, folder: string): boolean {
  if (!leadsTo(match, folder)) return false;
  if (isEmbed(match)) return isWithin(folder, folderOf(match.file.path));
  const { before, after } = surroundingsOf(match);
  if (isImport(match) && !/^\/[*$]/.test(after)) return false;
  const isPath =
    before !== "" || /path|dir|glob|join|resolve|__file__/i.test(match.file.lineText(match.line));
  return (
    match.file.literalAt(match.offset) !== undefined &&
    (/^\/["'`*{$%]/.test(after) || (isPath && /^["'`]/.test(after)))
  );
}

const isEmbed = ({ file, line }: Match) => EMBED.test(file.lineText(line));
const isImport = ({ file, line }: Match) => /\b(from|import|require)\s*\(?["'`]/.test(file.lineText(line));

/** What a file reads outside its symbols, as by an import, any of them may use. */
function linksAt(graph: ReverseGraph, match: Match): Link[] {
  const { file, line } = match;
  if (!file.source) return [];
  const symbols = graph.symbolsIn(file.source.id).filter(({ isLocal }) => !isLocal);
  const user = isEmbed(match) ? symbols.find((each) => each.line > line) : symbolAround(symbols, line);
  const sources = user ? [user.id] : [topLevelOf(file.source.id), ...symbols.map(({ id }) => id)];
  return sources.map((source) => ({ source, line, relation: "name", isCall: false }));
}
