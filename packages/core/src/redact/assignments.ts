import { valueRule, type Groups, type Rule } from "./rule.js";
import { isPlaceholder, looksGenerated, mixesLettersAndDigits, TYPE_OR_CONSTANT } from "./values.js";

const KEY_KINDS = "api|access|secret|private|signing|encryption|master|account|auth|app|license|subscription";
const TOKEN_KINDS = "api|access|auth|refresh|bearer|session|bot|private";

/** Names that hold nothing but secrets. */
const SURE_NAME = `pass(?:word|wd|phrase)|secret|(?:${KEY_KINDS})[_ -]?key|(?:${TOKEN_KINDS})[_-]?token`;
/** Names that lexers, caches and shells use too, so that the value has to look the part. */
const LIKELY_NAME = "token|credentials?|pwd|(?<=[a-z]_)(?:pass|key)|_auth|(?<=[?&])sig(?:nature)?";
const NAME = `(?:(?<sure>${SURE_NAME})|(?<likely>${LIKELY_NAME}))(?:[_-]?(?:base|value|prod|live|dev|test|\\d))?`;

const CUE = /pass|secret|key|token|credential|pwd|_auth|[?&]sig/i;

// `name = `, `"name": `, `name: str = `, `name string = `, `name => `, `["name"] = `
const TYPE = String.raw`(?:: ?[\w.&[\]| ]{1,30}| string)`;
const OPERATOR = String.raw`(?:[\\"'\]]{0,3}[ \t]{0,40}(?<operator>${TYPE} ?=|:=|=>|[=:])(?!=)(?<space>[ \t]{0,40}))`;
const QUOTED = String.raw`(?:[bru]|@)?(?<quote>\\?["'\x60])(?<value>(?:(?!\k<quote>)(?:\\.|[^\\\n])){1,4000})`;
const BARE = String.raw`(?<value>[^\s"'\x60,;&()[\]{}<>\\=:][^\s"'\x60,;&()[\]{}<>\\]*)`;

const ABOUT_SECRETS = /pass(?:word|wd|phrase)|secret|token|credential|(?:^|[^a-z])key|[a-z]Key/i;

/** A field's name, a label or a message, such as `"api_key"` or `"Enter your password"`, and not a value. */
function describesSecret(value: string): boolean {
  return /^[A-Za-z_ .,:!?'/-]+\d?$/.test(value) && ABOUT_SECRETS.test(value) && !looksGenerated(value);
}

function isSecretLiteral(value: string, { sure }: Groups): boolean {
  // A leading space or comma shows that the quote closed a string, as in `"password: " + value`.
  const isBetweenStrings = /^[\s,;)]/.test(value) || (value.startsWith("+") && !looksGenerated(value));
  if (isPlaceholder(value) || describesSecret(value) || isBetweenStrings) return false;
  if (sure !== undefined) return value.length >= 3 && !TYPE_OR_CONSTANT.test(value);
  return (
    !/\s/.test(value) && (looksGenerated(value) || (value.length >= 8 && /[a-z]\d\d|\d[a-z]/i.test(value)))
  );
}

