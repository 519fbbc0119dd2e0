// Which files in a folder of notes are notes, and which can be passed over unread.

const MARKDOWN = /\.(?:md|markdown|mdx|mdown|mkdn?|mdwn)$/i;
const ATTACHMENT =
  /\.(?:png|jpe?g|gif|webp|svg|ico|pdf|mp4|mov|webm|zip|gz|db|sqlite)$|^\.(?:DS_Store|git\w+)$/i;
/** The folders of git, of sync programs and of note apps, which hold old and deleted copies. */
const TOOL_FOLDER = /^\.(?:git|obsidian|trash|history|stversions)$/i;
/** What an editor, a merge or a write in progress leaves beside a note. */
const LEFTOVER = /~$|^\.?#|^\._|\.(?:sw[a-p]|te?mp|amk-draft|[\da-f-]{36})$/i;
const COPY = /^(.+)\.(?:bak|orig|rej|old)$/i;

export function isNoteName(name: string): boolean {
  return MARKDOWN.test(name) && !/^readme\./i.test(name);
}

/** `siblings` are the names beside it. A copy whose original is gone may be the only form of a note. */
export function isClutter(name: string, siblings: readonly string[]): boolean {
  const original = COPY.exec(name)?.[1];
  if (original !== undefined) return siblings.includes(original);
  return [ATTACHMENT, TOOL_FOLDER, LEFTOVER].some((pattern) => pattern.test(name));
}
