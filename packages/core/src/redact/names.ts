import { REDACTED, type Rule } from "./rule.js";

const KEY_KINDS = "api|access|secret|private|signing|encryption|master|account|auth|app|license|subscription";
const TOKEN_KINDS = "api|access|auth|refresh|bearer|session|bot|private";

/** A short word counts only where it is not the end of a longer one, as `pw` is in `getpw`. */
const whole = (words: string) => `(?<![a-z])(?:${words})`;

const PASSWORD = [
  "pass(?:word|wd|phrase|code)|requirepass|masterauth",
  "passw[oö]rt|kennwort|wachtwoord|mot[ _-]?de[ _-]?passe|contrase[nñ]a|palavra[ -]passe|l[öo]senord|passord",
  "adgangskode|salasana|jelsz[óo]|kata[ _-]?sandi|m[ậa]t[ _-]?kh[ẩa]u|şifre(?:si|m)?",
  whole("pw|mdp|senha|has[łl]o|heslo|parola|sifre"),
  "парол[ьяюе]м?|κωδικός(?: πρόσβασης)?|סיסמה|كلمة (?:المرور|السر)|رمز عبور|पासवर्ड|รหัสผ่าน",
  "密[码碼]|口令|パスワード|暗証番号|비밀번호|패스워드",
].join("|");

/** Names that hold nothing but secrets. Of two that start alike, the longer comes first. */
const SURE = [
  `(?:${KEY_KINDS})[_ -]?key|(?:${TOKEN_KINDS})[_ -]?token|secret[oa]?|segredo|geheimnis|секрет`,
  "(?:api|zugangs|zugriffs)[ -]?(?:schl(?:ü|ue)ssel|sleutel|ключ|キー|키)",
  "(?:cl[ée]f?|clave|chave|chiave|klucz|ключ) (?:d['’]|d[ae] (?:la )?)?api|密[钥鑰]|秘钥|シークレット",
].join("|");

/** Names that lexers, caches and shells use too, so that the value has to look the part. */
const LIKELY = [
  "token|credentials?|pwd|_auth|(?<=[?&])sig(?:nature)?",
  String.raw`key(?<=(?:[a-z]_|\b(?:this|the|my|our|your) (?:\w{1,20} )?)key)`,
  whole("pass(?<!--- pass)|creds|jeton|clave|chave|clé|schlüssel"),
  "токен|ключ|令牌|トークン|토큰",
].join("|");

const SUFFIX = String.raw`(?:[_-]?(?:base|value|prod|live|dev|test|\d))?`;
const NAME = new RegExp(`(?:(?<password>${PASSWORD})|(?<sure>${SURE})|${LIKELY})${SUFFIX}`, "gi");

export const NAME_CUE = new RegExp(NAME.source, "i");

/** A word such as `password` or `api_key`, which says that a secret may be near. */
export interface Name {
  text: string;
  /** Whether it names a password, which people choose and which can be a plain word. */
  isPassword: boolean;
  /** Whether it names nothing but secrets. `token` does not. */
  isSure: boolean;
}

export interface Found {
  name: Name;
  /** The named groups of the form's patterns. */
  groups: Partial<Record<string, string>>;
  /** The two characters after the value. */
  following: string;
}

/** One way in which a value stands beside its name. One of the patterns has a group named `value`. */
export interface Form {
  /** Cheap, and found in any text that has this form. Compiling a form costs far more than running it. */
  cue: RegExp;
  /** What ends where the name starts. Every repeat in it is bounded. */
  before?: string;
  /** What starts where the name ends. */
  after: string;
  isSecret: (value: string, found: Found) => boolean;
}

/** The cues that forms share. */
export const HAS = {
  quote: /["'`]/,
  operator: /[=:：＝]|<-/,
  tag: /<\//,
  lines: /\n|\\n/,
  valueField: /val|content|default|string/i,
  /** A word that is not plain: it has a digit, a symbol or a capital inside, or it is quoted. */
  oddWord: /\d|[a-z][A-Z!@#$%^&*]|["«“„‘「]|\s'/,
};

export function isSureName(text: string): boolean {
  const { password, sure } = NAME_CUE.exec(text)?.groups ?? {};
  return (password ?? sure) === text;
}

export function isName(text: string): boolean {
  return NAME_CUE.exec(text)?.[0] === text;
}

/**
 * Finds each name once, and tries the forms around it. The long list of names is therefore compiled once, and the
 * forms are compiled only when a text has a name.
 */
export function namedValues(forms: readonly Form[]): Rule {
  let matchers: Matcher[] | undefined;
  return {
    cue: NAME_CUE,
    apply(text) {
      matchers ??= forms.map(compile);
      const cues = new Set([...new Set(forms.map(({ cue }) => cue))].filter((cue) => cue.test(text)));
      return replaceSpans(
        text,
        secretSpans(
          text,
          matchers.filter(({ cue }) => cues.has(cue)),
        ),
      );
    },
  };
}

type Span = [start: number, end: number];
type Matcher = ReturnType<typeof compile>;

function compile({ cue, before, after, isSecret }: Form) {
  return {
    cue,
    before: before === undefined ? undefined : new RegExp(`(?<=${before})`, "diy"),
    after: new RegExp(after, "diy"),
    isSecret,
  };
}

function secretSpans(text: string, matchers: readonly Matcher[]): Span[] {
  const spans: Span[] = [];
  // A form does not read again what it has matched once, which keeps the time linear.
  const readUpTo = matchers.map(() => 0);
  let secretEnd = 0;

  for (const { 0: word, index: start, groups: kinds = {} } of text.matchAll(NAME)) {
    if (start < secretEnd) continue;
    const isPassword = kinds.password !== undefined;
    const name = { text: word, isPassword, isSure: isPassword || kinds.sure !== undefined };

    for (const [at, { before, after, isSecret }] of matchers.entries()) {
      if (start < (readUpTo[at] ?? 0)) continue;
      const tail = matchAt(after, text, start + word.length);
      const head = tail && before && matchAt(before, text, start);
      if (!tail || head === null) continue;
      readUpTo[at] = after.lastIndex;

      const span = tail.indices?.groups?.value ?? head?.indices?.groups?.value;
      if (!span) continue;
      const groups = { ...head?.groups, ...tail.groups };
      if (!isSecret(text.slice(...span), { name, groups, following: text.slice(span[1], span[1] + 2) }))
        continue;
      spans.push(span);
      secretEnd = span[1];
      break;
    }
  }
  return spans;
}

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

function replaceSpans(text: string, spans: Span[]): string {
  let result = "";
  let copied = 0;
  for (const [start, end] of spans.sort(([a], [b]) => a - b)) {
    if (start >= copied) result += text.slice(copied, start) + REDACTED;
    copied = Math.max(copied, end);
  }
  return result + text.slice(copied);
}
