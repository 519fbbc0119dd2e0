// Functions whose names are a macro's arguments: `HANDLER(read_clock) { … }`, and `DEFINE_GETTER(width)`.
import type { FactsBuilder } from "../../facts/builder.js";
import { definitionName } from "../../facts/model.js";
import { UNKNOWN, type Draft } from "../../facts/terms.js";
import { TreeWriter } from "../../syntax/tree-writer.js";
import { SyntaxNode } from "../../syntax/tree.js";
import { introduce, placeOf } from "./names.js";
import { MACRO, NAME } from "./parts.js";
import { tokenize } from "./tokens.js";

export interface MacroFunction {
  name: string;
  isStatic: boolean;
  /** The macro has the function's body too, and not only its head. */
  isWhole: boolean;
}

const INVOCATION = /^(static\s+)?(\w+)[ \t]*\(((?:[^()]|\([^()]*\))*)\)(?!\s*\{)/gm;

/** The functions that a macro of this file defines for these arguments, or `undefined` if it is another file's. */
export function functionsOfMacro(
  macro: string,
  args: readonly string[],
  build: FactsBuilder,
): MacroFunction[] | undefined {
  const definition = build.symbols.findLast(({ name, kind }) => kind === "macro" && name === macro)?.header
    .node;
  const parameters = definition?.field("parameters")?.children.map(({ text }) => text);
  if (!parameters) return undefined;

  // An argument is marked, so that a name shows whether it was made of one.
  const expanded = (definition?.field("value")?.text ?? "")
    .replace(/\\\n/g, " ")
    .replace(/\w+/g, (word) =>
      parameters.includes(word) ? `$${args[parameters.indexOf(word)]?.trim()}` : word,
    )
    .replace(/\s*##\s*/g, "");
  const functions: MacroFunction[] = [];
  let [depth, head]: [number, string[]] = [0, []];
  const endHead = (isWhole: boolean) => {
    const name = head[head.indexOf("(") - 1] ?? "";
    if (name.includes("$") && head.indexOf("(") > 1 && !head.includes("="))
      functions.push({ name: name.replaceAll("$", ""), isStatic: head.includes("static"), isWhole });
  };
  for (const { text } of tokenize(` ;${expanded}`)) {
    if (text === "{" && depth++ === 0) endHead(true);
    if (text === "}") depth--;
    if (depth > 0 || /^[;{}]$/.test(text)) head = [];
    else head.push(text);
  }
  endHead(false);
  return functions.filter(({ name }) => NAME.test(name));
}

/** Declares a function so that calls find it, here and through a prototype in other files. */
export function declareMacroFunction({ name, isStatic }: MacroFunction, build: FactsBuilder): Draft {
  const draft = introduce([name], build, (key) => build.declare(key, "function"));
  draft.signatures.push({ typeParameters: [], parameters: [], returns: UNKNOWN, takesRest: true });
  const definition = build.declare(definitionName([...placeOf(build).path, name].join("::")), "alias", draft);
  if (isStatic) build.module.add(definition);
  else build.share(definition);
  return draft;
}

/** Reads the uses of this file's macros that define whole functions. The tree has no node for most of them. */
export function readDefiningMacros(root: SyntaxNode, build: FactsBuilder): void {
  const macros = new Map(
    build.module.members.filter((each) => each.symbol?.kind === "macro").map((each) => [each.name, each]),
  );
  const { source } = root.tree;
  if (macros.size === 0) return;
  const uses = [...source.matchAll(INVOCATION)].flatMap(
    ({ 0: text, 1: specifier = "", 2: name = "", 3: args = "", index }) => {
      const macro = macros.get(name);
      if (!macro || source[index - 2] === "\\") return [];
      const functions =
        functionsOfMacro(name, args.split(","), build)?.filter(({ isWhole }) => isWhole) ?? [];
      return functions.map((each) => ({
        ...each,
        isStatic: each.isStatic || specifier !== "",
        macro,
        start: index + specifier.length,
        end: index + text.length,
      }));
    },
  );
  if (uses.length === 0) return;

  const writer = new TreeWriter(source, root.tree.vocabulary, uses.length + 1);
  writer.open("translation_unit", 0);
  for (const { start, end } of uses) writer.token({ type: "preproc_arg", start, end });
  writer.close();
  for (const [at, use] of uses.entries()) {
    const draft = declareMacroFunction(use, build);
    const node = new SyntaxNode(writer.tree, at + 1);
    // The function's code is the macro's, so a change to either is a change to it.
    build.publish(draft, "function", { node, isExported: !use.isStatic }, use.name).borrows =
      use.macro.symbol?.extent;
    build.within(draft, () => build.useAt("call", use.macro, use.start));
  }
}

/** Whether a block's head is a macro whose first argument is a name, as in `PHP_FUNCTION(strlen) {`. */
export function namesByArgument(macro: string, [first = ""]: readonly string[]): boolean {
  return MACRO.test(macro) && NAME.test(first) && /^\w+$/.test(first) && first !== "void";
}

/** Whether a line at the top level has a name before any bracket, as that of a declaration has. */
export function isDeclaredPlainly(name: string, source: string): boolean {
  return new RegExp(String.raw`${name}\b(?<=^(?:[\w#][^(){}\n]{0,200}\b)?${name})`, "m").test(source);
}
