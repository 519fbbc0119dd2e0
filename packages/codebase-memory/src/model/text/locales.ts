// Which files hold translations, and for which language.
import { fileNameOf } from "../../languages/paths.js";

export interface LocaleFile {
  path: string;
  /** The path without its language, which the same texts in other languages share. */
  set: string;
  /** As the path has it. It is empty for the fallback, such as `messages.properties`. */
  language: string;
}

const FORMAT =
  /\.(json5?|ya?ml|toml|properties|arb|resx|strings|xcstrings|xml|xlf|xliff|ftl|po|php|ini|[jt]s)$/;
const HOME =
  /(^|[/._-])(locales?|i18n|l10n|intl|langs?|languages?|translations?|messages|locali[sz]ations?)[/._-]|\.(arb|resx|strings|xcstrings|po|ftl)$|\/values[^/]*\/strings\.xml$/i;
const CODE = String.raw`(?!js\b|ts\b|ui\b)[a-z]{2}(?:[-_]r?(?:[A-Z][a-z]{3}|[A-Za-z]{2}|\d{3})){0,2}`;
/** At the end of the file's name, or as a folder's. */
const PLACES = [
  new RegExp(String.raw`(?:[._]|(?<=^|/))(${CODE})(?=\.\w+$)`),
  new RegExp(String.raw`(?:(?<=/values)-|(?<=^|/))(${CODE}|Base)(?=(?:\.lproj)?/(?:[^/]+/)?[^/]+$)`),
];
const FALLBACK = /\.(properties|resx|xcstrings)$|\/values\/strings\.xml$/;
const MAIN_LANGUAGES = [/^$/, /^en$/, /^en[-_]r?us$/i, /^(en[-_]|Base$)/];

export function localeFileAt(path: string): LocaleFile | undefined {
  if (!FORMAT.test(path) || !HOME.test(path) || fileNameOf(path).startsWith("_")) return undefined;
  for (const place of PLACES) {
    const language = place.exec(path)?.[1];
    if (language) return { path, set: path.replace(place, ""), language };
  }
  return FALLBACK.test(path) ? { path, set: path, language: "" } : undefined;
}

/** Lowest for the language in which texts are most likely written first. A file of no locale has 0. */
export function localeRank(path: string): number {
  const language = localeFileAt(path)?.language ?? "";
  const rank = MAIN_LANGUAGES.findIndex((each) => each.test(language));
  return rank < 0 ? MAIN_LANGUAGES.length : rank;
}

export const isMainLocale = (path: string) => localeRank(path) < MAIN_LANGUAGES.length;

/** Whether a match lies in the text of a translation, and not in its key. */
export function isInTranslatedText(path: string, lineBefore: string): boolean {
  return (
    localeFileAt(path) !== undefined &&
    /^\s*(["'][^"']*["']|[\w.-]+)\s*(:|=>?)|^\s*(msgid|msgstr\S*) "|^\s*<(string|value|source|target)\b[^>]*>/.test(
      lineBefore,
    ) &&
    !/\{\s*$|[{,]\s*["']$/.test(lineBefore)
  );
}
