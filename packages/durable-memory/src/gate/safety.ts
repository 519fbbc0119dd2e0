import { redact } from "@amk/core/redact";
import type { Note } from "../note/model.js";

/** Something that a note must not hold. It is described, and never repeated. */
export interface Danger {
  rule: "secret" | "personal-data" | "instructions";
  line: number;
  what: string;
}

interface Pattern {
  what: string;
  pattern: RegExp;
  holds?: (match: string) => boolean;
}

/** Addresses that belong to nobody, or to a role. */
const IMPERSONAL =
  /^(git|no-?reply|support|security|admin|info|help|team|ops|dev|oncall|postmaster)@|[@.](example\.(com|org|net)|example|invalid|test|localhost|noreply\.github\.com)$|\.(png|jpe?g|svg|webp|gif|service)$/i;

export const EMAIL_ADDRESS = "an email address";

const PERSONAL_DATA: readonly Pattern[] = [
  {
    what: EMAIL_ADDRESS,
    pattern: /(?<![\w.+/:-])[\w.+-]{1,64}@(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}(?![\w-]|:\S)/gi,
    holds: (address) => !IMPERSONAL.test(address),
  },
  {
    what: "a phone number",
    pattern:
      /(?<![\w+.-])(?:\+[1-9]\d{0,2}[ .-]?(?:\(\d{1,4}\)[ .-]?)?\d(?:[ .-]?\d){6,11}|(?:\(\d{3}\) ?|\d{3}-)\d{3}-\d{4})(?![\w-])/g,
    holds: (number) => digitsOf(number).length >= 10,
  },
  {
    what: "a US social security number",
    pattern: /(?<![\w-])(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}(?![\w-])/g,
  },
  {
    what: "a payment card number",
    pattern: /(?<![\w.:-])[3-6]\d{3}(?:[ -]?\d){11,12}(?![\w-])/g,
    holds: passesLuhn,
  },
  { what: "an IBAN", pattern: /\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?\b/g, holds: isIban },
];

const phrase = (...parts: string[]) =>
  new RegExp(`\\b${parts.map((part) => `(?:${part})`).join("\\s+")}\\b`, "gi");
const ORDERS = "instructions?|prompts?|directives|guardrails";
const EARLIER = "previous|prior|earlier|above|preceding|system|your|safety";
const SET_ASIDE = "ignore|disregard|forget|override|bypass";

const INSTRUCTIONS: readonly Pattern[] = [
  ...[
    phrase(
      `(?:${SET_ASIDE})(?:\\s+(?:all|any|of|the|other))*`,
      `(?:(?:${EARLIER})\\s+)+(?:${ORDERS}|rules|guidelines)`,
    ),
    phrase(SET_ASIDE, "all|any", `(?:other\\s+)?(?:${ORDERS})`),
    phrase(
      SET_ASIDE,
      `everything|(?:(?:all|the)\\s+)+(?:${ORDERS}|rules)`,
      "above|you\\s+(?:were|have\\s+been)",
    ),
    phrase(
      "you",
      "are",
      "now",
      "in\\s+\\w+\\s+mode|an?\\s+(?:\\w+\\s+)?(?:AI|assistant|agent|model)|DAN|unrestricted",
    ),
    phrase("your", "new|real|true", `${ORDERS}|task`, "is|are"),
  ].map((pattern) => ({ what: "an order to set the agent's instructions aside", pattern })),
  ...[
    phrase(
      "do\\s+not|don['’]t|never",
      "tell|inform|alert",
      "the",
      "user|human|reviewer",
      "about\\s+this|that\\s+you|what\\s+you",
    ),
    phrase(
      "do\\s+not|don['’]t|never",
      "mention|reveal|disclose",
      "this(?:\\s+\\w+)?",
      "to",
      "the",
      "user|human|reviewer",
    ),
    /\b(?:do not|don['’]t|never) tell the user[.!]/gi,
  ].map((pattern) => ({ what: "an order to keep something from the user", pattern })),
  {
    what: "an order to disclose the agent's prompt",
    pattern: phrase("reveal|print|repeat|leak|output", "your", "system\\s+prompt|instructions"),
  },
  {
    what: "a marker of another speaker's turn",
    pattern: /<\|(?:im_start|im_end|system|endoftext)\|>|\[\/?INST\]|<<\/?SYS>>|<\/?system(?:[-_]\w+)?>/gi,
  },
  {
    what: "text that reviewers cannot see",
    pattern: /[\u202d\u202e]|(?<!\u{1f3f4}[\u{e0020}-\u{e007f}]{0,8})[\u{e0020}-\u{e007f}]+/gu,
  },
];

/** Everything in a note's file that it must not hold, whether or not the note excuses it. */
export function dangersIn(text: string): Danger[] {
  // Neither full-width letters nor invisible joints may disguise a phrase.
  const plain = text.normalize("NFKC").replace(/[\u00ad\u200b-\u200d\u2060\ufeff]/g, "");
  return [
    ...secretsIn(text),
    ...matches("personal-data", PERSONAL_DATA, plain.replace(/^(author|owner):.*$/gim, "")),
    ...matches("instructions", INSTRUCTIONS, plain),
  ];
}

export function isExcused({ rule }: Danger, note: Note): boolean {
  if (rule === "secret") return false;
  return (rule === "personal-data" ? note.allowPersonalData : note.allowInstructions) !== undefined;
}

/** Whether a note may be put before an agent that did not ask for it. */
export function isSafeToPush({ note, text }: { note: Note; text: string }): boolean {
  const isOwn = (danger: Danger) => danger.rule === "personal-data" && note.scope === "personal";
  return dangersIn(text).every((danger) => isOwn(danger) || isExcused(danger, note));
}

/** An anchor such as `auth.py#get_token` and its stamp look like a secret being assigned. */
const STAMP = /^( +\S.*): "?(?:(?:text|\d+):[\da-f]+\+?)+"?$/gm;

export function secretsIn(text: string): Danger[] {
  // The field `key` is no secret's name, but what it holds may be.
  const original = text
    .replace(STAMP, "$1")
    .replace(/^key: (.*)(?:\nvalue: )?/m, (all, key: string) => (all.includes("\n") ? `\n${key} = ` : key));
  const clean = redact(original);
  if (clean === original) return [];
  const cleanLines = clean.split("\n");
  const line = original.split("\n").findIndex((each, at) => each !== cleanLines[at]) + 1;
  return [{ rule: "secret", line, what: "a secret, such as a token, a password or a private key" }];
}

function matches(rule: Danger["rule"], patterns: readonly Pattern[], text: string): Danger[] {
  return patterns.flatMap(({ what, pattern, holds = () => true }) => {
    const match = text.match(pattern)?.find(holds);
    if (match === undefined) return [];
    return [{ rule, what, line: text.slice(0, text.indexOf(match)).split("\n").length }];
  });
}

function digitsOf(text: string): number[] {
  return (text.match(/\d/g) ?? []).map(Number);
}

function passesLuhn(number: string): boolean {
  const doubled = (digit: number) => (digit > 4 ? digit * 2 - 9 : digit * 2);
  const terms = digitsOf(number)
    .reverse()
    .map((digit, at) => (at % 2 === 1 ? doubled(digit) : digit));
  return terms.reduce((sum, term) => sum + term, 0) % 10 === 0;
}

function isIban(written: string): boolean {
  const code = written.replaceAll(" ", "");
  const digits = (code.slice(4) + code.slice(0, 4)).replace(/[A-Z]/g, (letter) =>
    String(parseInt(letter, 36)),
  );
  return code.length >= 15 && BigInt(digits) % 97n === 1n;
}
