// The keys that a file of translations defines, and those that code asks for.

/** As in YAML, JSON, PHP, TOML, a properties file and Apple's strings. */
const ENTRY = /^(\s*)(?:"([^"]+)"|'([^']+)'|([\w.-]+))\s*(?::|=)/;
const NAMED =
  /<(?:string|string-array|plurals|data|trans-unit|unit)\b[^>]*?\b(?:name|id)="([^"]+)"|^msgid "(.+)"/;

/** Each key, with its parents and dots before it, and its line. */
export function keysDefinedIn(text: string): Map<string, number> {
  const keys = new Map<string, number>();
  const parents: { depth: number; key: string }[] = [];
  for (const [at, line] of text.split("\n").entries()) {
    const [, element, message] = NAMED.exec(line) ?? [];
    const [, space = "", ...forms] = ENTRY.exec(line) ?? [];
    const name = element ?? message ?? /^\[([\w.-]+)\]\s*$/.exec(line)?.[1] ?? forms.find(Boolean);
    if (name === undefined) continue;
    // A section of TOML holds keys that are not indented.
    const depth = line.startsWith("[") ? -1 : space.length;
    while ((parents.at(-1)?.depth ?? -2) >= depth) parents.pop();
    const key = parents.length > 0 ? `${parents.at(-1)?.key}.${name}` : name;
    parents.push({ depth, key });
    keys.set(key, at + 1);
  }
  return keys;
}

const KEY = String.raw`(\.?[A-Za-z][\w-]*(?:(?:\.|::?)[\w-]+)*)`;
const QUOTED = String.raw`["'\x60]${KEY}["'\x60]`;
/** A key that is joined with something else is only the start of one. */
const WHOLE = String.raw`(?=\s*[,)}]|\s*%>)`;
const ASKING = new RegExp(
  [
    String.raw`(?:(?<![\w$])(?:\$?tc?|T|[tT]r|Tr|__|trans|trans_choice|translate|getMessage|NSLocalizedString)|@lang|\b[tT]ranslate(?:Service)?\.(?:instant|get))(?:\(\s*| )${QUOTED}${WHOLE}`,
    String.raw`\bformatMessage\(\s*\{\s*id:\s*${QUOTED}`,
    String.raw`\bString\(localized:\s*${QUOTED}`,
    String.raw`(?:\s(?:i18nKey|keypath|contentKey|\w*[tT]ranslate)|<FormattedMessage\s+id)=\{?${QUOTED}`,
    String.raw`${QUOTED}\s*\|\s*(?:t|trans|translate|transloco)\b`,
    String.raw`\b[lL]ocalizer\[${QUOTED}`,
    String.raw`\bth:[\w-]+="#\{${KEY}[}(]`,
    String.raw`(?:(?<![\w.])R\.(?:string|plurals)\.|"@string/)(\w+)`,
    String.raw`(?:\.l10n|\b(?:L10n|AppLocalizations)\.of\(context\)!?)\.([a-z]\w*)`,
  ].join("|"),
  "g",
);
/** A call that brings its own text shows that text when the key is missing. */
const OWN_TEXT = /^\s*,\s*["'`]|^[^)>]*\b(default(Value|Message|s)?|_|value)\s*[:=]|^\s*,\s*\{?[^)]*\bscope:/;

/** Each key, with the offsets at which it is asked for without a text to fall back on. */
export function keysAskedIn(text: string): Map<string, number[]> {
  const keys = new Map<string, number[]>();
  for (const match of text.matchAll(ASKING)) {
    const { 0: whole, index } = match;
    const key = match.slice(1).find(Boolean);
    const end = index + whole.length;
    if (key && !OWN_TEXT.test(text.slice(end, end + 200)))
      keys.set(key, [...(keys.get(key) ?? []), index + whole.lastIndexOf(key)]);
  }
  return keys;
}
