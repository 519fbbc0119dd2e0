// Separates the C# of a Razor file from its markup. Each can hold the other, to any depth.
import { Translation } from "../../syntax/translation.js";
import { VOID_TAGS } from "../templates/elements.js";

/** A line such as `@inject Cart Cart`, with the range of its argument. */
export interface Directive {
  name: string;
  start: number;
  end: number;
}

const IN_MARKUP =
  /@\*[^]*?(?:\*@|$)|@@|@(?:(?=\()|(?<![\p{L}\d]@))|<!--|<(\/?)([A-Za-z][\w.:-]*)(?=[\s/>])|\n/gu;
const IN_TAG = /@\*[^]*?(?:\*@|$)|\/?>|(@?[A-Za-z_][\w.:-]*)\s*=\s*(["']?)|@/g;
const IN_CODE =
  /@\*[^]*?(?:\*@|$)|\/\/.*|\/\*[^]*?(?:\*\/|$)|"""[^]*?"""|@\$?"(?:[^"]|"")*"|\$"(?:\\.|\{\{|\{[^{}\n]*\}|[^"\\\n])*"|"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]{0,8}|[^'\\\n])'|[{}()[\]@]|<(?=[A-Za-z!])/g;
const DIRECTIVE =
  /(using(?!\s*\(|\s+var\b)|page|namespace|layout|attribute|typeparam|inherits|implements|model|inject|addTagHelper|removeTagHelper|tagHelperPrefix|rendermode|preservewhitespace|section)(?<=^[ \t]*@\w+)(?:[ \t]+|$)(.*?)(?:\s+where\s.*)?[ \t;]*(?=@\*|$)/dmy;
const MEMBERS = /(?:code|functions)\s*(?=\{)/y;
const STATEMENT =
  /(?:if|for|foreach|while|switch|lock|using)\s*(?=\()|(?:try|do)\s*(?=\{)|await (?:foreach|using)\s*(?=\()/y;
const CONTINUATION = /\s*(?:else(?:\s+if)?|catch|finally|when)\s*(?=[({])/y;
const NAME = /(?:await\s+)?[\p{L}_][\p{L}\d_]*/uy;
const ACCESS = /[?!]?\.[\p{L}_][\p{L}\d_]*|\??(?=[([])/uy;
const CHAIN = /^[\p{L}_][\p{L}\d_]*(?:[?!]?\.[\p{L}_][\p{L}\d_]*)*$/u;

const COMPONENT = /^[A-Z][\w.]*$/;
/** The rest of a tag that may give content to a parameter of the component around it. */
const AS_PARAMETER = /^\s*(?:Context="\w+"\s*)?>/;

/** The attributes that name a variable to set, a handler, or a member of the page's model. */
const SETS = /^@(ref|bind(-\w+)?)$/;
const HANDLES = /^(@on\w+|@bind(-\w+)?:(set|after)|On[A-Z]\w*|\w+Changed)$/;
const NAMES_MODEL = /^asp-(validation-)?for$/;
const HAS_TEXT = /^@(formname|bind(-\w+)?:(event|format))$/;
/** A parameter's type decides whether its value is text or code, and is in another file. These forms are surely code. */
const LOOKS_LIKE_CODE = /^(?:\(?[\w, ]*\)?\s*=>|!?_\w|!?[A-Z]\w*\.[A-Z][\w.]*$|!?[\w.]+\(.*\)$)/;
/** Markup and code can nest without limit in a damaged file. */
const MAX_DEPTH = 200;

export class RazorScanner {
  readonly #directives: Directive[] = [];
  readonly #members: Translation;
  #out: Translation;
  #textOfMarkup = "";
  #membersEnd = 0;
  #depth = 0;
  /** Up to here, in a comment or a script, a tag is only text. */
  #textEnd = 0;
  /** The open elements, the innermost last. */
  readonly #open: { tag: string; hasBlock: boolean }[] = [];
  #at = 0;

  constructor(
    private readonly source: string,
    private readonly hasComponents: boolean,
  ) {
    this.#out = new Translation(source);
    this.#members = new Translation(source);
  }

  scan() {
    this.#markup("file");
    const textOfMarkup = this.#textOfMarkup + this.source.slice(this.#membersEnd);
    return { directives: this.#directives, markup: this.#out, members: this.#members, textOfMarkup };
  }

  /** Moves past the next match. */
  #take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    const match = pattern.exec(this.source);
    if (match) this.#at = pattern.lastIndex;
    else if (!pattern.sticky) this.#at = this.source.length;
    return match;
  }

  #copyNext(pattern: RegExp): string | undefined {
    const match = this.#take(pattern);
    if (match) this.#out.copy(match.index, this.#at);
    return match?.[0];
  }

  #markup(until: "file" | "element" | "line"): void {
    let outermost: string | undefined;
    let unclosed = 0;
    for (let token; (token = this.#take(IN_MARKUP));) {
      const [text, slash, tag] = token;
      if (text === "\n" && until === "line") return;
      if (text === "@") this.#transition();
      if (token.index < this.#textEnd) continue;
      if (text === "<!--") this.#textUntil("-->");
      if (tag === undefined) continue;

      outermost ??= tag;
      const start = this.#at - tag.length;
      const isComponent = this.hasComponents && COMPONENT.test(tag);
      // The name in a closing tag is no further use, and a variable of that name says so.
      if (slash && isComponent)
        this.#out
          .add("{ int ", start)
          .copy(start + tag.lastIndexOf(".") + 1, this.#at)
          .add("; }");
      else if (isComponent) {
        const outer = this.#open.at(-1)?.tag ?? "";
        const mayBeParameter =
          COMPONENT.test(outer) && AS_PARAMETER.test(this.source.slice(this.#at, this.#at + 80));
        this.#out
          .add("_ = new ", start)
          .copy(start, this.#at)
          .add(mayBeParameter ? `() as ${outer};` : "();");
      }
      const isEmpty = this.#attributes(isComponent ? tag : undefined) || VOID_TAGS.has(tag);
      if (slash) this.#close(tag);
      else if (!isEmpty) this.#enter(tag, isComponent ? this.source.slice(start, this.#at) : "");
      if (tag === "script" && !slash && !isEmpty) this.#textUntil("</script");
      if (tag === outermost && !isEmpty) unclosed += slash ? -1 : 1;
      if (until === "element" && unclosed <= 0) return;
    }
  }

  /** `Context="row"` declares the variable in which a component gives a value to its content. */
  #enter(tag: string, opening: string): void {
    if (this.#open.length >= MAX_DEPTH) return;
    const variable = /\sContext="(\w+)"/.exec(opening)?.[1];
    if (variable) this.#out.add(`{ var ${variable} = default;`);
    this.#open.push({ tag, hasBlock: variable !== undefined });
  }

  #close(tag: string): void {
    const at = this.#open.findLastIndex((each) => each.tag === tag);
    if (at >= 0) for (const { hasBlock } of this.#open.splice(at)) if (hasBlock) this.#out.add("}");
  }

  #textUntil(closing: string): void {
    const end = this.source.indexOf(closing, this.#at);
    this.#textEnd = end < 0 ? this.source.length : end;
  }

  /** Reads the rest of a tag, and returns whether it closes itself. */
  #attributes(component: string | undefined): boolean {
    for (let token; (token = this.#take(IN_TAG));) {
      const [text, name, quote = ""] = token;
      if (text.endsWith(">")) return text === "/>";
      if (text === "@") this.#expression();
      if (name === undefined) continue;

      const parameter = /^(?:@bind-)?([A-Z]\w*)$/.exec(name)?.[1];
      const end = token.index + name.length;
      if (component && parameter)
        this.#out
          .add(`default(${component}).`, end)
          .copy(end - parameter.length, end)
          .add(" = default;");
      this.#value(name, quote, component !== undefined);
    }
    return true;
  }

  #value(name: string, quote: string, isParameter: boolean): void {
    const { source } = this;
    const out = this.#out;
    const ending = new RegExp(quote || String.raw`\s|(?=\/?>)`, "g");
    const start = this.#at + Number(source[this.#at] === "@");
    const end = this.#take(ending)?.index ?? source.length;
    const text = source.slice(start, end);
    const isMarked = source[start - 1] === "@";
    const isHandler = HANDLES.test(name) && (isMarked || isParameter || name.startsWith("@"));

    if (CHAIN.test(text) && !/^(true|false|null)$/.test(text)) {
      if (isHandler) return void out.copy(start, end).add("();");
      if (SETS.test(name)) return void out.copy(start, end).add(" = default;");
      if (NAMES_MODEL.test(name) && !isMarked)
        return void out.add("_ = (Model.", start).copy(start, end).add(");");
    }
    const isCode = name.startsWith("@") ? !HAS_TEXT.test(name) : isParameter && LOOKS_LIKE_CODE.test(text);
    this.#at = start - Number(isMarked);
    if (isCode && !isMarked && quote && text.trim() !== "" && !text.includes("@")) {
      // Code may have quotes of its own within brackets.
      out.add("_ = (", start);
      const inValue = new RegExp(`[([{${quote}]`, "g");
      for (let from = start, mark; (mark = this.#take(inValue)); from = this.#at) {
        out.copy(from, mark.index);
        if (mark[0] === quote) break;
        this.#at = mark.index;
        this.#group();
      }
      return void out.add(");");
    }
    const inText = new RegExp(String.raw`@@|@(?:(?=\()|(?<!\w@))|${ending.source}`, "g");
    for (let mark; (mark = this.#take(inText)?.[0])?.startsWith("@");) if (mark === "@") this.#expression();
  }

  /** Reads what follows an `@`. */
  #transition(): void {
    const directive = this.#take(DIRECTIVE);
    const [start = 0, end = 0] = directive?.indices?.[2] ?? [];
    // A section's name is followed by markup, perhaps on the same line.
    if (directive?.[1] === "section") this.#at = start;
    else if (directive) this.#directives.push({ name: directive[1] ?? "", start, end });
    else if (this.#take(MEMBERS)) this.#readMembers();
    else if (this.source[this.#at] === "{") this.#group(true);
    else if (this.source[this.#at] === ":") this.#markup("line");
    else if (!this.#statement()) this.#expression();
  }

  #readMembers(): void {
    const markup = this.#out;
    this.#textOfMarkup += this.source.slice(this.#membersEnd, this.#at);
    this.#out = this.#members;
    this.#group(true);
    this.#out = markup;
    this.#membersEnd = this.#at;
  }

  #statement(): boolean {
    const keyword = this.#copyNext(STATEMENT);
    if (keyword === undefined) return false;
    do {
      if (this.source[this.#at] === "(") this.#group();
      if (this.#copyNext(/\s*(?=\{)/y) !== undefined) this.#group();
    } while (this.#copyNext(keyword.startsWith("do") ? /\s*while\s*(?=\()/y : CONTINUATION) !== undefined);
    this.#out.add(";");
    return true;
  }

  #expression(): void {
    if (!/[(\p{L}_]/u.test(this.source[this.#at] ?? "")) return;
    this.#out.add("_ = (", this.#at);
    if (this.#copyNext(NAME) === undefined) this.#group();
    else
      for (let access; (access = this.#copyNext(ACCESS)) !== undefined;)
        if (!access.includes(".")) this.#group();
    this.#out.add(");");
  }

  /** Copies the code up to the bracket that closes the one here. Markup can start wherever a statement can. */
  #group(withoutBrackets = false): void {
    const { source } = this;
    const out = this.#out;
    let copied = this.#at + Number(withoutBrackets);
    let [brackets, startsStatement, previousEnd] = [0, false, this.#at];
    this.#depth++;
    for (let token; (token = this.#take(IN_CODE)); previousEnd = this.#at) {
      const [text] = token;
      const before = source.slice(previousEnd, token.index).trim();
      if (before !== "") startsStatement = /([;:]|\belse)$/.test(before);
      if (/^[{([]$/.test(text)) brackets++;
      if (/^[})\]]$/.test(text) && --brackets === 0) break;

      const isTemplate = text === "@" && source[this.#at] === "<";
      const leavesCode = isTemplate || (startsStatement && (text === "@" || text === "<"));
      if (text.startsWith("@*") || (leavesCode && this.#depth < MAX_DEPTH)) {
        out.copy(copied, token.index);
        if (leavesCode) this.#markupInCode(text, isTemplate);
        copied = this.#at;
      } else if (!text.startsWith("/"))
        startsStatement =
          /^[{}]$/.test(text) || (text === ")" && /^[ \t]*\n/.test(source.slice(this.#at, this.#at + 40)));
    }
    this.#depth--;
    out.copy(copied, this.#at - Number(withoutBrackets && brackets === 0)).add(withoutBrackets ? "\n" : "");
  }

  #markupInCode(mark: string, isTemplate: boolean): void {
    if (mark === "@" && !isTemplate) return this.#transition();
    if (!isTemplate) this.#at--;
    if (this.#take(/<!--[^]*?-->/y)) return;
    this.#out.add(isTemplate ? "() => {" : "{");
    this.#markup("element");
    this.#out.add("}");
  }
}
