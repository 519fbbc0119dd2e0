// Compiling the grammar's patterns would add a fifth to a prompt hook's time. Every rule has one of the words below,
// and most prompts have none, so they are looked for first.

/** Only this much of a prompt is read for rules. */
export const MAX_LENGTH = 16_000;
/** A longer prompt is mostly pasted, so only words such as "from now on" make a rule in it. */
export const DOCUMENT_LENGTH = 1_200;

const phrases = (list: string) => list.split(/,|\n */);
const words = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

/** "From now on" in other languages. A sentence that starts so is a rule. */
export const LASTS_ABROAD =
  phrases(`ab jetzt,ab sofort,von nun an,von jetzt an,a partir de ahora,a partir de agora
  de ahora en adelante,daqui para frente,désormais,dorénavant,à partir de maintenant,d'ora in poi,vanaf nu,voortaan
  od teraz,отныне,впредь,с этого момента,从现在开始,从现在起,以后请,以后都,以后不要,今後は,これからは`);

const DECLARING = [
  ...phrases(`from now,from here,from today,ing forward,point forward,future,henceforth,next time,starting now,starting today
    rule,habit,policy,principle,convention,preference,standing,remember,forget,at all times,no exception,without exception
    permanently,every session,every task,every conversation,keep in mind,always:,not just this,not just now,not just today,not only this,not only now,not only today
    us agree,let's agree`),
  ...LASTS_ABROAD,
];
const GENERAL =
  phrases(`every time,each time,any time,everytime,anytime,single time,in general,by default,possible,this repo
  this project,this codebase,this code base,this monorepo,this team,our repo,our project,our codebase,off limits,off-limits
  circumstance,no point,no account,at no time,new code,for all,all new,not allowed,not permitted,not to be,how many times,want to see,want you,wish you,if you stopped`);

const ANYWHERE =
  words(`always never ever whenever generally must should shouldn't mustn't shall prefer rather stop quit avoid
  refrain banned forbidden anymore belong belongs unless told reminder nobody forever`);
/** These count at the start of a clause. */
const OPENING =
  words(`don't dont do no enough we you you're only when if before after while every each any all new use keep
  put place name prefix store indent ask confirm answer reply respond talk speak be favor favour default stick again`);
const SKIPPED = words(
  "please pls ok okay also and but so just then oh hey btw actually i i've can could would",
);
const ASKING = words("what why where which who is are does did");
/** A clause's first word counts if the clause also has one of its partners. */
const PAIRS = [
  {
    firsts: words(
      "run check make wait write update tell commit rebase test lint include at for on with add sign",
    ),
    partners: words("before after every each any new"),
  },
  { firsts: words("write"), partners: words("messages comments docs code first") },
  { firsts: words("hate dislike want expect like"), partners: words("when every") },
];
const PLACES = / (?:go|goes|live|lives) (?:in|into|under|through|next to|beside) /;

/** False if `text` holds no rule. True says little. */
export function hasCue(text: string): boolean {
  const lower = text.slice(0, MAX_LENGTH).toLowerCase().replaceAll("’", "'");
  const has = (phrase: string) => lower.includes(phrase);
  if (DECLARING.some(has)) return true;
  if (text.length > DOCUMENT_LENGTH && !has("```")) return false;
  if (GENERAL.some(has) || PLACES.test(lower)) return true;

  return lower.split(/[.,;:!?\n—–…]| - /).some((clause) => {
    const all = clause.split(/[^\w']+/).filter((word) => word !== "");
    const first = all.find((word) => !SKIPPED.has(word)) ?? "";
    if (ASKING.has(first) || (first === "when" && ASKING.has(all[1] ?? ""))) return false;
    if (OPENING.has(first) || all.some((word) => ANYWHERE.has(word))) return true;
    return PAIRS.some(({ firsts, partners }) => firsts.has(first) && all.some((word) => partners.has(word)));
  });
}
