/** A criterion's id. `AC-01`, `ac 1` and `AC1` have the same key. */
export interface Id {
  written: string;
  key: string;
  prefix: string;
}

const NUMBER = String.raw`\p{Nd}+(?:\.\p{Nd}+)*[a-z]?(?![A-Za-z\p{Nd}])`;
const USUAL = new RegExp(String.raw`^[[(\x60]?((AC|FR|NFR|SC|REQ)[-_ .]?(${NUMBER}))`, "iu");
/** Any other prefix needs punctuation after it, or "HTTP 429 is retried" would have an id. */
const OTHER = new RegExp(
  String.raw`^[[(\x60]?((\p{L}{1,12})[-_ ]?(${NUMBER}))(?=\x60?\s*(?:[:：)\]—–]|[.-]\s))`,
  "u",
);
const AFTER_ID = /^[\s:：.)\]—–→-]+/;
const MAX_RANGE = 200;

/** The id that a text starts with, and the rest of it. */
export function leadingId(text: string): { id: Id; rest: string } | undefined {
  const [whole, written, prefix, number] = USUAL.exec(text) ?? OTHER.exec(text) ?? [];
  if (!whole || !written || !prefix || !number) return undefined;
  const rest = text.slice(whole.length + (whole.startsWith("`") ? 1 : 0)).replace(AFTER_ID, "");
  return { id: { ...idOf(prefix, number), written: written.replaceAll(" ", "") }, rest };
}

/** The id of an item that has only its number in a list. */
export function numberedId(number: number | string): Id {
  return idOf("AC", String(number));
}

/** The key of an id that was typed on its own. */
export function keyOf(typed: string): string | undefined {
  return /^\d+$/.test(typed) ? numberedId(typed).key : leadingId(`${typed}:`)?.id.key;
}

function idOf(written: string, number: string): Id {
  const prefix = written.normalize("NFKC").toUpperCase();
  const key =
    prefix +
    number
      .normalize("NFKC")
      .replace(/(?<!\d)0+(?=\d)/g, "")
      .toLowerCase();
  return { written: key, key, prefix };
}

/** The keys of the ids that a text mentions, with ranges such as `AC1–3` spelt out, and the text without them. */
export function mentionsIn(text: string, prefixes: readonly string[]): { keys: string[]; rest: string } {
  const prefix = String.raw`(?:${prefixes.join("|")})[-_ .]?`;
  const mention = new RegExp(
    String.raw`(?<![A-Za-z\d_])(${prefixes.join("|")})[-_ .]?(${NUMBER})` +
      String.raw`(?:(?:[–~～-]|\.\.)(?:${prefix})?(\d+)| (?:to|through|–) ${prefix}(\d+))?`,
    "giu",
  );
  const keys: string[] = [];
  const rest = text.replace(mention, (_, name: string, first: string, ...ends: (string | undefined)[]) => {
    const span = Math.min(Number(ends[0] ?? ends[1]) - Number(first), MAX_RANGE);
    const others = Array.from({ length: span > 0 ? span : 0 }, (_, at) => String(Number(first) + at + 1));
    keys.push(...[first, ...others].map((number) => idOf(name, number).key));
    return "";
  });
  return { keys, rest: rest.replace(/^(?:[\s:：.,/&()[\]—–→-]|\band\b)+/, "") };
}
