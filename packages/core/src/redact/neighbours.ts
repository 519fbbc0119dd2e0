import { QUOTED, WORD } from "./assignments.js";
import { isSecretLiteral, isSecretNeighbour } from "./judge.js";
import { HAS, type Form, type Found } from "./names.js";

/** The start of a longer name, such as `DB_` or `spring.datasource.`. */
const PREFIX = String.raw`[\w.:/@#-]{0,80}`;
const QUOTE = String.raw`\\?["'\x60]`;

/** A call that sets what its first argument names, or reads it with a default. */
const SETTER = String.raw`(?:define|\b(?:set|put|add|fill|type)\w{0,24}|getenv|\benv|environ\.get|\bfetch|\bconfig|getProperty)`;
/** A header, a query or a form takes any name, so a plain word beside it is as likely to be a sample. */
const isSetValue = (value: string, found: Found) =>
  isSecretNeighbour(value, found) ||
  (found.groups.setter !== undefined &&
    found.name.isSure &&
    !/^[/~.]|^[\w-]+:\/\//.test(value) &&
    isSecretLiteral(value, found) &&
    !/\s/.test(value));

/** A field that holds a name, as in `key="ApiKey"`, `"name": "API_KEY"` and `--name API_KEY`. */
const NAME_FIELD = String.raw`(?:(?:name|key|\bid|\btype|\bvariable)(?:${QUOTE})?(?: {0,20}(?:=>|[:=]) {0,4}| )(?:${QUOTE})?${PREFIX})`;
const VALUE_FIELD = String.raw`(?:${QUOTE}|--?|android:)?(?:parameter|default|secret-|string)?(?:value|val|content|default|string)(?:${QUOTE})?`;
const GIVES = String.raw`(?: {0,20}(?:=>|[:=]) {0,4}| )`;
const SEPARATOR = String.raw`[\s,;{]{1,80}`;
/** Up to three fields between the name and the value. None of them names something else. */
const OTHER_FIELDS = String.raw`(?:["']?(?!name\b|key\b)[\w:-]{1,30}["']? {0,20}[:=] {0,4}(?:"[^"\n]{0,200}"|'[^'\n]{0,200}'|[\w.]{1,40})${SEPARATOR}){0,3}?`;
const ELEMENT_TEXT = String.raw`\s{0,80}(?:<!\[CDATA\[)?(?<value>[^<\s](?:[^<\n]{0,4000}?[^<\s])??)(?:\]\]>)?\s{0,80}</`;
const VALUE_ELEMENT = String.raw`\s{0,80}<(?:[\w:-]{0,30}value|string)>`;

