// Takes out what a user put in <private> tags. `Box<Private>` looks the same, but is code. A tag is only taken for
// code on clear evidence, because a wrong guess in that direction stores a secret.

export const PRIVATE_MARK = "[private]";

/** A tag alone in backticks is being talked about. Other code is matched so that backticks pair up rightly. */
const CODE_OR_TAG = /`<\/?private>`|`[^`<\n]{1,200}`|```|< ?(\/?) ?private(?:\s[^<>]{0,200})?>/gi;

/** Replaces each `<private>` passage. They may nest, and one that is never closed runs to the end. */
export function withoutPrivate(text: string): string {
  // Most text has no tag, and every prompt hook comes this way.
  if (!text.toLowerCase().includes("private")) return text;
  const hidden: { start: number; end: number }[] = [];
  let depth = 0;
  let isInFence = false;
  /** The first tag that was taken for code, since the last closing tag that had no opening one. */
  let doubted: number | undefined;

  for (const tag of text.matchAll(CODE_OR_TAG)) {
    if (tag[0] === "```") isInFence = !isInFence;
    if (tag[1] === undefined) continue;
    const [start, end] = [tag.index, tag.index + tag[0].length];
    const last = hidden.at(-1);
    if (tag[1] === "") {
      if (isCode(text, start, end, isInFence)) doubted ??= start;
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

/** A tag, with the text on either side of it. */
interface Place {
  before: string;
  tag: string;
  after: string;
}

function isCode(text: string, start: number, end: number, isInFence: boolean): boolean {
  const place = {
    before: text.slice(Math.max(0, start - CONTEXT_LENGTH), start),
    tag: text.slice(start, end).replace("< ", "<"),
    after: text.slice(end, end + CONTEXT_LENGTH),
  };
  return isKnownSyntax(place) || isTypeArgument(place, isInFence) || isTypeInProse(place, text);
}

/** Each entry is the syntax of some language, in a form that nobody would use to hide text. */
const KNOWN_SYNTAX: Partial<Record<keyof Place, RegExp>>[] = [
  // JSX's `<Private />`, and C++'s `<Private *>` or `<Private const &>`.
  { tag: /^<Private\s(?:[^]*\/|(?:const ?)?[*&]+(?: ?const)?)>$/ },
  // An include, a template's parameters, and Rust's `::<`.
  { before: /(?:#\s*(?:include|import)\s*|\w::)$/ },
  { before: /\btemplate ?$/, tag: /^<Private \w+>$/ },
  // Java's `Lists.<Private>of()`.
  { before: /\w\.$/, tag: /^<Private>$/, after: /^\w+\(/ },
  // WGSL's `var<private> count: u32`.
  { before: /\bvar$/, after: /^ \w+ ?[:=<]/ },
  // A string that holds the tag and nothing else.
  { before: /(?:^|[\s(,:=[])"$/, after: /^"(?:$|[\s),;.\]}])/ },
  { before: /(?:^|[\s(,:=[])'$/, after: /^'(?:$|[\s),;.\]}])/ },
];

function isKnownSyntax({ before, tag, after }: Place): boolean {
  return KNOWN_SYNTAX.some(
    (rule) =>
      (rule.before?.test(before) ?? true) &&
      (rule.tag?.test(tag) ?? true) &&
      (rule.after?.test(after) ?? true),
  );
}

const COMMON_GENERIC =
  /^(?:Box|Arc|Rc|Weak|Vec|Option|Optional|Result|List|Set|Array|Promise|Future|Task|Ref|Cell|Mutex|Partial|Readonly|Class|vector|optional|Rsa|Dsa|Dh)$/;
/** `QScopedPointer`, `unique_ptr` or `std::vector`. */
const TYPE_NAME = /^[A-Z]\w*[A-Z][a-z]|^[A-Z][a-z]\w*[A-Z]|_(?:ptr|cast)$|::/;
const SECRET_NAME = /passw|passphrase|secret|token|(?:api|access)_?key|pin(?:_?code)?$/i;
/** What follows a type: punctuation, or the name that is being declared and then punctuation. */
const SYNTAX_AFTER =
  /^(?:[;,()>`\]]|::|\[\]|\?[\s;,)]| ?[{=]| ?[*&]+ ?\w*[;,()= ]|[ \t]+[A-Za-z_]\w*(?:[;(){]| [={]))/;
/** What introduces a type. */
const SYNTAX_BEFORE = /(?:\w: &?|-> &?|<|\b(?:extends|implements|impl|new) )[\w:]+$/;

/** The less the name and the tag look like types, the more the text around them must look like code. */
function isTypeArgument({ before, tag, after }: Place, isInFence: boolean): boolean {
  const [, name, space] = /\b((?:\w+::)*[A-Za-z_]\w*)( ?)$/.exec(before) ?? [];
  if (name === undefined) return false;
  const isSecret = SECRET_NAME.test(name);
  const isGeneric = (COMMON_GENERIC.test(name) || TYPE_NAME.test(name)) && !isSecret;
  const isSpeltAsType = /^<Private(?:\s+(?:const|extends [\w.]+|= [\w.]+))?\s*>$/.test(tag);
  const hasSyntax = SYNTAX_AFTER.test(after);

  // A product's name, such as MySQL, is spelt like a type's, so a tag in lower case needs more than that.
  if (!isSpeltAsType)
    return (
      isGeneric &&
      hasSyntax &&
      !space &&
      (isInFence || COMMON_GENERIC.test(name) || /_|::|^Q[A-Z]/.test(name))
    );
  if (isInFence && hasSyntax && !isSecret && !space) return true;
  if (space) return isGeneric && hasSyntax;
  if (isGeneric) return hasSyntax || /^(?:$|[\s.:])/.test(after);
  if (SYNTAX_BEFORE.test(before)) return hasSyntax || (!isSecret && /^(?:$|\n)/.test(after));
  return /^(?:\(|::|`)/.test(after) || (hasSyntax && /^[A-Z]/.test(name) && !isSecret);
}

/** The words by which a sentence speaks of a type. */
const TYPE_WORDS_AFTER =
  /^ (?:holds|wraps|owns|contains|stores|implements|extends|derefs|borrows|exposes|represents|returns|(?:does not|doesn't) implement|type|struct|instance|(?:and|or|to|into|from|vs\.?) \w+<\w+>)(?=[\s.,;]|$)/;
const TYPE_WORDS_BEFORE = /\b(?:type|struct|class|(?:returns|takes|expects|accepts) an?) \w+$/;

/** Prose has no syntax around a type, so the evidence is its wording, or the same name with the opposite argument. */
function isTypeInProse({ before, tag, after }: Place, text: string): boolean {
  const name = /\b[A-Z]\w*[a-z]\w*$/.exec(before)?.[0];
  if (name === undefined || tag !== "<Private>" || SECRET_NAME.test(name) || /^\w/.test(after)) return false;
  return TYPE_WORDS_AFTER.test(after) || TYPE_WORDS_BEFORE.test(before) || text.includes(`${name}<Public>`);
}
