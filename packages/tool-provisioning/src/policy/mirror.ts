import { parsedText } from "../documents.js";

export const mirrorSchema = parsedText(
  parseMirror,
  "It must be an HTTP or HTTPS URL, with no credentials or query",
);

function parseMirror(text: string): string | undefined {
  if (!URL.canParse(text)) return undefined;
  const { protocol, origin, pathname, href } = new URL(text);
  const isPlain = /^https?:$/.test(protocol) && href === origin + pathname;
  return isPlain ? href.replace(/\/?$/, "/") : undefined;
}

/** Whether an address from the user's own settings, which may hold a login, is that of `mirror`. */
export function isMirror(address: string, mirror: string): boolean {
  if (!URL.canParse(address)) return false;
  const { origin, pathname } = new URL(address);
  return parseMirror(origin + pathname) === mirror;
}
