// Declarations that add to a dependency's types, or to the platform's, are used by whatever uses those.
import { conventionsOf } from "../../languages/catalog.js";
import { memoize } from "../../model/memoize.js";
import type { Model, SymbolRow } from "../../model/model.js";
import { textFile, type TextFile } from "../../model/text/text-file.js";

export function isAugmentation(model: Model, symbol: SymbolRow): boolean {
  const { path, line } = symbol;
  // What a script declares is global, and merges with the declarations of the same name.
  if (
    conventionsOf(symbol).declarationFile?.test(path) &&
    !/^(import|export)\b/m.test(textFile(model, path).text)
  )
    return true;
  return blocksIn(model, path).some(({ start, end }) => start <= line && line <= end);
}

const blocksIn = memoize((model, path: string) => {
  const { augmentation } = conventionsOf({ path });
  if (!augmentation) return [];
  const file = textFile(model, path);
  return [...file.text.matchAll(augmentation)]
    .filter(({ index }) => !file.literalAt(index))
    .map(({ index }) => ({ start: file.lineAt(index), end: file.lineAt(endOfBlock(file, index)) }));
});

function endOfBlock(file: TextFile, start: number): number {
  let depth = 0;
  for (const { 0: brace, index } of file.text.slice(start).matchAll(/[{}]/g)) {
    if (file.literalAt(start + index)) continue;
    depth += brace === "{" ? 1 : -1;
    if (depth === 0) return start + index;
  }
  return file.text.length;
}
