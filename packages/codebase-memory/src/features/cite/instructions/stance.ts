// An instruction file also names what to avoid, what once was, and what could be. None of that claims to exist.
import type { Passage } from "./passages.js";

/** `denied` is said not to be there, or not to be used. `supposed` is an example, or something yet to be made. */
export type Stance = "asserted" | "supposed" | "denied";

const any = (words: string) => new RegExp(String.raw`(?<![\w'’-])(?:${words})(?![\w-])`, "i");

const DENIED_AFTERWARDS = any(
  "never|not|no|nor|cannot|\\w+n['’]t|avoid|instead of|rather than|unlike|over|without|formerly|previously|former|old|" +
    "legacy|deprecated|removed|deleted|dropped|replace[sd]?(?! (?:by|with))|used to|forbidden|banned|" +
    "(?:migrat|mov|upgrad|switch|renam|chang|port)\\w+(?: \\w+){0,2} from|retired|obsolete",
);
const DENIED_BEFOREHAND =
  /^[\s*_)]*(?:(?:,|or|and|\/)\s*(?:`+\s*)?)*(?:[\w-]+ ){0,2}[(—–:-]*\s*(?:(?:is|are|was|were|has been|have been) (?:now |also )?(?:not|never|no longer|removed|deleted|deprecated|gone|replaced|renamed|forbidden|banned|retired|obsolete|unsupported|dropped|moved|(?:considered and )?rejected)|no longer|(?:does|do|did|will|must|should)(?: not|n['’]t) (?:exist|work|be)|deprecated|removed|legacy|→|->)/i;
const DENYING_LEAD = any(
  "never|don['’]t|do not|not allowed|avoid|bad|wrong|incorrect|forbidden|deprecated|removed|anti-?patterns?|don['’]ts|changelog|history",
);
const CROSS = /[❌✗✘🚫⛔]/u;

const SUPPOSED_AFTERWARDS = any(
  "e\\.g\\.?|eg|i\\.e\\.?|examples?|for instance|such as|like|say|if|when|unless|whether|may|might|could|would|optional(?:ly)?|" +
    "creat(?:e|es|ed|ing)|add(?:ing)?|new|generat\\w+|produces?|writes?|written|emits?|outputs?|saved?|becomes?|named?|" +
    "cop(?:y|ies)|todo|planned|future|will",
);
const SUPPOSED_BEFOREHAND =
  /^[^.;]{0,40}?\b(?:if (?:it |they )?(?:exists?|present|available|any|needed)|when present|optional|generated|git-?ignored|not committed|untracked|planned|to be (?:created|added)|created (?:by|on|at|when))/i;
const SUPPOSING_LEAD = any(
  "examples?|e\\.g\\.?|naming|templates?|planned|future|roadmap|todo|proposed|creat(?:e|ing)|adding|new",
);
const PLACEHOLDER =
  /(?<![a-z])(?:foo|bar|baz|xxx|xyz|my|your|some|example)(?![a-z])|(?:Foo|Baz|Xxx|My|Your|Some|Example|Here)(?![a-z])|[a-z]X[A-Z][a-z]|path\/to|YYYY|NNN|X{3}|(?:[Cc]omponent|[Ff]eature|[Mm]odule|[Ff]ile|[Cc]lass|[Ss]ervice|[Pp]ackage|[Ss]cript|[Tt]est)[-_]?[Nn]ame|^(?:YOUR|MY|CUSTOM|SOME|EXAMPLE)_|_(?:VAR|VARIABLE)$/;

/** Where one statement ends and the next starts, as in "never use npm; use pnpm". */
const CLAUSE_END =
  /(?<!\b(?:e\.g|i\.e|eg|vs|etc))[.!?][*_]*\s|;|\s[—–]\s|\s-{1,2}\s|\||(?:,|:|\band)\s(?=(?:but|so|use|run|always|prefer|call|see|instead,?\s(?!of))\b)|\bbut\s|\b(?:to|with|by)\s(?=[`*]*$)(?<=\b(?:from|replaced?)\b.*)/gi;

/** A condition that has ended, two negatives that cancel out, and the place to which something new is added. */
const NOT_ABOUT_SUBJECT =
  /^\W*(?:if|when|unless)\b[^,]*,|(?:\bnever|\bnot|n['’]t) (?:forget|.*\bwithout)\b|\badd (?:a |any )?(?:new )?[\w ]+ (?:to|in) (?=[*`]*$)/gi;

/** Words in backticks, in links' targets and in closed brackets are not the sentence's own. */
const prose = (text: string) => text.replace(/`[^`]*`/g, "``").replace(/\([^()]*\)/g, "");

/** How the passage speaks of `subject`, which is a part of its text. */
export function stanceOn({ text, before, lead, heading, block }: Passage, subject: string): Stance {
  const quoted = text.indexOf(`\`${subject}`);
  const start = quoted >= 0 ? quoted : Math.max(0, text.indexOf(subject));
  const upTo = `${before} ${text.slice(0, start)}`.replace(/`[^`]*`/g, "``");
  // Within backticks, the sentence goes on after the closing one.
  const isQuoted = quoted >= 0 || upTo.split("`").length % 2 === 0;
  const end = isQuoted ? text.indexOf("`", start + 1) + 1 : start + subject.length;
  const earlier = block ? "" : (prose(upTo).split(CLAUSE_END).at(-1) ?? "").replace(NOT_ABOUT_SUBJECT, "");
  const later = text.slice(end).replace(/`[^`]*`/g, "``");
  const remark = block ? (/\s(?:#|\/\/)(.*)/.exec(text)?.[1] ?? "") : "";
  const introduction = prose(lead).split(CLAUSE_END).at(-1) ?? "";

  const isDenied =
    DENIED_AFTERWARDS.test(earlier) ||
    DENIED_BEFOREHAND.test(later) ||
    CROSS.test(earlier + remark + lead + heading) ||
    [introduction, heading, remark].some((each) => DENYING_LEAD.test(each));
  if (isDenied || PLACEHOLDER.test(subject)) return "denied";
  const isSupposed =
    SUPPOSED_AFTERWARDS.test(earlier) ||
    SUPPOSED_BEFOREHAND.test(later) ||
    [introduction, heading].some((each) => SUPPOSING_LEAD.test(each));
  return isSupposed ? "supposed" : "asserted";
}
