// A file's symbols as text. A long file's signatures cost more than an agent needs to choose what to read.
import { clip, counted, estimateTokens, renderPage, type Page } from "@amk/core/output";
import type { FileImport, Outline } from "../features/outline.js";
import { ownerNameOf, type CodeSymbol } from "../model/symbols.js";
import { fateRemark } from "./shared.js";

/** Up to this many tokens an outline has signatures, and up to the next it has its imports and private members. */
const SIGNATURE_TOKENS = 400;
const NAME_TOKENS = 800;
const MAX_BYTES = 8_000;

const DATA_KINDS = new Set(["property", "variable", "constant"]);

export function outlineLines(
  outline: Outline,
  { offset, full }: { offset: number; full: boolean },
): string[] {
  const imports = offset === 0 ? outline.imports : [];
  const detailed = renderPage(outline, signatureLine, { offset });
  if (full || estimateTokens(detailed.join("\n")) <= SIGNATURE_TOKENS)
    return [...importLines(imports), ...detailed];

  const { items, total } = withinBytes(outline);
  const owners = new Map(items.map((symbol) => [symbol.qualifiedName, symbol]));
  const ownerOf = (symbol: CodeSymbol) => owners.get(ownerNameOf(symbol));
  const isField = (symbol: CodeSymbol) =>
    DATA_KINDS.has(symbol.kind) && ownerOf(symbol) !== undefined && ownerOf(symbol)?.kind !== "namespace";
  const isPrivate = (symbol: CodeSymbol) =>
    symbol.kind === "method" && !symbol.exported && ownerOf(symbol)?.exported;

  const named = items.filter((symbol) => !isField(symbol));
  const isLong = estimateTokens(nameLines(named).join("\n")) > NAME_TOKENS;
  const shown = isLong ? named.filter((symbol) => !isPrivate(symbol)) : named;

  const next = offset + items.length;
  const left = [
    ...(isLong && imports.length > 0 ? [counted(imports.length, "import")] : []),
    ...(shown.length < named.length ? [counted(named.length - shown.length, "private method")] : []),
    ...(named.length < items.length ? [counted(items.length - named.length, "field")] : []),
  ];
  return [
    ...(isLong ? [] : importLines(imports)),
    ...nameLines(shown),
    `--full adds ${[...left, "signatures"].join(", ")}`,
    ...(next < total ? [`… ${total - next} more of ${total}: continue with --offset ${next}`] : []),
  ];
}

/** The tables and columns that later migrations dropped or renamed. A table stands for its columns. */
export function fateLines({ items }: Outline): string[] {
  const fates = new Map(items.map(({ qualifiedName, fate }) => [qualifiedName, fate]));
  return items.flatMap((symbol) => {
    const { fate, qualifiedName } = symbol;
    const ofOwner = fates.get(ownerNameOf(symbol));
    return fate && !(fate.path === ofOwner?.path && fate.line === ofOwner.line)
      ? qualifiedName + fateRemark(fate)
      : [];
  });
}

function importLines(imports: readonly FileImport[]): string[] {
  const titles: [FileImport["status"], string][] = [
    ["linked", "Imports"],
    ["external", "External"],
    ["missing", "Not found"],
  ];
  return titles.flatMap(([status, title]) => {
    const specifiers = imports.filter((each) => each.status === status).map(({ specifier }) => specifier);
    return specifiers.length > 0 ? [clip(`${title}: ${specifiers.join(", ")}`, 600)] : [];
  });
}

function withinBytes({ items, total }: Page<CodeSymbol>): Page<CodeSymbol> {
  let bytes = 0;
  return {
    items: items.filter(({ name }, at) => (bytes += Buffer.byteLength(name) + 12) <= MAX_BYTES || at === 0),
    total,
  };
}

function lineOf({ cell, line }: CodeSymbol): string {
  return cell === undefined ? String(line) : `cell ${cell}:${line}`;
}

function signatureLine(symbol: CodeSymbol): string {
  const { line, endLine, signature } = symbol;
  const owner = ownerNameOf(symbol);
  const depth = owner === "" || signature.includes(owner) ? 0 : owner.split(".").length;
  return `${"  ".repeat(depth)}${lineOf(symbol)}${line === endLine ? "" : `-${endLine}`} ${clip(signature, 140)}`;
}

/** Each symbol as `name:line`. A type starts a row, which its members continue. */
function nameLines(symbols: readonly CodeSymbol[]): string[] {
  const rows: { owner: string; words: string[] }[] = [];
  const isOwner = new Set(symbols.map(ownerNameOf));
  for (const symbol of symbols) {
    const { kind, name, qualifiedName } = symbol;
    const line = lineOf(symbol);
    const owner = ownerNameOf(symbol);
    const last = rows.at(-1);
    if (isOwner.has(qualifiedName) || !(DATA_KINDS.has(kind) || kind === "function" || kind === "method")) {
      rows.push({ owner: qualifiedName, words: [`${kind} ${clip(qualifiedName, 140)}:${line}`] });
    } else if (last?.owner === owner) last.words.push(`${clip(name, 140)}:${line}`);
    else
      rows.push({
        owner,
        words: [...(owner ? [`in ${clip(owner, 140)}`] : []), `${clip(name, 140)}:${line}`],
      });
  }
  return rows.map(({ words }) => words.join(" "));
}
