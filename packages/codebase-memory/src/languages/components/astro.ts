// An Astro component is translated into TSX: its front matter, then a function that returns its components and
// expressions. Plain HTML is left out, because it need not be valid JSX.
import { instance, member } from "../../facts/terms.js";
import { Hasher } from "../../syntax/hasher.js";
import { Translation } from "../../syntax/translation.js";
import type { Syntax } from "../description.js";
import { javascriptSyntax } from "../javascript/syntax.js";
import { VOID_TAGS } from "../templates/elements.js";
import { componentName } from "./component.js";
import { IS_CODE } from "./scripts.js";

/** The fences stand on lines of their own, or both on one line. */
const FRONT_MATTER = /^(?:\s|<!--(?:(?!-->)[^])*-->)*---(?:[ \t]*\n([^]*?)^[ \t]*|(.*?))---/dmy;
const IN_MARKUP = /<!--[^]*?(?:-->|$)|\{|<(\/?)([A-Za-z][\w.:-]*|(?=>))/g;
const IN_TAG = /\/?>|\{|([^\s=<>{/"'`]+)(?:\s*=\s*("[^"]*"|'[^']*'|`[^`]*`|(?=\{)|[^\s>]*))?/g;
/** A `<` starts markup only where a value is expected. */
const IN_CODE =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\[^]|[^`\\])*`|\/(?<=[(,=]\s?\/)(?:\\.|[^/\\\n])+\/|[{}]|<(?=[A-Za-z>!])(?<=(?:[({[,?:=&|]|=>|\breturn|\*\/)\s{0,200}(?:\/\/.{0,200}\s{1,200})?<)/g;
const COMPONENT_TAG = /^([A-Z][\w.]*|\w+\.[\w.]+)$/;
/** Expressions and markup can nest without limit in a damaged file. */
const MAX_DEPTH = 200;

function next(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}

class AstroTranslator {
  readonly out: Translation;
  /** Where the code of each `<script>` starts and ends. It runs in the browser, apart from the rest. */
  readonly scripts: [number, number][] = [];
  #depth = 0;

  constructor(private readonly source: string) {
    this.out = new Translation(source);
  }

  /** Translates markup up to the file's end or, within code, to the end of its last element. Returns that offset. */
  markup(start: number, isInCode: boolean): number {
    const { source, out } = this;
    const open: string[] = [];
    const closeDownTo = (length: number) => {
      for (const tag of open.splice(length).reverse()) if (COMPONENT_TAG.test(tag)) out.add(`</${tag}>`);
    };
    out.add("<>");
    let at = start;
    for (let token; (token = next(IN_MARKUP, source, at));) {
      const [text, slash, tag] = token;
      at = token.index + text.length;
      if (text === "{") at = this.#expression(token.index);
      else if (tag !== undefined && !slash) at = this.#element(tag, at, open);
      else if (tag !== undefined && open.includes(tag)) {
        closeDownTo(open.lastIndexOf(tag) + 1);
        if (COMPONENT_TAG.test(open.pop() ?? "")) out.copy(token.index, at).add(">");
        at = source.indexOf(">", at) + 1 || source.length;
      }
      if (isInCode && open.length === 0 && !/^\s*<[A-Za-z!]/.test(source.slice(at, at + 200))) break;
    }
    closeDownTo(0);
    out.add("</>");
    return at;
  }

  /** Translates an opening tag from the end of its name. */
  #element(tag: string, start: number, open: string[]): number {
    const { source, out } = this;
    const isComponent = COMPONENT_TAG.test(tag);
    if (isComponent) out.copy(start - tag.length - 1, start);
    else out.add("<i");

    let at = start;
    let token = next(IN_TAG, source, at);
    for (; token && !/^\/?>$/.test(token[0]); token = next(IN_TAG, source, at)) {
      const [text, name = "", value] = token;
      at = token.index + text.length;
      const isValid = /^[A-Za-z_$][\w$-]*$/.test(name);
      if (isValid) out.add(" ").copy(token.index, token.index + name.length);
      const isCode = value === "" ? source[at] === "{" : value?.startsWith("`");
      if (isCode) out.add(isValid ? "=" : " data-value=");
      if (isCode && value)
        out
          .add("{")
          .copy(at - value.length, at)
          .add("}");
      else if (isCode) at = this.#expression(at);
      else if (text === "{") {
        // `{size}` is short for `size={size}`.
        const shorthand = /^\{\s*([\w$]+)\s*\}/.exec(source.slice(token.index, at + 80))?.[1];
        if (shorthand && isComponent)
          out
            .add(" ")
            .copy(source.indexOf(shorthand, at), source.indexOf(shorthand, at) + shorthand.length)
            .add("=");
        else out.add(/^\s*\.\.\./.test(source.slice(at, at + 80)) ? " " : " data-value=");
        at = this.#expression(token.index);
      }
    }
    const end = token ? token.index + token[0].length : source.length;
    const isEmpty = token?.[0] !== ">" || VOID_TAGS.has(tag) || open.length >= MAX_DEPTH;
    out.add(isComponent && !isEmpty ? ">" : "/>");
    if (isEmpty) return end;
    open.push(tag);

    const attributes = source.slice(start, end);
    if (tag !== "script" && tag !== "style" && !/\sis:raw\b/.test(attributes)) return end;
    const closing = source.indexOf(`</${tag}`, end);
    const rawEnd = closing < 0 ? source.length : closing;
    if (tag === "script" && IS_CODE.test(attributes)) this.scripts.push([end, rawEnd]);
    return rawEnd;
  }

  /** Copies the code in the braces that open at `start`, and returns where they end. */
  #expression(start: number): number {
    const { source, out } = this;
    let [copied, at, braces] = [start, start, 0];
    this.#depth++;
    for (let token; (token = next(IN_CODE, source, at));) {
      at = token.index + token[0].length;
      if (token[0] === "{") braces++;
      else if (token[0] === "}" && --braces === 0) break;
      else if (token[0] === "<" && this.#depth < MAX_DEPTH) {
        out.copy(copied, token.index);
        copied = at = Math.max(at, this.markup(token.index, true));
      }
    }
    this.#depth--;
    out.copy(copied, at);
    return at;
  }
}

function translate(source: string, path: string): Translation {
  const frontMatter = next(FRONT_MATTER, source, 0);
  const whole = frontMatter?.[0] ?? "";
  const [scriptStart, scriptEnd] = frontMatter?.indices?.[1] ?? frontMatter?.indices?.[2] ?? [0, 0];
  const script = source.slice(scriptStart, scriptEnd);
  const translator = new AstroTranslator(source);
  const { out } = translator;
  // A name in the front matter may be the file's own, as when `Card.astro` imports another `Card`.
  const name = componentName(path)
    .replace(/[^\p{L}\d_]/gu, "")
    .replace(/^(?=\d|$)/, "Page");
  const isTaken = new RegExp(
    String.raw`(?:\b(?:import|const|let|class|function|interface|type|as)\s+|[{,]\s*)${name}\b`,
  ).test(script);
  const ownName = isTaken ? `${name}Component` : name;
  const props = /\b(?:interface|type) Props\b/.test(script) ? "props: Props" : "";
  // The HTML that is left out must still count in the fingerprint.
  const digest = new Hasher().text(source.slice(whole.length).replace(/\s+/g, " ").trim()).hex;

  out.copy(scriptStart, scriptEnd);
  out.add(`\n;export default function ${ownName}(${props}) { "${digest}"; return `, whole.length + 1);
  translator.markup(whole.length, false);
  out.add("}", source.trimEnd().length - 1);
  for (const [start, end] of translator.scripts) out.add("\n{\n", start).copy(start, end).add("\n}");
  return out;
}

export const astroSyntax: Syntax = {
  ...javascriptSyntax,
  translate,
  begin(root, build) {
    build.isEntryPoint = /(^|\/)pages\//.test(build.path);
    const astro = build.declare("Astro", "object");
    astro.add(build.declare("props", "variable", instance(build.name(root, "type", "Props"))));
    astro.add(build.declare("self", "alias", member(build.module, "default")));
    build.moduleScope.bind("Astro", astro);
  },
};
