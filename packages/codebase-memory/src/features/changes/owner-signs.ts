// Many types have a field of the same name. The code around an untraced use usually names the type that it is about.
import { CALL_ROLES } from "../../facts/occurrences.js";
import { isType } from "../../facts/symbol-kinds.js";
import { cached } from "../../model/lists.js";
import type { Model, SymbolRow } from "../../model/model.js";
import { isColumn, tableNamesOf, tablesAt } from "../../model/schema/other-columns.js";
import { declarationOf } from "../../model/schema/tables.js";
import { ownerNameOf, symbolsIn } from "../../model/symbols.js";
import { partsOf, type Match } from "../../model/text/search.js";
import type { TextFile } from "../../model/text/text-file.js";
import type { Gone } from "./gone.js";

/** How near to a place the owner is named. `RIVAL` means that the owner of a namesake is named nearer. */
export const SIGN = { RIVAL: -1, NONE: 0, FILE: 1, FUNCTION: 2, LINE: 3 } as const;

/** How many lines are read on each side of a place, in a function and elsewhere. */
const [FUNCTION_REACH, OTHER_REACH] = [60, 5];
const MAX_CHARACTERS = 5_000;
const MAX_BRACKETS = 3;
const MAX_OWNER_WORDS = 6;

export class OwnerSigns {
  /** The symbols that have the name in some spelling, and belong to something else. */
  readonly namesakes: SymbolRow[];
  /** For each type's name, as `keyOf` gives it: whether it is the owner. */
  readonly #owners = new Map<string, boolean>();
  /** The last words of the names of the namesakes' owners, other than that of the owner's own name. */
  readonly #rivalNouns: Set<string>;
  readonly #files = new Map<string, boolean>();

  constructor(
    private readonly model: Model,
    private readonly gone: Gone,
  ) {
    const { owner, name, otherNames, edit } = gone;
    const own = owner
      ? [owner.name, ...owner.otherNames, ...(isColumn(gone) ? tableNamesOf(model, gone) : [])]
      : [];
    for (const each of own) this.#owners.set(keyOf(each), true);

    this.namesakes = model.symbols
      .where({ names: [name, ...otherNames].flatMap((each) => (owner ? spellingsOf(each) : each)) })
      .filter(
        (each) => each.id !== edit.now?.id && !this.isOwners(each) && !declarationOf(model, each)?.fate,
      );
    const rivals = this.namesakes.filter(({ isTest }) => !isTest).map(lastOwnerOf);
    for (const type of model.symbols.where({ names: rivals }).filter(isType))
      if (!this.#owners.has(keyOf(type.name))) this.#owners.set(keyOf(type.name), false);
    const nounOf = (type: string) => keyOf(partsOf(type).at(-1) ?? "");
    this.#rivalNouns = new Set(
      rivals.map(nounOf).filter((noun) => noun !== "" && noun !== nounOf(owner?.name ?? "")),
    );
  }

  /** Whether a symbol belongs to something of the owner's name, as a model's field and its column do. */
  isOwners(symbol: Pick<SymbolRow, "name" | "qualifiedName">): boolean {
    return this.#owners.get(keyOf(lastOwnerOf(symbol))) === true;
  }

  at(match: Match): number {
    const { file, line, offset, spelling } = match;
    const tables = tablesAt(match);
    if (tables.length > 0)
      return tables.some((name) => this.#owners.get(keyOf(name))) ? SIGN.LINE : SIGN.RIVAL;

    // `form.title` is more likely to be `FeedForm.title` than `Feed.title`.
    const receiver = keyOf(/(\w+)\??\.$/.exec(file.text.slice(Math.max(0, offset - 60), offset))?.[1] ?? "");
    if (this.#rivalNouns.has(receiver) && !this.#owners.get(receiver)) return SIGN.RIVAL;

    const around = file.source
      ? symbolsIn(this.model, file.source.id).filter((each) => each.startLine <= line && line <= each.endLine)
      : [];
    const host = around.find(({ kind }) => kind === "function" || kind === "method") ?? around.at(-1);
    const reach = host ? FUNCTION_REACH : OTHER_REACH;
    const start = Math.max(
      offset - MAX_CHARACTERS,
      file.startOfLine(Math.max(line - reach, host?.startLine ?? 1)),
    );
    const end = Math.min(
      offset + MAX_CHARACTERS,
      file.startOfLine(Math.min(line + reach, host?.endLine ?? Infinity) + 1),
    );
    if (this.#declaresAsOwner(file.text.slice(start, offset))) return SIGN.LINE;
    const named = this.#namedIn(file.text.slice(start, end), start).filter(
      ({ at }) => at < offset || at >= offset + spelling.length,
    );
    // What a name belongs to is usually written before it.
    const distance = ({ at }: { at: number }) => (at < offset ? offset - at : 3 * (at - offset));
    named.sort((a, b) => distance(a) - distance(b));
    // In `createShare({ boardId, slug })`, the call says more about `slug` than its neighbour does.
    const heads = headsAround(file, offset, start);
    const inHead = heads.flatMap(([from, to]) => named.filter(({ at }) => from <= at && at < to));
    const [nearest] = [...inHead, ...named];
    if (nearest)
      return !nearest.isOwn ? SIGN.RIVAL : file.lineAt(nearest.at) === line ? SIGN.LINE : SIGN.FUNCTION;

    const others =
      host && file.source
        ? this.#namedIn([host.qualifiedName, ...this.#calleesOf(host, file.source.id)].join(" "))
        : [];
    if (others.length > 0 && others.every(({ isOwn }) => isOwn)) return SIGN.FUNCTION;
    return this.isNamedIn(file) ? SIGN.FILE : SIGN.NONE;
  }

  /** Whether a text ends with `x.`, and declares `x` as in `x: Feed`, `x *model.Feed` or `Feed x`. */
  #declaresAsOwner(text: string): boolean {
    const variable = /(?<![\w.])(\w+)(?:[?!]?\.|->)$/.exec(text.slice(-60))?.[1];
    const owner = this.gone.owner?.name ?? "";
    if (variable === undefined || !/^\w+$/.test(owner)) return false;
    const typeLast = `\\b${variable}\\??:? [*&]?(?:mut |\\w+\\.)?${owner}(?![\\w.[])`;
    return new RegExp(`${typeLast}|\\b${owner}[ *&?$]+${variable}\\b`).test(text);
  }

  isNamedIn({ path, text }: TextFile): boolean {
    return cached(this.#files, path, () => {
      // Most files lack even the owner's first word, and need not be split into words.
      const first = singular(partsOf(this.gone.owner?.name ?? "")[0]?.toLowerCase() ?? "").slice(0, -1);
      const whole = `${path} ${text}`;
      const mayHave = this.gone.owner?.otherNames.length || whole.toLowerCase().includes(first);
      return Boolean(mayHave) && this.#namedIn(whole).some(({ isOwn }) => isOwn);
    });
  }

