// Compares a request's URL, which may have unknown parts, with routes' paths in any framework's syntax.
import { UNKNOWN_PART } from "../../tracer/texts.js";

type Segment =
  | { kind: "text"; text: string }
  /** `accepts` is for a parameter with a type, or with text around it. */
  | { kind: "parameter"; accepts?: RegExp; hasText?: true }
  | { kind: "rest"; mayBeEmpty: boolean };

export interface Pattern {
  /** Its prefix is unknown. */
  isOpen: boolean;
  segments: Segment[];
}

const PARAMETER =
  /\(\?P?<\w+>(?:[^()]|\([^()]*\))*\)|\{(?:[^{}]|\{[^{}]*\})*\}|<[^>]*>|\[+[^\]]*\]+[+*]?|:\w+(?:\([^)]*\))?\??|\([^)]*\)|\*\w*|\$\w+/g;
const REST = /^\*|^\$$|<path:|:path\}|\.\.\.|\{\*|\(\?P<\w+>\.[*+]\)|^:\w+[*+]$/;
const NUMERIC = /<int:|:(int|long)\b|[>:(](\\d|\[0-9\])[+*][)}]/;
const MAX_FORMS = 8;

/** A path has one form for each choice among its optional parts. */
export function patternsOf(route: string): Pattern[] {
  return formsOf(route).map((form) => {
    // A regular expression's `[^/]` does not end a segment.
    const parts = form.replaceAll("[^/", "[^").replace("{$}", "").split("/").filter(Boolean);
    const isOpen = parts[0] === UNKNOWN_PART;
    return { isOpen, segments: parts.slice(isOpen ? 1 : 0).map(segmentOf) };
  });
}

/** `(/:page)` in Rails, `{/:page}` in Express, and `:page?` or `{page?}` in others. */
const OPTIONAL = /\(([/.][^()?]*)\)\??|\{(\/[^{}]*)\}|(\/:\w+)\?|(\/\{\w+(?::\w+)?\?\})|(\/)\?/;

function formsOf(route: string): string[] {
  const forms = new Set([route]);
  for (const form of forms) {
    const found = OPTIONAL.exec(form);
    if (!found || forms.size > MAX_FORMS) continue;
    const part = found.slice(1).join("").replace("?", "");
    forms.delete(form);
    forms.add(form.replace(OPTIONAL, "")).add(form.replace(OPTIONAL, () => part));
  }
  return [...forms];
}

function segmentOf(written: string): Segment {
  if (REST.test(written)) return { kind: "rest", mayBeEmpty: /^\[\[|^\*+$|\*\)?$/.test(written) };
  const texts = written.split(PARAMETER).map((text) => text.replaceAll("\\", ""));
  if (texts.length === 1) return { kind: "text", text: texts.join("") };
  if (texts.join("") === "")
    return { kind: "parameter", accepts: NUMERIC.test(written) ? /^\d+$/ : undefined };
  return { kind: "parameter", accepts: around(texts, ".+"), hasText: texts.join("") !== "." || undefined };
}

const around = (texts: readonly string[], gap: string) =>
  new RegExp(
    `^${texts
      .slice(0, 4)
      .map((text) => text.replace(/\W/g, "\\$&"))
      .join(gap)}${texts.length > 4 ? "" : "$"}`,
  );

export interface Fit {
  /** One digit for each segment. Of two routes that fit, a server chooses the one whose rank sorts later. */
  rank: string;
  /** An unknown part was taken to be some text of the route. */
  isGuess: boolean;
}

/** How the segments of a URL fit those of a route, if they do. At least one text must agree, unless both are empty. */
export function fitOf(given: readonly string[], segments: readonly Segment[]): Fit | undefined {
  let rank = "";
  let isGuess = false;
  let agrees = segments.length === 0;
  for (const [at, segment] of segments.entries()) {
    const part = given[at];
    if (segment.kind === "rest")
      return agrees && (part !== undefined || segment.mayBeEmpty) ? { rank: `${rank}0`, isGuess } : undefined;
    if (part === undefined) return undefined;
    const isKnown = !part.includes(UNKNOWN_PART);
    if (segment.kind === "parameter") {
      const { accepts } = segment;
      if (accepts && !accepts.test(part.replaceAll(UNKNOWN_PART, "0"))) return undefined;
      rank += accepts ? "3" : "2";
      agrees ||= segment.hasText === true;
    } else if (isKnown) {
      if (part !== segment.text) return undefined;
      rank += "4";
      agrees = true;
    } else if (at === given.length - 1 && part.replace(/(\{\?\})+$/, "") === segment.text) {
      // What follows the last word is a query.
      rank += "4";
      agrees = true;
    } else if (around(part.split(UNKNOWN_PART), ".*").test(segment.text)) {
      rank += "1";
      isGuess = true;
    } else return undefined;
  }
  if (given.length !== segments.length) return undefined;
  if (agrees) return { rank: `${rank}5`, isGuess };
  // `/7` may be meant for `/:id`, but so may any file that is served.
  return !isGuess && given.every((part) => !/[{.]/.test(part)) ? { rank, isGuess: true } : undefined;
}
