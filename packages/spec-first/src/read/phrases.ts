// The few things that a spec says in words rather than by its shape. Boxes say the same in any language.

const NOTHING = [
  "none|nothing|no|nil|n/?a|not applicable|not tested|untested",
  "(?:there are )?no (?:open |known |further |outstanding )?(?:questions?|assumptions?|tests?|alternatives?)",
  "keine|aucune?|néant|ningun[oa]s?|nenhuma?|nessun[oa]|нет|отсутствуют|无|無|暂无|没有|なし|特になし|없음",
].join("|");
const FOR_NOW = "yet|known|open|left|so far|for now|at present|at this time|currently";
const SAYS_NOTHING = new RegExp(
  String.raw`^\P{L}*(?:(?:${NOTHING})(?: (?:${FOR_NOW}))?\P{L}*$|none[.:;,])`,
  "iu",
);

/** "None.", "N/A", or a dash. */
export function saysNothing(text: string): boolean {
  return !/[\p{L}\p{N}]/u.test(text) || SAYS_NOTHING.test(text);
}

/** "TODO", "TBD" and their like: alone, or as the label of what is still to be written. */
export function isPutOff(text: string): boolean {
  return (
    /^\P{L}*(?:todo|tbd|tbc|fixme|to be (?:done|decided|determined|written))\P{L}*$/iu.test(text) ||
    /^\P{L}*(?:TODO|TBD)(?:\s*[:：—–]| - )/u.test(text)
  );
}

export function asks(prose: string): boolean {
  return /[?？؟](?![\w=&])/.test(prose);
}

/** "A:" counts only where an answer would start, since "(a)" and "plan A:" are part of a question. */
const ANSWER =
  /(?:(?:^|[?？]\s*)a:|(?:^|[\s([])(?:answer(?:ed)?|resolved|resolution|decided|decision)\s*:|[?？]\s*(?:→|=>|->))(.*)/i;

/** What follows "Answer:" or "Verified:" when neither is so. */
const isPending = (text: string) =>
  isPutOff(text) || /^\P{L}*(?:not yet|pending|unknown)\b|^[\s?？…]*$/iu.test(text);

export function answers(prose: string): boolean {
  const answer = ANSWER.exec(prose)?.[1];
  return answer === undefined ? /[([](?:answered|resolved|decided)[)\]]/i.test(prose) : !isPending(answer);
}

/** "Verified: …" and "(confirmed by …)", but neither "not verified" nor "users are verified". */
export function confirms(prose: string): boolean {
  const how = /\b(?:verified|confirmed):(.+)/i.exec(prose)?.[1];
  if (how !== undefined && (isPending(how) || /^\s*no\W*$/i.test(how))) return false;
  return /(?:^|[([—–]|[.;:,-] )\s*(?:verified|confirmed)(?:\s*[:)\].,—–]|$| (?:by|in|with|at|on|against|via)\b)/i.test(
    prose,
  );
}

/** Whether something follows the name of an option: a clause after punctuation, or just many words. */
export function givesReason(text: string): boolean {
  return /[:：;,，—–(（。]\s*\S|[.-] \S|\b(?:because|since|too)\b/i.test(text) || text.length > 60;
}