  /** The signatures of what a function calls. */
  #calleesOf(host: SymbolRow, file: number): string[] {
    const calls = this.model.occurrences
      .tracedIn(file, CALL_ROLES)
      .filter(({ line }) => host.startLine <= line && line <= host.endLine);
    return this.model.symbols
      .where({ ids: calls.map(({ symbol }) => symbol) })
      .map(({ signature }) => signature);
  }

  /** `createBoard` and `boards` name `Board`, and `dashboard` does not. The longest name at a word wins. */
  #namedIn(text: string, offset = 0): { at: number; isOwn: boolean }[] {
    const found = [];
    for (const { 0: word, index } of text.matchAll(/\w+/g)) {
      const parts = partsOf(word);
      for (let first = 0; first < parts.length; first++) {
        for (let last = Math.min(parts.length, first + MAX_OWNER_WORDS); last > first; last--) {
          const isOwn = this.#owners.get(keyOf(parts.slice(first, last).join("")));
          if (isOwn === undefined) continue;
          found.push({ at: offset + index + parts.slice(0, first).join("").length, isOwn });
          first = last - 1;
        }
      }
    }
    return found;
  }
}

/**
 * The ranges that lead up to an offset, the nearest first: the expression that it ends, and then the text before each
 * bracket that is still open there, on that bracket's line.
 */
function headsAround({ text }: TextFile, offset: number, limit: number): [number, number][] {
  const chain = /[\w$.?!>:'"[-]*$/.exec(text.slice(Math.max(limit, offset - 100), offset))?.[0] ?? "";
  const heads: [number, number][] = [[offset - chain.length, offset]];
  for (
    let at = offset - 1, depth = 0;
    at >= Math.max(limit, offset - MAX_CHARACTERS) && heads.length <= MAX_BRACKETS;
    at--
  ) {
    const character = text.charAt(at);
    if (")}".includes(character)) depth++;
    else if ("({".includes(character) && depth-- === 0) {
      // A block's head is about the whole block, and says no more than the lines in it.
      if (character === "{" && /(\)|=>|else|try)\s*$/.test(text.slice(Math.max(0, at - 6), at))) break;
      heads.push([text.lastIndexOf("\n", at) + 1, at]);
      depth = 0;
    }
  }
  return heads;
}

const lastOwnerOf = (symbol: Pick<SymbolRow, "name" | "qualifiedName">) =>
  ownerNameOf(symbol).replace(/.*\./, "");

/** `FeedEntry` and `feed_entries` have the same key. */
const keyOf = (name: string) => singular(name.replaceAll("_", "").toLowerCase());
const singular = (word: string) => word.replace(/ies$/, "y").replace(/(?<=ss|x|ch|sh)es$|(?<!s)s$/, "");

/** `feed_id` as `feed_id`, `feedId`, `feedID`, `FeedId` and `FeedID`. */
function spellingsOf(name: string): string[] {
  const words = partsOf(name).map((part) => part.toLowerCase());
  const pascal = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
  const acronym = pascal.replace(/[A-Z][a-z]*$/, (last) => last.toUpperCase());
  const camels = [pascal, acronym].map((each) => each.charAt(0).toLowerCase() + each.slice(1));
  return [name, words.join("_"), pascal, acronym, ...camels];
}
