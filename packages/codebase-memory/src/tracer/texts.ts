// A traced text may hold more than characters. These marks are part of the string, so they survive concatenation.
// They come from Unicode's private use area, which no URL has.

/** In a string, this stands for a part that is known only at run time. */
export const UNKNOWN_PART = "{?}";

const CHOICE = /\uE000([^\uE000\uE002]*)\uE002/;
const SETTING = /\uE003([^\uE004\uE005]*)(?:\uE004([^\uE005]*))?\uE005/g;
const ROUTE_NAME = /\uE006([^\uE007]*)\uE007/;

const MAX_CHOICES = 16;
const MAX_CHOICE_LENGTH = 2_000;

/** A text that is one of several. */
export function oneOf(texts: readonly string[]): string {
  const distinct = [...new Set(texts)];
  const whole = distinct.length === 1 ? distinct.join("") : `\uE000${distinct.join("\uE001")}\uE002`;
  return whole.length > MAX_CHOICE_LENGTH ? UNKNOWN_PART : whole;
}

/** Each text that a text may be. */
export function choicesIn(text: string): string[] {
  const open = new Set([text]);
  const done: string[] = [];
  for (const each of open) {
    const found = CHOICE.exec(each);
    if (!found) done.push(each);
    else if (open.size < MAX_CHOICES ** 2)
      for (const choice of (found[1] ?? "").split("\uE001")) open.add(each.replace(CHOICE, () => choice));
  }
  return done.length > 0 ? done.slice(0, MAX_CHOICES) : [UNKNOWN_PART];
}

/** A value that whoever runs the program may set, such as an environment variable. */
export interface Setting {
  name: string;
  /** Absent if the source gives it none. */
  default?: string;
}

export function settingText({ name, default: fallback }: Setting): string {
  return `\uE003${name}${fallback === undefined ? "" : `\uE004${withDefaults(fallback)}`}\uE005`;
}

export function settingsIn(text: string): Setting[] {
  return [...text.matchAll(SETTING)].map(([, name = "", fallback]) => ({ name, default: fallback }));
}

export function leadingSetting(text: string): Setting | undefined {
  return text.startsWith("\uE003") ? settingsIn(text)[0] : undefined;
}

/** The setting that a text is, if it is nothing else. */
export function soleSetting(text: string): Setting | undefined {
  return text.indexOf("\uE005") === text.length - 1 ? leadingSetting(text) : undefined;
}

/** For an option that may be left out, and so is empty when its setting is. */
export function emptyUnlessSet(text: string): string {
  const setting = soleSetting(text);
  return setting ? settingText({ ...setting, default: setting.default ?? "" }) : text;
}

/** After `if path == "" { path = "/api" }`, a variable holds a setting or else its default. */
export function settingWithFallback(values: readonly unknown[]): string | undefined {
  const texts = [...new Set(values)].filter((value) => typeof value === "string");
  const setting = texts.map(soleSetting).find(Boolean);
  const fallback = texts.find((text) => settingsIn(text).length === 0);
  if (new Set(values).size !== 2 || !setting || setting.default || fallback === undefined) return undefined;
  return settingText({ name: setting.name, default: fallback });
}

/** A text as it is when nothing is configured. */
export function withDefaults(text: string): string {
  return text.replace(SETTING, (_, _name, fallback: string | undefined) => fallback ?? UNKNOWN_PART);
}

/** The URL that a framework makes from a route's name. */
export const urlOfRoute = (name: string) => `\uE006${name}\uE007`;

export const routeNameIn = (text: string): string | undefined => ROUTE_NAME.exec(text)?.[1];
