import { describesSecret, isDocumentedSecret, isSecretLiteral, isSpokenSecret } from "./judge.js";
import { HAS, type Form, type Found } from "./names.js";
import { valueRule } from "./rule.js";
import { isPlaceholder, looksGenerated, mixesLettersAndDigits, TYPE_OR_CONSTANT } from "./values.js";

// `name = `, `"name": `, `name: str = `, `name string = `, `name => `, `["name"] = `
const TYPE = String.raw`(?:: ?[\w.&[\]| ]{1,30}| string)`;
const OPERATOR = String.raw`(?:[\\"'\]]{0,3}[ \t\xa0]{0,40}(?<operator>${TYPE} ?=|:=|=>|\?=|<-(?= ["'])|[=:：＝])(?!=)(?<space>[ \t]{0,40}))`;
export const QUOTED = String.raw`(?:[bru]|@)?(?<quote>\\?["'\x60])(?<value>(?:(?!\k<quote>)(?:\\.|[^\\\n])){1,4000})`;
const BARE = String.raw`(?<value>[^\s"'\x60,;&()[\]{}<>\\=:][^\s"'\x60,;&()[\]{}<>\\，。、；]*)`;

function isSecretWord(value: string, { name, groups, following }: Found): boolean {
  const { operator, space } = groups;
  const word = value.replace(/[.:!?]$/, "");
  if (word.length < 4 || isPlaceholder(word) || TYPE_OR_CONSTANT.test(word)) return false;
  if (/^[([<]/.test(following) && /^[\w.$*!?:-]+$/.test(word) && !looksGenerated(word)) return false;
  if (looksGenerated(word) && !/^[A-Za-z_]+(?:\.[A-Za-z_]+)+$/.test(word)) return true;

  const isVariable =
    /^[*!]?[A-Za-z_$][\w$]*(?:(?:\??\.|->|::)[A-Za-z_]\w*)+$/.test(word) || describesSecret(word);
  if (isVariable || /^[/~.]/.test(word)) return false;

  const isEnvironment =
    operator === "=" && space === "" && name.text === name.text.toUpperCase() && !/^[,)]/.test(following);
  if (!name.isSure) {
    // `SORT_KEY=v2` is no secret, but `STRIPE_KEY=` and two dozen characters is.
    return (
      isEnvironment && (!name.text.startsWith("KEY") || word.length >= 24) && mixesLettersAndDigits(word)
    );
  }
  const isSetting =
    (operator === ":" || operator === "：") &&
    name.isPassword &&
    /^[a-z]+(?:-[a-z]+)*$/.test(value) &&
    /^\r?(?:\n|$)/.test(following);
  return isEnvironment || isSetting || /\d|.[!@#$%^*]/.test(word);
}

/** A plain word counts only where it ends the command, since a sentence about the command would go on. */
function isSecretArgument(value: string, found: Found): boolean {
  const endsCommand = /^(?:[\r\n"'`]|$)/.test(found.following) && !/^[/~.-]|[.:?]$/.test(value);
  return isDocumentedSecret(value) || (endsCommand && isSecretLiteral(value, found));
}

export const WORD = String.raw`(?<value>[^\s"'\x60]{1,4000})`;
const MARKED_WORD = String.raw`[*"'\x60]{0,3}(?<value>[^\s"'\x60|*(][^\s"'\x60|(]{0,4000}[^\s"'\x60|*(.,;)])`;

/** Literal values given to secret-like names, in code, settings and commands. */
export const assignments: readonly Form[] = [
  { cue: HAS.quote, after: OPERATOR + QUOTED, isSecret: isSecretLiteral },
  // After a colon, `&` is part of the value and does not start a query's next field.
  {
    cue: /&/,
    after: String.raw` ?[:：] ?(?<value>[\w!@#$%^*.+-]{1,200}&[\w!@#$%^&*+-]{1,200})(?=\s|$)`,
    isSecret: isSpokenSecret,
  },
  { cue: HAS.operator, after: OPERATOR + BARE, isSecret: isSecretWord },
  // <password>VALUE</password>
  {
    cue: HAS.tag,
    after: String.raw`>(?:\s{0,80}<!\[CDATA\[|\r?\n\s{0,80})?(?<value>[^<\s](?:[^<\n]{0,4000}?[^<\s])??)(?:\]\]>)?\s{0,80}</`,
    isSecret: isSecretLiteral,
  },
  // --password VALUE
  { cue: /--/, before: "--(?:[a-z]{1,20}-){0,3}", after: ` ["']?${BARE}`, isSecret: isSpokenSecret },
  // **Password:** `VALUE`, **Password**: VALUE
  {
    cue: /[*_`][:：]|[:：][*_]/,
    after: String.raw`(?:[:：][*_]{1,2}|[*_\x60]{1,3}[:：])[ \t]{1,40}${MARKED_WORD}(?![\w(])`,
    isSecret: isDocumentedSecret,
  },
  // | password | VALUE |
  {
    cue: /\|/,
    before: String.raw`\|[\w *\x60-]{0,80}`,
    after: String.raw`[:*\x60]{0,3} {0,80}\| {0,40}${MARKED_WORD}(?=[*"'\x60]{0,3} {0,80}\|)`,
    isSecret: isDocumentedSecret,
  },
  // aws configure set NAME VALUE, ENV NAME VALUE, setenv NAME VALUE, gh secret set NAME --body VALUE
  {
    cue: /set|env/i,
    before: String.raw`\b(?:(?:config(?:ure)?|secrets?) set|env|setenv|setx|set -[gu]?x)[ \t]{1,8}(?:--?[a-z]{1,20} ){0,3}["']?[\w./:@-]{0,100}`,
    after: String.raw`["']?[ \t]{1,40}(?!=)(?:(?:-b|--body)[ =])?["']?${WORD}`,
    isSecret: isSecretArgument,
  },
];

const PASSWORD = { text: "password", isPassword: true, isSure: true };

/** IDENTIFIED BY 'VALUE', WITH PASSWORD 'VALUE' */
export const sqlPasswords = valueRule(
  /identified by|password '/i,
  new RegExp(`(?:identified by|(?:with|encrypted|login) password) (?!\x60)${QUOTED}`, "gi"),
  (value) => isSecretLiteral(value, { name: PASSWORD }),
);