/** `type="password"` and `name="password"` also mark inputs and labels, whose text is a phrase. */
const isFieldValue = (value: string, found: Found) =>
  isSecretLiteral(value, found) && !/^[@?][\w.:]+\/|^(?:\$|[\w.]+\()/.test(value);

const LINE_BREAK = String.raw`[ \t]{0,40}(?:\r?\n|\\n)`;
/** Blank lines, the start of a code block, and the marks of a quotation or a list. */
const NEXT_LINE = String.raw`${LINE_BREAK}\s{0,80}(?:(?:\x60{3}|~{3})\w{0,12}${LINE_BREAK}\s{0,80})?(?:[>*-] )?`;
const LINE_OF_ONE_WORD = String.raw`(?<mark>[*"'\x60]{0,3})(?<value>[^\s"'\x60*\\][^\s"'\x60\\]{0,4000}?)\k<mark>(?=[,;]?[ \t]{0,40}(?:\r?\n|\\n|"|$))`;
const KEYWORD =
  /^(?:pass|break|continue|return|raise|else|end|done|fallthrough|username|login|email|submit)$/;

/** After a label, even a plain word is the password. After `if password:` it is code. */
function isSecretLine(value: string, found: Found): boolean {
  if (/:$|^[\w.]*[(=[{<]./.test(value) && !value.endsWith("=")) return false;
  if (isSecretNeighbour(value, found)) return true;
  const { name, groups } = found;
  const isPlainWord =
    /^[a-z]{4,}(?:-[a-z]+)*$|^[A-Za-z]+[!@#$%^&*]\S*$|^\d{4,}$/.test(value) && !KEYWORD.test(value);
  return name.isPassword && groups.colon !== undefined && isPlainWord && isSecretLiteral(value, found);
}

/** Values whose name is a neighbouring argument, attribute, element or line. */
export const neighbours: readonly Form[] = [
  // define('DB_PASSWORD', 'VALUE'), ["--password", "VALUE"], set :password, "VALUE"
  {
    cue: HAS.quote,
    before: String.raw`(?:(?<setter>${SETTER}(?:\(\s{0,40}| ))|)(?:@?${QUOTE}|:)${PREFIX}`,
    after: String.raw`(?:${QUOTE})? {0,4},\s{0,80}(?:default(?:Value)? ?[=:] ?)?${QUOTED}`,
    isSecret: isSetValue,
  },
  // setPassword("VALUE"), getByLabel("Password").fill("VALUE"), env.API_KEY ?? "VALUE"
  {
    cue: HAS.quote,
    after: String.raw`(?:\(\s{0,40}|["']?[)\]]{0,2}(?:\.(?:fill|type|send_?keys|setText)\(| (?:\|\||\?\?|\?:|or) ))${QUOTED}`,
    isSecret: (value, found) => !/\s/.test(value) && isSecretNeighbour(value, found),
  },
  // #define DB_PASSWORD "VALUE", storePassword 'VALUE', {:password "VALUE"}, (setq password "VALUE")
  {
    cue: HAS.quote,
    before: String.raw`(?:^|[\n{]|#define|\((?:def|setq)\w{0,9})[ \t]{0,40}:?[\w.-]{0,60}`,
    after: String.raw`[ \t]{1,40}${QUOTED}\k<quote>(?=[ \t]{0,40}(?:[\r\n;:)}]|/[/*]|$))`,
    isSecret: (value, found) => found.name.isSure && isSecretLiteral(value, found),
  },
  // [defaults setObject:@"VALUE" forKey:@"password"], defaults.set("VALUE", forKey: "password")
  {
    cue: /forKey/,
    before: String.raw`"(?<value>[^"\n]{1,200})",? forKey: ?@?"${PREFIX}`,
    after: '"',
    isSecret: isSecretLiteral,
  },
  // <add key="ApiKey" value="VALUE"/>, {"name": "API_KEY", "value": "VALUE"}, variable "token" { default = "VALUE" }
  {
    cue: HAS.valueField,
    before: NAME_FIELD,
    after: String.raw`(?:${QUOTE})?${SEPARATOR}${OTHER_FIELDS}${VALUE_FIELD}${GIVES}${QUOTED}`,
    isSecret: isFieldValue,
  },
  // - name: DB_PASSWORD
  //   value: VALUE
  {
    cue: HAS.valueField,
    before: NAME_FIELD,
    after: String.raw`["']? {0,4}\r?\n[ \t]{0,80}${OTHER_FIELDS}(?:parameter)?value: {1,4}(?:[|>]-?\s{1,80})?${WORD}`,
    isSecret: isSecretLiteral,
  },
  // --name API_KEY --value VALUE, ParameterKey=DbPassword,ParameterValue=VALUE, { name: TOKEN, value: VALUE }
  {
    cue: HAS.valueField,
    before: NAME_FIELD,
    after: String.raw`["']?${SEPARATOR}(?:--?[a-z-]{1,20} [\w.-]{1,60} ){0,3}?${VALUE_FIELD}${GIVES}(?<value>[^\s"'\x60,;<>(){}]{1,4000})(?!\()`,
    isSecret: isSecretNeighbour,
  },
  // The same with the value first: <add value="VALUE" key="ApiKey"/>
  {
    cue: HAS.valueField,
    before: String.raw`\bvalue["']? {0,20}[:=] {0,4}["'](?<value>[^"'\n]{1,200})["'][\s,]{1,80}["']?(?:android:)?${NAME_FIELD}`,
    after: String.raw`["'\r\n]|$`,
    isSecret: isFieldValue,
  },
  {
    cue: HAS.valueField,
    before: String.raw`- value: (?<value>[^\s"']{1,200})\r?\n {1,80}${NAME_FIELD}`,
    after: String.raw`["'\r\n]|$`,
    isSecret: isSecretLiteral,
  },
  // <entry key="password">VALUE</entry>, <setting name="ApiKey"><value>VALUE</value>
  {
    cue: HAS.tag,
    before: String.raw`<(?!label|span|div|button|a |t[dh] |h\d)[\w:-]{1,30} [^<>]{0,100}?(?:name|key)=["']${PREFIX}`,
    after: String.raw`["'][^<>]{0,200}(?<!/)>(?:${VALUE_ELEMENT})?${ELEMENT_TEXT}`,
    // Translations are kept in the same form, under names such as `prompt_password`.
    isSecret: (value, found) => isFieldValue(value, found) && !/\s/.test(value),
  },
  // <key>ApiKey</key><string>VALUE</string>, <name>db.password</name><value>VALUE</value>
  {
    cue: HAS.tag,
    after: String.raw`</[\w:-]{0,30}(?:key|name)>${VALUE_ELEMENT}${ELEMENT_TEXT}`,
    isSecret: isFieldValue,
  },
  // <td>Password</td><td>VALUE</td>
  {
    cue: HAS.tag,
    after: String.raw`:?</(?:t[dh]|dt)>\s{0,80}<(?:td|dd)>(?:<code>)?${ELEMENT_TEXT}`,
    isSecret: isSecretNeighbour,
  },
  // password,VALUE, as a row of its own
  {
    cue: /^\S+$/m,
    before: String.raw`(?:^|\n)[\w.-]{0,60}`,
    after: String.raw`[,;]${LINE_OF_ONE_WORD}`,
    isSecret: isSecretNeighbour,
  },
  // password =
  //   "VALUE"
  {
    cue: HAS.lines,
    after: String.raw`["']? {0,4}(?:= ?[(\\]?|(?<=["']):)${LINE_BREAK}[ \t]{0,80}${QUOTED}`,
    isSecret: isSecretLiteral,
  },
  // Password:
  // VALUE
  {
    cue: HAS.lines,
    after: String.raw`(?:(?: [^\s:：=(){}]{1,30}){1,5}?)??["'*_\x60]{0,3} ?(?:(?<colon>[:：])[*_]{0,2}(?: [|>][+-]?)?|[=?？])?${NEXT_LINE}${LINE_OF_ONE_WORD}`,
    isSecret: isSecretLine,
  },
];
