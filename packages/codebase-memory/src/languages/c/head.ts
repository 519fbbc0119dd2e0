import {
  BUILTIN_TYPES,
  MACRO,
  NAME,
  QUALIFIERS,
  SPECIFIERS,
  STATEMENTS,
  TAGS,
  isKeyword,
  outsideAngles,
  type Part,
} from "./parts.js";
import type { SourceEditor, Token } from "./tokens.js";

/** The start of a declaration, up to the `;` that ends it or the `{` that opens its body. */
export class Head {
  constructor(
    private parts: Part[],
    private readonly end: string,
    private readonly classes: Set<string>,
    private readonly editor: SourceEditor,
  ) {}

  tidy(isInClass: boolean): Part[] {
    this.#afterTag();
    this.#leading(isInClass);
    this.#aroundName(isInClass);
    this.#amongTypes();
    this.#trailing();
    for (const [position, { group }] of this.parts.entries())
      this.#amongParameters(group, this.parts[position + 1]?.text === "(");
    return this.parts;
  }

  /** Removes the macro from `class API Name : Base {`. */
  #afterTag(): void {
    const tag = this.parts.findLastIndex(({ text }) => TAGS.has(text));
    if (tag < 0) return;
    const rest = this.parts.slice(tag + 1);
    const stop = rest.findIndex(({ text }) => !NAME.test(text) || text === "final");
    const names = stop < 0 ? rest : rest.slice(0, stop);
    const next = rest[stop]?.text ?? this.end;
    const isClass = /^(:|::|final|\{)$/.test(next) || (this.parts[tag]?.text === "class" && next === ";");
    const name = names.at(-1);
    if (!isClass || !name || name.group.length > 0) return;

    this.classes.add(name.text);
    for (const part of names.slice(0, -1)) this.#drop(part);
  }

  /** Removes the macros before a declaration, and unwraps a type that is written as `EXPORT(int)`. */
  #leading(isInClass: boolean): void {
    for (;;) {
      const parts = outsideAngles(this.parts);
      const position = parts.findIndex(({ text }) => !SPECIFIERS.has(text) && !/^(const|<|>)$/.test(text));
      const [part, next, afterNext] = position < 0 ? [] : parts.slice(position);
      if (!part || /^(using|namespace)$/.test(parts[position - 1]?.text ?? "")) return;
      if (!this.#isMacro(part) && !this.#wrapsType(part, next)) return;

      if (!next) {
        if (this.end === "}" || (this.end === ";" && (isInClass || !takesValues(part)))) this.#drop(part);
        else if (this.end === "{" && part.group.some(({ text }) => text.startsWith('"')))
          this.editor.endStatement(part.tokens);
        return;
      }
      const isBeforeType = isKeyword(next.text) ? next.text !== "const" : this.#wrapsType(next, afterNext);
      if (part.group.length === 0 && !isBeforeType && next.text !== "~") return;
      if (!NAME.test(next.text) && !/^[*&~]$/.test(next.text)) return;

      const isBeforeName = !isKeyword(next.text) && !this.#isMacro(next) && !this.classes.has(next.text);
      const wrapsType =
        /^[*&]$/.test(next.text) ||
        (isBeforeName &&
          next.text !== "~" &&
          (next.group.length > 0 || /^[=[]?$/.test(afterNext?.text ?? "")));
      if (wrapsType && part.group.length > 2) return this.#unwrap(part);
      this.#drop(part);
    }
  }

  /** Whether a macro produces the type, as in `array_of(int) numbers`. */
  #wrapsType({ text, group }: Part, next: Part | undefined): boolean {
    if (group.length === 0 || !next || !NAME.test(text) || STATEMENTS.has(text) || isKeyword(text))
      return false;
    const isSuffix =
      isKeyword(next.text) || STATEMENTS.has(next.text) || next.text === "requires" || this.#isMacro(next);
    return NAME.test(next.text) && !isSuffix;
  }

  /** Unwraps the name in `int (name)(void)` and in `int CALLBACK(name)(void)`. */
  #aroundName(isInClass: boolean): void {
    const position = this.parts.findIndex(({ group }) => group.length > 0);
    const [part, next] = position < 0 ? [] : this.parts.slice(position);
    const [opening, name, closing] = part?.group ?? [];
    if (!part || !opening || !name || closing?.text !== ")" || next?.text !== "(") return;
    if (this.parts.slice(0, position).some(({ text }) => text === "=")) return;

