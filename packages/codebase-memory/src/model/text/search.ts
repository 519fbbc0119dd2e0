// Finds a text in every file that the ignore rules allow.
import type { Model } from "../model.js";
import { textFile, type TextFile } from "./text-file.js";

export interface Match {
  file: TextFile;
  offset: number;
  line: number;
  /** From 1, in UTF-16 code units. */
  column: number;
  /** The text as it is written there. */
  spelling: string;
}

export interface Search {
  /** Each is found as it is, between word boundaries. */
  texts: readonly string[];
  /** Each is also found in any case, and with its words joined by `_`, by `-` or by nothing. */
  names?: readonly string[];
  /** Those of `texts` that are also found in any case. */
  anyCase?: readonly string[];
  /** Finds `texts` inside words too. The word filters cannot help with that, so every file is opened. */
  withinWords?: boolean;
}

export interface Found {
  /** By path, and then in source order. */
  matches: Match[];
  /** The files that could not be searched. */
  unread: string[];
}

export function searchText(model: Model, search: Search): Found {
  const { texts, names = [], anyCase = [], withinWords = false } = search;
  const found: Found = { matches: [], unread: [] };
  const alternatives = [
    ...texts.map((text) => ({ length: text.length, pattern: escape(text) })),
    ...names.map((name) => ({ length: name.length, pattern: partsOf(name).map(escape).join("[_-]?") })),
  ].filter(({ pattern }) => pattern !== "");
  if (alternatives.length === 0) return found;
  // The longest comes first, or a name would hide the longer one that starts with it.
  const patterns = alternatives.sort((a, b) => b.length - a.length).map(({ pattern }) => pattern);
  const expression = new RegExp(patterns.join("|"), names.length + anyCase.length > 0 ? "gi" : "g");
  const [exact, loose] = [new Map(texts.map((text) => [text, text])), new Set(names.map(folded))];
  const caseless = new Set(anyCase.map((text) => text.toLowerCase()));

  const joined = names.map((name) => partsOf(name).join(""));
  for (const path of model.filesThatMayHave(withinWords ? [""] : [...texts, ...joined])) {
    const file = textFile(model, path);
    if (file.isUnread) found.unread.push(path);
    for (let match; (match = expression.exec(file.text));) {
      const { 0: spelling, index: offset } = match;
      const isSought = exact.has(spelling) || caseless.has(spelling.toLowerCase());
      const isExact = isSought && (withinWords || isWhole(file.text, offset, spelling));
      const isWanted = isExact || (loose.has(folded(spelling)) && isWholeName(file.text, offset, spelling));
      if (!isWanted) {
        expression.lastIndex = offset + 1;
        continue;
      }
      const line = file.lineAt(offset);
      const column = offset - file.startOfLine(line) + 1;
      // A slice of the file's text would keep all of that text in memory.
      found.matches.push({ file, offset, line, column, spelling: exact.get(spelling) ?? spelling });
    }
  }
  return found;
}

/** The words of `feedID`, `feed_id` or `HTTPFeed`. */
export function partsOf(name: string): string[] {
  return name.split(/[_-]+|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=[a-z])(?=\d)/).filter(Boolean);
}

const folded = (name: string) => name.replace(/[_-]/g, "").toLowerCase();
const escape = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** Scripts from here on, such as Chinese, put no spaces between words. */
const FIRST_UNSPACED = "\u0e00";

function isWordCharacter(character = " "): boolean {
  return character < "\x80" ? /\w/.test(character) : character < FIRST_UNSPACED && /\p{L}/u.test(character);
}

function isWhole(text: string, offset: number, spelling: string): boolean {
  const continuesBefore = isWordCharacter(spelling[0]) && isWordCharacter(text[offset - 1]);
  return (
    !continuesBefore && !(isWordCharacter(spelling.at(-1)) && isWordCharacter(text[offset + spelling.length]))
  );
}

/** `feed-id` is only a part of `feed-id-list`. Two underscores join whole names, as in a query for `author__name`. */
function isWholeName(text: string, offset: number, spelling: string): boolean {
  const end = offset + spelling.length;
  const [before, after] = [text.slice(Math.max(0, offset - 3), offset), text.slice(end, end + 3)];
  if (spelling.includes("-") && (/\w[-_]+$/.test(before) || /^[-_]+\w/.test(after))) return false;
  const starts = !isWordCharacter(before.at(-1)) || /[a-z\d]__$/i.test(before);
  return starts && (!isWordCharacter(after[0]) || /^__[a-z]/i.test(after));
}
