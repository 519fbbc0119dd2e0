// Some runners call a fixture for each test that has a parameter of its name.
import { topLevelOf } from "../../facts/symbol-ids.js";
import { conventionsOf } from "../../languages/catalog.js";
import { folderOf, isWithin } from "../../languages/paths.js";
import { memoize } from "../../model/memoize.js";
import type { FileRow, Model, SymbolRow } from "../../model/model.js";
import { isCollected, testFilesOf } from "../../model/suites.js";
import { symbolAround, symbolsIn } from "../../model/symbols.js";
import { textFile } from "../../model/text/text-file.js";
import type { Link } from "./reverse-graph.js";

interface Fixture {
  symbol: SymbolRow;
  name: string;
  isAutomatic: boolean;
}

export function textOf(model: Model, { path }: SymbolRow, firstLine: number, lastLine: number): string {
  const file = textFile(model, path);
  return file.text.slice(file.startOfLine(firstLine), file.startOfLine(lastLine + 1));
}

export const fixturesIn = memoize((model, file: number): Fixture[] =>
  symbolsIn(model, file).flatMap((symbol) => {
    if (symbol.isLocal || symbol.startLine === symbol.line) return [];
    const header = textOf(model, symbol, symbol.startLine, symbol.line - 1);
    const declared = conventionsOf(symbol).fixtures?.declaredBy(header, symbol.name);
    return declared ? { ...declared, symbol } : [];
  }),
);

/** The test files that a file serves without being imported. */
function servedBy(model: Model, file: FileRow): FileRow[] {
  if (!conventionsOf(file).fixtures?.sharedFile.test(file.path)) return [];
  return testFilesOf(model).filter(
    ({ id, family, path }) => id !== file.id && family === file.family && isWithin(path, folderOf(file.path)),
  );
}

export const wholeFile = ({ id }: FileRow): Link => ({
  source: topLevelOf(id),
  line: 1,
  relation: "implicit",
});

/** The tests and fixtures that ask for a fixture. */
export function usersOfFixture(model: Model, file: FileRow, node: number): Link[] {
  const fixture =
    conventionsOf(file).fixtures && fixturesIn(model, file.id).find(({ symbol }) => symbol.id === node);
  if (!fixture) return [];
  const served = servedBy(model, file);
  if (fixture.isAutomatic) return served.map(wholeFile);

  // A module of fixtures can be a plugin of the whole run.
  const isPlugin = served.length === 0 && !isCollected(model, file.path);
  const others = isPlugin ? testFilesOf(model).filter(({ family }) => family === file.family) : served;
  return [...new Set([file, ...others])].flatMap(({ id, path }) => {
    const text = textFile(model, path);
    const requests = text.text.matchAll(
      new RegExp(String.raw`(?<=[(,]\s*)["']?${fixture.name}(?=["']?\s*[,):])`, "g"),
    );
    return [...requests].flatMap(({ 0: written, index }): Link[] => {
      const line = text.lineAt(index);
      const user = symbolAround(
        symbolsIn(model, id).filter(({ isLocal }) => !isLocal),
        line,
      );
      const isAsked =
        written !== fixture.name
          ? /fixture/.test(text.lineText(line))
          : user !== undefined && isInHeader(model, user, index);
      return isAsked && user?.id !== node
        ? [{ source: user?.id ?? topLevelOf(id), line, relation: "uses" }]
        : [];
    });
  });
}

/** The decorators and parameters of a function. */
export function headerOf(model: Model, symbol: SymbolRow): string {
  const declaration = textOf(model, symbol, symbol.line, symbol.endLine);
  const end = /\)\s*(->[^:]*)?:/.exec(declaration);
  return (
    textOf(model, symbol, symbol.startLine, symbol.line - 1) + declaration.slice(0, end ? end.index + 1 : 0)
  );
}

function isInHeader(model: Model, symbol: SymbolRow, offset: number): boolean {
  return offset < textFile(model, symbol.path).startOfLine(symbol.startLine) + headerOf(model, symbol).length;
}
