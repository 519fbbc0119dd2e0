// Angular's templates, which are in a file of their own or in a string of their component.
import type { FactsBuilder } from "../../facts/builder.js";
import { globalName } from "../../facts/model.js";
import { free, instance, member, union, type Term } from "../../facts/terms.js";
import { useIfFound } from "../quoted-names.js";
import { attributesOf, elementsIn, type Attribute, type Element } from "./elements.js";
import { NAME, blank, type Scan, type Span } from "./template.js";
import { TemplateReader } from "./template-reader.js";

/** A class shares itself under one of these keys, so that a template finds it without an import. */
export type Offer = "template" | "element" | "attribute" | "pipe";
export const offerName = (offer: Offer, name: string) => globalName(`${offer} ${name}`);
const offered = (offer: Offer, name: string) => free(`${offer} ${name}`);

/** The member under which a class has the input or the output that templates know by `name`. */
export const bindingKey = (name: string) => `_bound_${name}`;

export const componentOfTemplate = (path: string) => instance(offered("template", path));

const INTERPOLATION = /\{\{([^]{0,2000}?)\}\}/g;
const BLOCK =
  /@(?:else if|if|for|switch|case|defer)\s*\(((?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))*)\)|@let\s+(\w+)\s*=([^;]{0,2000});|[{}]/dg;
