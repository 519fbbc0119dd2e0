// Tells overloads apart by their signatures, which are all that the index keeps of their parameters.
import { conventionsOf } from "../languages/catalog.js";
import { words } from "../languages/words.js";
import type { SymbolRow } from "./model.js";

const MODIFIERS = words(
  "const volatile struct enum class typename unsigned signed final ref out in params this",
);
const TYPE_VARIABLE = /^(\p{Lu}\d?|T\p{Lu}\p{Ll}\w*)(\[\])*$/u;

/** Of one type's methods of the same name, those that take what `method` takes. */
export function fitting(method: SymbolRow, candidates: readonly SymbolRow[]): SymbolRow[] {
  const own = parameterTypes(method);
  if (!own) return [...candidates];
  const where = (agree: (a: string, b: string) => boolean) =>
    candidates.filter((other) => {
      const theirs = parameterTypes(other);
      return (
        !theirs || (theirs.length === own.length && own.every((type, at) => agree(type, theirs[at] ?? "")))
      );
    });

  // One language of a family may write `Int` where another writes `int`.
  const same = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();
  const exact = where(same);
  return exact.length > 0
    ? exact
    : where((a, b) => same(a, b) || TYPE_VARIABLE.test(a) || TYPE_VARIABLE.test(b));
}

/** Whether these namesakes take more than one list of parameters. */
export function areOverloads(symbols: readonly SymbolRow[]): boolean {
  return new Set(symbols.map((symbol) => parameterTypes(symbol)?.join())).size > 1;
}

/** Each type's last name. `undefined` in a language without overloads, or if the signature was cut short. */
function parameterTypes(symbol: SymbolRow): string[] | undefined {
  const { name, signature } = symbol;
  const { hasOverloads, parameterTypeComesLast = false } = conventionsOf(symbol);
  if (!hasOverloads) return undefined;
  const start = signature.search(new RegExp(String.raw`(?<![\w@])${name.replace(/\W/g, "\\$&")} ?[(<]`));
  if (start < 0) return undefined;

  const parameters = [""];
  let depth = 0;
  for (const character of signature.slice(start + name.length).replace(/[-=]>/g, "")) {
    if ("(<{".includes(character)) depth++;
    else if (")>}".includes(character)) depth--;
    else if (depth === 1 && character === ",") parameters.push("");
    else if (depth === 1) parameters[parameters.length - 1] += character;

    // The bracket that closed ended a list of type parameters.
    if (depth === 0 && character === ">") parameters.splice(0, Infinity, "");
    if (depth === 0 && character === ")") {
      const written = parameters.filter((each) => !/^\s*(void)?\s*$/.test(each));
      return written.map((each) => typeIn(each, parameterTypeComesLast));
    }
  }
  return undefined;
}

function typeIn(parameter: string, isNameFirst: boolean): string {
  const declared = parameter.replace(/=.*|@[\w.]+|^\s*\[\w.*?\]/g, "").replace(/\w+(::|\.(?!\.))/g, "");
  const names = (declared.match(/[\p{L}\d_$]+/gu) ?? []).filter((word) => !MODIFIERS.has(word));
  const type = (isNameFirst ? names.at(-1) : names[0]) ?? "";
  return /\[\]|\.\.\./.test(declared) ? `${type}[]` : type;
}
