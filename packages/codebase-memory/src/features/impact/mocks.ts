// A test does not run the code that it replaces with a mock, nor what only that code calls.
import { conventionsOf } from "../../languages/catalog.js";
import { folderOf, joinPath, stemOf } from "../../languages/paths.js";
import { memoize } from "../../model/memoize.js";
import type { FileRow, Model, SymbolRow } from "../../model/model.js";
import { testFilesOf } from "../../model/suites.js";
import { textFile } from "../../model/text/text-file.js";
import { fixturesIn, headerOf, wholeFile } from "./fixtures.js";
import type { GraphNode } from "./link-group.js";
import type { Link } from "./reverse-graph.js";

export interface PlacedMock {
  line: number;
  /** A path's end, without its extension. */
  module: string;
  name: string | undefined;
}

const mocksIn = memoize((model, path: string): PlacedMock[] => {
  const read = conventionsOf({ path }).mocksIn;
  if (!read) return [];
  const file = textFile(model, path);
  return read(file.text)
    .filter(({ offset }) => !file.literalAt(offset)?.isComment || offset === 0)
    .map(({ offset, module, name }) => ({
      line: file.lineAt(offset),
      module: module.startsWith(".") ? joinPath(folderOf(path), module) : module,
      name,
    }));
});

/** The mocks that hold at a place in a test: those of whole modules, its own earlier ones, and its fixtures'. */
export function mocksAt(
  model: Model,
  { file, symbol: test, conventions }: GraphNode,
  line: number,
): PlacedMock[] {
  const all = file && conventions.mocksIn ? mocksIn(model, file.path) : [];
  if (!file || all.length === 0) return [];
  const spans = test ? [{ startLine: test.startLine, endLine: line }, ...fixturesOf(model, file, test)] : [];
  return all.filter(
    (mock) =>
      mock.name === undefined ||
      spans.some(({ startLine, endLine }) => startLine <= mock.line && mock.line <= endLine),
  );
}

function fixturesOf(model: Model, file: FileRow, test: SymbolRow): SymbolRow[] {
  const asked = new Set(headerOf(model, test).match(/\w+/g));
  const scopeOf = ({ qualifiedName, name }: SymbolRow) => qualifiedName.slice(0, -name.length);
  return fixturesIn(model, file.id)
    .filter(({ symbol }) => symbol.id !== test.id && test.qualifiedName.startsWith(scopeOf(symbol)))
    .flatMap(({ symbol, name, isAutomatic }) => (isAutomatic || asked.has(name) ? symbol : []));
}

/** Whether `user` gets a mock in place of `used`. */
export function isMocked(mocks: readonly PlacedMock[], user: GraphNode, used: GraphNode): boolean {
  if (mocks.length === 0) return false;
  const isIn = ({ file }: GraphNode, module: string) =>
    `/${file?.path}`.replace(/(\/(index|__init__))?\.\w+$/, "").endsWith(`/${module}`);
  const { symbol } = used;
  return mocks.some(({ module, name }) =>
    name === undefined
      ? symbol !== undefined && isIn(used, module) && !isIn(user, module)
      : symbol?.qualifiedName === name && isIn(user, module),
  );
}

/** The tests that get a file of `__mocks__` in place of the module of its name. */
export function usersOfManualMock(model: Model, { path }: FileRow): Link[] {
  if (!/(^|\/)__mocks__\//.test(path)) return [];
  const isIt = ({ module }: PlacedMock) => stemOf(module) === stemOf(path);
  return testFilesOf(model)
    .filter((test) => mocksIn(model, test.path).some(isIt))
    .map(wholeFile);
}

/** Whether a link is only the name that a test gives to what it replaces. */
export function namesMock(model: Model, { line, relation }: Link, { file, conventions }: GraphNode): boolean {
  if (relation !== "uses" || !file?.isTest || !conventions.mocksIn) return false;
  return mocksIn(model, file.path).some((mock) => mock.name && mock.line === line);
}
