import { PRIVATE_MARK } from "./private-tags.js";

/** What hosts, and amk itself, wrap around text that nobody in the conversation wrote. */
const WRAPPERS = [
  "amk-[a-z]+",
  "system-reminder",
  "system_notification",
  "task-notification",
  "subagent_notification",
  "turn_aborted",
  "(?:local-)?command-(?:name|message|args|stdout|stderr|caveat)",
  "bash-(?:input|stdout|stderr)",
  "ide_(?:opened_file|selection|diagnostics)",
  "(?:session-start|user-prompt-submit)-hook",
  "(?:session|hook|environment)_context",
  "user_instructions",
];
const WRAPPER_TAG = new RegExp(`<(/?)(${WRAPPERS.join("|")})(?: [^<>]{0,200})?>`, "g");

/** What hosts say in the user's name, and in the agent's. From the other side, the same words are real. */
const NOTICES = {
  prompt:
    /^(?:<(?:tick|goal)>|This session is being continued from a previous conversation|Caveat: The messages below were generated|Stop hook feedback:|\/[\w:-]+$|Background (?:task|command|shell|agent)\b[^\n]{0,200}\b(?:completed|finished|failed|was stopped)\b[^\n]{0,60}$)/,
  reply: /^(?:No response requested\.$|API Error:)/,
};
const INTERRUPTION = /^\[Request interrupted by user[^\]\n]{0,60}\]?\s*/;

const APPROVAL_WORDS = new Set(
  `ok okay k y yes yep yeah yup sure no nope n go ahead on do it that this please thanks thank you thx ty continue
  proceed next done good great nice perfect fine cool right correct agreed approve approved lgtm sounds looks to me
  got understood will all keep going carry again try retry stop ship welcome re alright
  absolutely definitely exactly indeed certainly confirm confirmed accept accepted affirmative awesome excellent
  ja nein danke oui non merci si sí gracias vale да нет спасибо 好 好的 是的 继续 可以 谢谢 はい 네`.split(
    /\s+/,
  ),
);

/** Greetings, and the steps with which any piece of work ends. */
const ROUTINE_WORDS = new Set(
  `commit committed push pushed merge merged save saved apply applied run ran rerun
  work works worked finish finished change changes everything anything else now then and the them these those as
  is are was were has have been ve ll can could let lets know if need want for with up your my we us so just too also much
  very lot main master origin branch pr open opened ready set successfully well job problem worries glad happy help helped
  hi hello hey morning bye goodbye cheers see later tomorrow today night how what there here wait sec one moment`.split(
    /\s+/,
  ),
);
const COMMIT_HASH = /^(?=.*\d)[\da-f]{7,40}$/;

/** Anything but spaces, punctuation, symbols and emoji. Ranges, since `\p` classes take a hook long to compile. */
const WORD = /[^\s!-/:-@[-`{-~\u2010-\u2bff\u3000-\u303f\uff01\uff0c\u{1f000}-\u{1fbff}]+/gu;

/** The part of a prompt or reply that is worth keeping, or `undefined` if none is. */
export function substanceOf(kind: "prompt" | "reply", raw: string): string | undefined {
  const text = withoutWrappers(raw).trim().replace(INTERRUPTION, "");
  return NOTICES[kind].test(text) || isEmptyOfMeaning(text) ? undefined : text;
}

/** True of an approval such as "yes, go ahead", and of what is left of a wholly private turn. */
export function isEmptyOfMeaning(text: string): boolean {
  return hasOnly(text, 60, (word) => APPROVAL_WORDS.has(word));
}

/** True of a turn such as "ok commit it" or "Committed.". It belongs to its conversation, and tells another nothing. */
export function isSmallTalk(text: string): boolean {
  return hasOnly(
    text,
    100,
    (word) => APPROVAL_WORDS.has(word) || ROUTINE_WORDS.has(word) || COMMIT_HASH.test(word),
  );
}

function hasOnly(text: string, maxLength: number, isSlight: (word: string) => boolean): boolean {
  const rest = text.replaceAll(PRIVATE_MARK, "").trim();
  if (rest.length > maxLength) return false;
  const words = rest.toLowerCase().replaceAll("\ufe0f", "").match(WORD);
  return (words ?? []).every((word) => word.length === 1 || isSlight(word));
}

function withoutWrappers(text: string): string {
  let result = "";
  let keptFrom = 0;
  let open: { name: string; index: number } | undefined;
  for (const tag of text.matchAll(WRAPPER_TAG)) {
    const [whole, slash, name = ""] = tag;
    if (slash === "") {
      // A tag inside backticks is being talked about.
      if (text[tag.index - 1] !== "`") open ??= { name, index: tag.index };
    } else if (open?.name === name) {
      result += text.slice(keptFrom, open.index);
      keptFrom = tag.index + whole.length;
      open = undefined;
    }
  }
  // A wrapper that starts a line and never closes was cut off by the host.
  const cutAt = open && (open.index === keptFrom || text[open.index - 1] === "\n") ? open.index : undefined;
  return result + text.slice(keptFrom, cutAt);
}
