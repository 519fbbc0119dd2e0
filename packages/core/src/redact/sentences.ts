import { isDocumentedSecret, isIssued, isSecretLiteral, isSecretNeighbour } from "./judge.js";
import { HAS, type Form, type Found } from "./names.js";
import { looksGenerated } from "./values.js";

/** "is", "was" and "to" in the languages whose names are known. */
const LINK =
  "is|was|are|be|to|now|reads|ist|lautet|auf|est|es|é|è|är|er|on|jest|je|adalah|là|será|sera|это|на|είναι";
/** The same in languages that put no space around it. */
const PARTICLE = "就?是|为|為|改成|は|を|が|[는은를]";
/** "for" and "of", which go on to say whose secret it is. */
const QUALIFIER = "for|of|on|to|für|pour|de|du|do|da|del|para|per|для|от";
const QUALIFIED = new RegExp(String.raw`^ \(?(?:${QUALIFIER}) `, "i");
const CLOSING = String.raw`["'*\x60]{0,3}`;
const PLAIN_WORD = String.raw`[^\s:：=,;!?"\x60(){}[\]<>|]{1,30}(?<!\.)`;

// A value is in ASCII, so that it ends where a sentence without spaces goes on.
const CHARACTER = String.raw`[!#-&*-;=?-Z^_a-z~]`;
const LAST_CHARACTER = String.raw`[!#-&+/-9=@-Z^_a-z~-]`;
const VALUE = String.raw`(?<mark>[*"'\x60«“„‘「(]{0,3})(?<value>${CHARACTER}{0,4000}${LAST_CHARACTER})(?![\w([<])`;
/** Read backwards, so it is bounded more tightly. */
const EARLIER_VALUE = String.raw`(?:^|[\s"'\x60*(])(?<value>[!#-&+-;=?-Z^_a-z~]{6,200})${CLOSING}`;

/** Words after which a value is about the secret, as in "the token's hash is", and not the secret itself. */
const ABOUT =
  /\b(?:commit|sha|hash\w*|digest|checksum|fingerprint|id|name[ds]?|file|path|version|type|format|length|size|field|column|bug|fix\w*|test\w*|branch|algorithm|encod\w+|stored|function|method|class|user\w*|host\w*|line|see)\b(?! (?:db|database|server|account|env\w*))/i;

function isLinkedSecret(value: string, found: Found): boolean {
  const { name, groups } = found;
  const { gap = "", mark = "" } = groups;
  // In "the password for the test user is", the later words say whose password it is.
  const isQualified = QUALIFIED.test(gap);
  if (!isQualified && ABOUT.test(gap)) return isIssued(value);
  if (isSecretNeighbour(value, found)) return true;
  if (gap === "" && looksGenerated(value) && isDocumentedSecret(value)) return true;
  // A password may be a plain word in quotes, or a number.
  const isSetApart = /["'«“„‘「]/.test(mark) || /^\d{6,}$|^[A-Za-z]{3,}[!@#$%^&*]+[A-Za-z]+/.test(value);
  return name.isPassword && (gap === "" || isQualified) && isSetApart && isSecretLiteral(value, found);
}

/** Values that a sentence ties to their name. */
export const sentences: readonly Form[] = [
  // use this token VALUE for staging
  {
    cue: HAS.oddWord,
    after: String.raw`${CLOSING},?(?:[ \t]{1,40}(?:[-–—→] |[-=]> )?|(?<=[^\0-\u2e7f]))${VALUE}`,
    isSecret: isSecretNeighbour,
  },
  // the password is VALUE, 密码是VALUE
  {
    cue: HAS.oddWord,
    after: String.raw`(?:['’]s |${CLOSING}(?:(?: (?:${LINK})){1,2}:? | ?(?:${PARTICLE})[:：、]? ?))${VALUE}`,
    isSecret: isLinkedSecret,
  },
  // change the password from VALUE to VALUE, where one mark replaces both
  {
    cue: / from /,
    after: String.raw` from (?<value>\S{1,200} to [^\s]{0,200}[^\s.,;])`,
    isSecret: (both, found) => both.split(" to ").some((value) => isSecretNeighbour(value, found)),
  },
  // the password for the staging database is VALUE, API key (staging): VALUE
  {
    cue: HAS.oddWord,
    after: String.raw`(?<gap>(?: \(?${PLAIN_WORD}\)?){1,6}?)(?:(?: (?:${LINK})){1,2}:? | ?[:：=] ?| [-–—] )(?=[^\s]{0,200}[\d"'A-Z])${VALUE}`,
    isSecret: isLinkedSecret,
  },
  // the password for staging VALUE. A host or a user can stand there too, so a word with a digit is not enough.
  {
    cue: HAS.oddWord,
    after: String.raw` (?:${QUALIFIER})(?: [^\s\d=(){}[\]]{1,20}){1,3}? (?=\S{0,200}\d)${VALUE}`,
    isSecret: (value, found) =>
      isSecretNeighbour(value, found) && (looksGenerated(value) || /[!#$%&]/.test(value)),
  },
  // here is the token, valid until Monday VALUE
  {
    cue: /\S{16}/,
    after: String.raw`[,.:!]?(?: [^\s\d=(){}[\]]{1,15}){1,8}? (?=[^\s]{16})${VALUE}`,
    isSecret: isIssued,
  },
  // use VALUE as the password, VALUE is my API key
  {
    cue: HAS.oddWord,
    before: String.raw`${EARLIER_VALUE} (?:as|is|was|for|als|ist|comme|est|como|es|é|come|è|как) (?:(?:the|my|our|your|an?|das|mein|le|mon|la|el|mi) )?(?:(?:new|old|admin|root|db|database|staging|prod\w{0,6}) )?`,
    after: String.raw`(?=[.,;:!?)\r\n]|$| (?:for|on|in|and|to|when|of|für|pour|para)\b)`,
    isSecret: isSecretNeighbour,
  },
];