    const [before] = part.tokens;
    const isWrapped = before !== undefined && position > 0 && this.#isMacro(part);
    if (isWrapped && isInClass) {
      this.editor.replace(before, "(");
      this.editor.replace(opening, "*");
      this.parts.splice(position);
      return;
    }
    this.editor.blank([...(isWrapped ? [before] : []), opening, closing]);
    const type =
      isWrapped || before === opening ? [] : [{ ...part, tokens: part.tokens.slice(0, 1), group: [] }];
    this.parts.splice(position, 2, ...type, {
      text: name.text,
      tokens: [name, ...next.group],
      group: next.group,
    });
  }

  /**
   * Removes the macros from `(char FAR *text, int size UNUSED)`, and from the `(WINAPI *name)` of a function pointer.
   */
  #amongParameters(group: readonly Token[], isPointer: boolean): void {
    for (const [position, token] of group.entries()) {
      if (!this.#isMacro(token)) continue;
      const [before = "", after = ""] = [group[position - 1]?.text, group[position + 1]?.text];
      const isConvention = position === 1 && after === "*" && group[4]?.text === ")" && isPointer;
      const followsName =
        NAME.test(before) && !STATEMENTS.has(before) && (BUILTIN_TYPES.has(before) || !isKeyword(before));
      if ((followsName && /^[*,)]$/.test(after) && !MACRO.test(before)) || isConvention)
        this.editor.blank([token]);
    }
  }

  /** A declaration has one type and one name, so any more names are macros. */
  #amongTypes(): void {
    const names: { part: Part; isType: boolean }[] = [];
    const parts = outsideAngles(this.parts);
    let hasInnerName = false;
    for (const [position, part] of parts.entries()) {
      const { text, group } = part;
      const [previous = "", next = ""] = [parts[position - 1]?.text, parts[position + 1]?.text];
      if (/^[=[,:]$/.test(text) || text === "requires") break;

      const continues = previous === "::" || (BUILTIN_TYPES.has(text) && BUILTIN_TYPES.has(previous));
      const isName = NAME.test(text) && (BUILTIN_TYPES.has(text) || !isKeyword(text));
      const isType =
        /^(<|::)$/.test(next) || (/^[*&]$/.test(next) && names.every((name) => this.#isMacro(name.part)));
      if (
        isName &&
        !continues &&
        !(previous === "~" && names.length > 0 && parts[position - 2]?.text === "::")
      )
        names.push({ part, isType });
      // In `int (*name)(void)`, the name is within the first parentheses.
      hasInnerName = group.length > 0 && next === "(";
      const isCall = this.#isMacro(part) && NAME.test(next) && !QUALIFIERS.has(next) && names.length < 2;
      if (text === "operator" || (group.length > 0 && !isCall)) break;
    }
    const isStructor = this.parts.some(({ text }) => text === "~" || text === "explicit");
    const surplus = names.length + Number(hasInnerName) - (isStructor ? 1 : 2);
    const macros = names.filter(({ part, isType }) => !isType && this.#isMacro(part));
    // A lower-case macro can only be the first word, as in `local int f()`.
    const [leader] = names;
    const mayLead = leader && !leader.isType && !isKeyword(leader.part.text) && !macros.includes(leader);
    for (const { part } of [...macros, ...(mayLead ? [leader] : [])].slice(0, Math.max(0, surplus)))
      this.#drop(part);
  }

  /** Removes the macros after the parameters, as in `void f() const LOCKED(mutex)`. */
  #trailing(): void {
    const parts = outsideAngles(this.parts);
    const parameters = parts.findIndex(({ text, group }) => group.length > 0 || text === "]");
    for (const part of parameters < 0 ? [] : parts.slice(parameters + 1)) {
      if (!QUALIFIERS.has(part.text) && part.text !== "(" && !this.#isMacro(part)) return;
      if (this.#isMacro(part)) this.#drop(part);
    }
  }

  #isMacro({ text }: { text: string }): boolean {
    return MACRO.test(text) && !this.classes.has(text);
  }

  #drop(part: Part): void {
    this.editor.blank(part.tokens);
    this.parts = this.parts.filter((each) => each !== part);
  }

  #unwrap(part: Part): void {
    this.editor.blank([...part.tokens.slice(0, 2), ...part.tokens.slice(-1)]);
    this.parts = this.parts.map((each) => (each === part ? { text: "int", tokens: [], group: [] } : each));
  }
}

/** Whether all of a macro's arguments can be expressions. An argument can also be a type, or be empty. */
function takesValues({ group }: Part): boolean {
  const spelt = group.map(({ text }) =>
    BUILTIN_TYPES.has(text) || text === "const" ? "T" : text.length > 1 ? "x" : text,
  );
  return !/[(,]T[^(]|\(,|,[,)]/.test(spelt.join(""));
}
