// A field that holds a string, a number or a list cannot be called, so a call of its name is a namesake's.
import { READS_BY_CALL, SCRIPT_FILE } from "../../languages/catalog.js";
import type { Model, SymbolRow } from "../model.js";
import { symbolsIn } from "../symbols.js";
import { declarationText, isField, plainName } from "../text/spellings.js";
import { textFile } from "../text/text-file.js";
import type { Position } from "./tiers.js";

const PLAIN = String.raw`(?:str|[sS]tring|u?[iI]nt\d*|[iuf](?:8|16|32|64|size)|float\d*|[dD]ouble|long|number|[bB]ool(?:ean)?|bytes|list|dict|array|List|Vec)\b`;
const LITERAL = String.raw`(?:["'\x60\d[]|(?:[tT]rue|[fF]alse)\b)`;

/** Returns whether a place calls the name that these symbols have, though none of them can be called. */
export function otherCallTest(
  model: Model,
  symbols: readonly SymbolRow[],
): (place: Pick<Position, "path" | "line" | "column">) => boolean {
  if (!symbols.every(isField)) return () => false;
  let arePlain: boolean | undefined;
  return ({ path, line, column }) => {
    const isOwnLanguage = symbols.every(({ family }) => family === model.files.at(path)?.family);
    // Elsewhere, code that is generated from a schema may have a method for each field.
    if (READS_BY_CALL.test(path) || !(isOwnLanguage || SCRIPT_FILE.test(path))) return false;
    const file = textFile(model, path);
    const offset = file.startOfLine(line) + column - 1;
    const isCall = symbols.some(({ name }) => file.text.startsWith(`${name}(`, offset));
    return isCall && (arePlain ??= symbols.every((symbol) => isPlainField(model, symbol)));
  };
}

function isPlainField(model: Model, symbol: SymbolRow): boolean {
  const name = plainName(symbol.name);
  if (!isField(symbol) || READS_BY_CALL.test(symbol.path) || !/^\w+$/.test(name)) return false;
  const type = String.raw`(?:Optional\[|Option<|Mapped\[|\*|\[\])?${PLAIN}(?:\[[^\]]*\]+|<[^>]*>+)?[\]>?]?(?:\s*\|\s*(?:None|null|undefined))*`;
  const typed = new RegExp(
    String.raw`\b${name}[?!]?(?::\s*|[ \t]+)${type}[ \t]*(?:[=,;)\x60#/\r\n]|$)|\b${PLAIN}\??\s+\$?${name}\b`,
  );
  const declaration = declarationText(model, symbol);
  const valued = new RegExp(
    String.raw`\b${name}\s*=\s*(?:${LITERAL}(?:[^\n]*["'\x60\]]|[\w.]*);?\s*$|(?:models|forms|serializers)\.(?!Many|Foreign|OneTo)\w+Field\()`,
  );
  if (typed.test(declaration) || valued.test(declaration)) return true;

  // `self.sort = sort` has the type of the parameter.
  if (!new RegExp(String.raw`\.${name}\s*=\s*${name}\b`).test(declaration)) return false;
  const around = symbolsIn(model, model.files.at(symbol.path)?.id ?? 0).findLast(
    ({ kind, line, endLine }) => kind === "method" && line <= symbol.line && symbol.line <= endLine,
  );
  return around !== undefined && typed.test(declarationText(model, { ...around, endLine: symbol.line }));
}
