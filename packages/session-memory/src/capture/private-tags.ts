// Takes out what a user put in <private> tags. `Box<Private>` looks the same, but is code. A tag is only taken for
// code on clear evidence, because a wrong guess in that direction stores a secret.

export const PRIVATE_MARK = "[private]";

/** A tag alone in backticks is being talked about. Other code is matched so that backticks pair up rightly. */
const CODE_OR_TAG = /`<\/?private>`|`[^`<\n]{1,200}`|<(\/?)private(?:\s[^<>]{0,200})?>/gi;

/** Replaces each `<private>` passage. They may nest, and one that is never closed runs to the end. */
export function withoutPrivate(text: string): string {
  const hidden: { start: number; end: number }[] = [];
  let depth = 0;
  /** The first tag that was taken for code, since the last closing tag that had no opening one. */
  let doubted: number | undefined;

  for (const tag of text.matchAll(CODE_OR_TAG)) {
    if (tag[1] === undefined) continue;
    const [start, end] = [tag.index, tag.index + tag[0].length];
    const last = hidden.at(-1);
    if (tag[1] === "") {
      if (isCode(text, start, end)) doubted ??= start;
      else if (depth++ === 0) hidden.push({ start, end: text.length });
    } else if (last && depth > 0) {
      if (--depth === 0) last.end = end;
    } else if (doubted !== undefined) {
      // This closes something, so the tag that was taken for code was real after all.
      let from = doubted;
      while ((hidden.at(-1)?.end ?? 0) > doubted) from = Math.min(from, hidden.pop()?.start ?? from);
      hidden.push({ start: from, end });
      doubted = from;
    }
  }

  let result = "";
  let publicFrom = 0;
  for (const { start, end } of hidden) {
    result += text.slice(publicFrom, start) + PRIVATE_MARK;
    publicFrom = end;
  }
  return result + text.slice(publicFrom);
}

const CONTEXT_LENGTH = 80;

/** `<Private />` in JSX, and `<Private *>` or `<Private const &>` in C++. */
const NEVER_A_TAG = /^<Private\s(?:[^]*\/|\s*(?:const\s*)?[*&][*&\s]*(?:const\s*)?)?>$/;
/** What only code puts directly before `<`: an include, a template, Rust's `::<` and Java's `.<`. */
const CODE_BEFORE = /(?:#\s*(?:include|import)\s*|\btemplate ?|\w::)$/;
const COMMON_GENERIC =
  /^(?:Box|Arc|Rc|Weak|Vec|Option|Optional|Result|List|Set|Array|Promise|Future|Task|Ref|Cell|Mutex|Partial|Readonly|Class|vector|optional)$/;
/** `QScopedPointer`, `unique_ptr` or `std::vector`. No word of prose is spelt like these. */
const COMPOUND_NAME = /[a-z][A-Z]|[A-Z]{2}[a-z]|\w_\w|::/;
const SECRET_NAME = /passw|passphrase|secret|token|(?:api|access)_?key|pin(?:_?code)?$/i;
/** What follows a type: punctuation, or the name that is being declared and then punctuation. */
const SYNTAX_AFTER =
  /^(?:[;,()>`\]]|::|\[\]|\?[\s;,)]| ?[{=]| ?[*&]+ ?\w*[;,()= ]|[ \t]+[A-Za-z_]\w*(?:[;(){]| [={]))/;

function isCode(text: string, start: number, end: number): boolean {
  const tag = text.slice(start, end);
  const before = text.slice(Math.max(0, start - CONTEXT_LENGTH), start);
  const after = text.slice(end, end + CONTEXT_LENGTH);
  if ((NEVER_A_TAG.test(tag) && /[/*&]/.test(tag)) || CODE_BEFORE.test(before)) return true;

  const isTypeName = /^<Private(?:\s+(?:const|extends [\w.]+|= [\w.]+))?\s*>$/.test(tag);
  if (isTypeName && /\w\.$/.test(before) && /^\w+\(/.test(after)) return true;
  const [, name, space] = /((?:\w+::)*[A-Za-z_]\w*)( ?)$/.exec(before) ?? [];
  if (name === undefined) return false;

  const isGeneric = (COMMON_GENERIC.test(name) || COMPOUND_NAME.test(name)) && !SECRET_NAME.test(name);
  const hasSyntax = SYNTAX_AFTER.test(after);
  if (!isTypeName || space) return isGeneric && hasSyntax && (isTypeName || !space);
  const isAnnotation = /(?:\w: |-> |\b(?:extends|implements|impl|new) )[\w:]+$/.test(before);
  const endsHere = /^(?:$|[\s.:])/.test(after);
  return (
    hasSyntax ||
    (endsHere && isGeneric) ||
    (isAnnotation && !SECRET_NAME.test(name) && /^(?:$|\n)/.test(after))
  );
}
