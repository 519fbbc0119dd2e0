import { readFileSync, statSync, utimesSync } from "node:fs";
import { messageOf } from "../errors.js";
import { replaceFile } from "../project/replace-file.js";
import type { ForgetRequest, PrivateCopy } from "../skill/forgetting.js";
import { decodeText } from "../text/decode.js";

const MARK = "[forgotten]";

/** These keys hold amk's own values, such as times. A record would be unreadable without them. */
const STRUCTURAL_KEYS = new Set(["at", "change", "encoding", "kind", "level", "result", "savedAt", "status"]);

/** Puts a mark in place of a phrase in each of the files, and leaves the rest of their text. Lists those that held it. */
export function erasePhrase(
  files: readonly string[],
  description: string,
  { phrase, dryRun }: Pick<ForgetRequest, "phrase" | "dryRun">,
): PrivateCopy[] {
  const words = phrase.normalize().trim().split(/\s+/);
  const pattern = new RegExp(
    words.map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("\\s+"),
    "giu",
  );
  // An earlier mark is not searched, or forgetting "forgotten" would never end.
  const erase = (text: string) => {
    const erased = text
      .normalize()
      .split(MARK)
      .map((part) => part.replace(pattern, MARK))
      .join(MARK);
    return erased === text.normalize() ? text : erased;
  };

  return files.flatMap((path): PrivateCopy[] => {
    try {
      const { atime, mtime } = statSync(path);
      const text = decodeText(readFileSync(path)) ?? "";
      const erased = eraseInJson(text, erase) ?? erase(text);
      if (erased === text) return [];
      if (!dryRun) {
        replaceFile(path, erased);
        utimesSync(path, atime, mtime);
      }
      return [{ description, path }];
    } catch (error) {
      return [{ description, path, failure: messageOf(error) }];
    }
  });
}

/** JSON is searched by its strings, since escapes would hide the phrase in its text. `undefined` for any other text. */
function eraseInJson(text: string, erase: (text: string) => string): string | undefined {
  try {
    const before = JSON.stringify(JSON.parse(text));
    const after = JSON.stringify(
      JSON.parse(text, (key, value: unknown) =>
        typeof value === "string" && !STRUCTURAL_KEYS.has(key) ? erase(value) : value,
      ),
    );
    return after === before ? text : `${after}\n`;
  } catch {
    return undefined;
  }
}