const PIPE = new RegExp(String.raw`'[^']*'|"[^"]*"|(?<!\|)\|\s*(${NAME})`, "dgu");
/** Matches a variable that a block or a structural directive declares, and the word that leads to its collection. */
const DECLARED = new RegExp(
  String.raw`(?:\b(?:let|as)\s+|^\s*(?=${NAME}\s+of\s)|,\s*(?=${NAME}\s*=\s*\$))(${NAME})(\s+of\s)?(?:\s*=\s*[\w$]+)?`,
  "dgu",
);
/** These words may also be a member's name, so each counts only in its own place. */
const KEYWORD =
  /(?:index|first|last|even|odd|count)(?=\s+as\s)(?<=[;\s]\w+)|track(?=[\s(])(?<=;\s*track)|(?:trackBy\b:?|else\b|then\b|context:)(?<=[;\s]\w+:?)/g;
const TRIGGER = /(?:prefetch |hydrate )?\b(?:when\b|never\b|on [^;]*)/g;
const BINDING = /^(\[\(|\[|\(|\*|bind-|on-)?([A-Za-z][\w$-]*)[)\]]*$/;
const NON_BINDABLE = /\sngNonBindable\b/;

/** Blanks the content of the elements that Angular leaves as it is. */
function withoutLiteralParts(markup: string): string {
  if (!NON_BINDABLE.test(markup)) return markup;
  let rest = "";
  for (const { attributes, attributesStart, end } of elementsIn(markup)) {
    const start = attributesStart + attributes.length + 1;
    if (start > rest.length && NON_BINDABLE.test(attributes))
      rest += markup.slice(rest.length, start) + blank(markup.slice(start, end));
  }
  return rest + markup.slice(rest.length);
}

class AngularReader {
  readonly #found: Scan = { snippets: [], patterns: [], props: [] };

  constructor(
    private readonly markup: string,
    private readonly build: FactsBuilder,
  ) {}

  read(component: Term): void {
    const withoutCode = withoutLiteralParts(this.markup).replace(
      INTERPOLATION,
      (all, text: string, index: number) => {
        this.#code({ text, start: index + 2 });
        return blank(all);
      },
    );
    const elements = elementsIn(this.#blocks(withoutCode));
    for (const element of elements) this.#element(element);
    this.#record(component);
  }

  /** Reads markup that is one expression. */
  readExpression(start: number, component: Term): void {
    this.#code({ text: this.markup.slice(start), start });
    this.#record(component);
  }

  #record(component: Term): void {
    const meaning = (name: string) => (name === "this" ? component : member(component, name));
    new TemplateReader(this.build, meaning).read(this.#found);
  }

  /** Reads `@if (…) { … }` and its like, and returns the markup without their code, which may hold a `<`. */
  #blocks(markup: string): string {
    const { patterns } = this.#found;
    const open: number[] = [];
    let declaredFrom = patterns.length;
    let rest = "";
    for (const { 0: text, 1: head, 2: variable, 3: value = "", index, indices } of markup.matchAll(BLOCK)) {
      const startOf = (group: number) => indices?.[group]?.[0] ?? index;
      if (text === "{") open.push(declaredFrom);
      else if (text === "}") {
        for (const pattern of patterns.slice(open.pop() ?? patterns.length))
          pattern.until = Math.min(pattern.until, index);
      } else rest += markup.slice(rest.length, index) + blank(text);
      declaredFrom = patterns.length;

      const code = text.startsWith("@defer") ? head?.replace(TRIGGER, blank) : head;
      if (code !== undefined) this.#declaring({ text: code, start: startOf(1) }, index, markup.length);
      if (variable === undefined) continue;
      const source = this.#code({ text: value, start: startOf(3) });
      patterns.push({
        text: variable,
        start: startOf(2),
        from: index + text.length,
        until: markup.length,
        source,
      });
      declaredFrom = patterns.length;
    }
    return rest + markup.slice(rest.length);
  }

  #element(element: Element): void {
    const { build } = this;
    const { tag } = element;
    const owners = [useIfFound("render", offered("element", tag), element.start + 1, build)];
    const bindings = attributesOf(element).flatMap((attribute) => {
      this.#attribute(attribute, element);
      const [, mark = "", name] = BINDING.exec(attribute.name) ?? [];
      return name ? { name, mark, at: attribute.start + mark.length } : [];
    });
    for (const { name, at } of bindings)
      for (const selector of [`${tag}[${name}]`, `[${name}]`])
        owners.push(useIfFound("render", offered("attribute", selector), at, build));

    const owner = union(owners);
    for (const { name, mark, at } of bindings) {
      const role = mark === "(" || mark === "on-" ? "read" : "write";
      useIfFound(role, member(instance(owner), bindingKey(name)), at, build);
    }
  }

  #attribute({ name, start, value, valueStart }: Attribute, element: Element): void {
    const declared = /^(?:#|ref-|let-)(?=\w)/.exec(name)?.[0];
    if (declared) {
      const variable = { text: name.slice(declared.length), start: start + declared.length };
      // A reference is seen by the whole template, and stands for the component that it is on.
      const [from, until] = declared === "let-" ? [element.start, element.end] : [0, this.markup.length];
      const holds = value === undefined ? instance(offered("element", element.tag)) : undefined;
      this.#found.patterns.push({ ...variable, from, until, holds });
    }
    if (!value) return;
    const code = { text: value, start: valueStart };
    if (name.startsWith("*")) this.#declaring(code, element.start, element.end);
    else if (/^(\[|\(|bind-|on-)/.test(name)) this.#code(code, name.startsWith("[(") ? "write" : undefined);
  }

  /** Reads the small syntax of `*ngFor="let item of items; index as i"` and `@if (user(); as user)`. */
  #declaring({ text, start }: Span, from: number, until: number): void {
    const code = text.replace(KEYWORD, blank).replace(DECLARED, blank);
    const whole = this.#code({ text: code, start });
    const partAt = (offset: number) => ({
      text: whole.text.slice(offset).split(";", 1)[0] ?? "",
      start: start + offset,
    });

    for (const { 0: all, 1: name = "", 2: loop, index, indices } of text.matchAll(DECLARED)) {
      const variable = { text: name, start: start + (indices?.[1]?.[0] ?? 0), from, until };
      const isAlias = all.startsWith("as") && /^[^;]*;?\s*$/.test(text.slice(0, index));
      if (loop) this.#found.patterns.push({ ...variable, collection: partAt(index + all.length) });
      else this.#found.patterns.push({ ...variable, source: isAlias ? partAt(0) : undefined });
    }
  }

  /** Adds a snippet, and returns it. A pipe is a call of its class's `transform`. */
  #code({ text, start }: Span, role?: "write"): Span {
    let code = text;
    for (const { 1: pipe, indices } of text.matchAll(PIPE)) {
      const [from = 0, to = 0] = indices?.[1] ?? [];
      if (pipe === undefined) continue;
      this.build.useAt("call", member(instance(offered("pipe", pipe)), "transform"), start + from);
      this.build.useAt("read", offered("pipe", pipe), start + from);
      code = code.slice(0, from) + blank(pipe) + code.slice(to);
    }
    const snippet = {
      text: code.replace(/(?<![\w$.])\$\w+/g, (name) => "0".repeat(name.length)),
      start,
      role,
    };
    this.#found.snippets.push(snippet);
    return snippet;
  }
}

/** Records what the template between two offsets of a file uses. Its names are members of `component`. */
export function readAngularTemplate(
  source: string,
  [start, end]: [number, number],
  component: Term,
  build: FactsBuilder,
): void {
  const markup = " ".repeat(start) + source.slice(start, end).replace(/<!--[^]*?(?:-->|$)/g, blank);
  new AngularReader(markup, build).read(component);
}

/** Like `readAngularTemplate`, for the code of one binding. */
export function readAngularExpression(
  source: string,
  [start, end]: [number, number],
  component: Term,
  build: FactsBuilder,
): void {
  new AngularReader(source.slice(0, end), build).readExpression(start, component);
}