function isSecretWord(value: string, { sure, likely, operator, space }: Groups, following: string): boolean {
  const word = value.replace(/[.:!?]$/, "");
  if (word.length < 4 || isPlaceholder(word) || TYPE_OR_CONSTANT.test(word)) return false;
  if (/^[([<]/.test(following) && /^[\w.$*!?:-]+$/.test(word) && !looksGenerated(word)) return false;
  if (looksGenerated(word) && !/^[A-Za-z_]+(?:\.[A-Za-z_]+)+$/.test(word)) return true;

  const name = sure ?? likely ?? "";
  const isVariable =
    /^[*!]?[A-Za-z_$][\w$]*(?:(?:\??\.|->|::)[A-Za-z_]\w*)+$/.test(word) || describesSecret(word);
  if (isVariable || /^[/~.]/.test(word)) return false;

  const isEnvironment =
    operator === "=" && space === "" && name === name.toUpperCase() && !/^[,)]/.test(following);
  if (sure === undefined) {
    // `SORT_KEY=v2` is no secret, but `STRIPE_KEY=` and two dozen characters is.
    return isEnvironment && (name !== "KEY" || word.length >= 24) && mixesLettersAndDigits(word);
  }
  const isSetting =
    operator === ":" &&
    /^pass/i.test(name) &&
    /^[a-z]+(?:-[a-z]+)*$/.test(value) &&
    /^\r?(?:\n|$)/.test(following);
  return isEnvironment || isSetting || /\d|.[!@#$%^*]/.test(word);
}

const pattern = (source: string) => new RegExp(source, "gi");
const isSpokenSecret = (value: string) =>
  !isPlaceholder(value) &&
  !TYPE_OR_CONSTANT.test(value) &&
  value.length >= 6 &&
  (mixesLettersAndDigits(value) || looksGenerated(value));

/** What documents put beside a secret's name instead: a variable, a path, a column's type or an algorithm. */
const DESCRIPTION =
  /^(?:[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$|[/~.]|https?:|(?:n?varchar|argon|pbkdf|oauth|aes|rsa|sha|utf|[hre]s|ed)-?\d[\w-]{0,10}$)/;
const isDocumentedSecret = (value: string) =>
  isSpokenSecret(value) &&
  !DESCRIPTION.test(value) &&
  (looksGenerated(value) || !DESCRIPTION.test(value.toLowerCase()));

/** A plain word counts only where it ends the command, since a sentence about the command would go on. */
function isSecretArgument(value: string, groups: Groups, following: string): boolean {
  const endsCommand = /^(?:[\r\n"'`]|$)/.test(following) && !/^[/~.-]|[.:?]$/.test(value);
  return isDocumentedSecret(value) || (endsCommand && isSecretLiteral(value, groups));
}

const WORD = String.raw`(?<value>[^\s"'\x60]{1,4000})`;
const MARKED_WORD = String.raw`[*"'\x60]{0,3}(?<value>[^\s"'\x60|*(][^\s"'\x60|(]{0,4000}[^\s"'\x60|*(.,;)])`;
const NAMED_ITEM = String.raw`\b(?:name|key)["']?: {0,4}["']?[\w.-]{0,60}?${NAME}["']?`;

/** Literal values given to secret-like names, in code, settings, commands and sentences. */
export const assignments: readonly Rule[] = [
  valueRule(CUE, pattern(NAME + OPERATOR + QUOTED), isSecretLiteral),
  valueRule(CUE, pattern(NAME + OPERATOR + BARE), isSecretWord),
  // <password>VALUE</password>
  valueRule(CUE, pattern(`${NAME}>(?<value>[^<\\n]{1,4000})(?=</)`), isSecretLiteral),
  // --password VALUE
  valueRule(CUE, pattern(`--(?:[a-z]{1,20}-){0,3}${NAME} ["']?${BARE}`), isSpokenSecret),
  // **Password:** `VALUE`, **Password**: VALUE
  valueRule(
    CUE,
    pattern(String.raw`${NAME}(?::[*_]{1,2}|[*_\x60]{1,3}:)[ \t]{1,40}${MARKED_WORD}(?![\w(])`),
    isDocumentedSecret,
  ),
  // | password | VALUE |
  valueRule(
    CUE,
    pattern(
      String.raw`\| {0,40}(?! )[\w *\x60-]{0,40}?${NAME}[:*\x60]{0,3} {0,80}\| {0,40}${MARKED_WORD}(?=[*"'\x60]{0,3} {0,80}\|)`,
    ),
    isDocumentedSecret,
  ),
  // aws configure set NAME VALUE, ENV NAME VALUE, setenv NAME VALUE
  valueRule(
    CUE,
    pattern(
      String.raw`\b(?:config(?:ure)? set|env|setenv|setx|set -[gu]?x)[ \t]{1,8}(?:--?[a-z]{1,20} ){0,3}[\w./:@-]{0,100}?${NAME}[ \t]{1,40}(?!=)["']?${WORD}`,
    ),
    isSecretArgument,
  ),
  // - name: DB_PASSWORD
  //   value: VALUE
  valueRule(
    CUE,
    pattern(String.raw`${NAMED_ITEM},?\s{1,80}["']?value["']?: {0,4}${QUOTED}`),
    isSecretLiteral,
  ),
  valueRule(
    CUE,
    pattern(String.raw`${NAMED_ITEM} {0,4}\r?\n[ \t]{0,80}value: {1,4}${WORD}`),
    isSecretLiteral,
  ),
  // IDENTIFIED BY 'VALUE', WITH PASSWORD 'VALUE'
  valueRule(
    /identified by|password '/i,
    pattern(`(?<sure>identified by|(?:with|encrypted|login) password) (?!\x60)${QUOTED}`),
    isSecretLiteral,
  ),
  // the password is VALUE
  valueRule(
    CUE,
    pattern(
      String.raw`\b(?:${SURE_NAME}|token)(?: for(?: [\w.-]{1,30}){1,3})? (?:is|was)(?: now)?:? ["'\x60]?(?<value>[^\s"'\x60]{0,4000}[^\s"'\x60.,;:)])`,
    ),
    isSpokenSecret,
  ),
];
