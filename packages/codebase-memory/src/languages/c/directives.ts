import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { UNKNOWN, free } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { words } from "../words.js";
import { isHeader } from "./declarators.js";
import { SYSTEM_MACROS, isOptIn, isUnlikely } from "./platforms.js";
import { tokenize } from "./tokens.js";

const OPERATORS = words(
  "if for while switch return sizeof alignof typeof defined decltype __attribute__ __declspec void int char",
);

const unlikelyMacros = new WeakMap<FactsBuilder, SyntaxNode[][]>();

/** Of two namesakes the first is taken, so the branch that is likely built is read first. */
const readConditional: Reader = (node, build) => {
  const condition = (node.field("condition") ?? node.field("name"))?.text ?? "";
  const alternative = node.field("alternative");
  const own = node.children.filter(({ role }) => role === "");
  const isSet = (name: string) => {
    const definition = build.module.members.find((each) => each.name === name)?.symbol?.header.node;
    const isZero = definition?.field("value")?.text.trim() === "0";
    return definition !== undefined && !(isZero && node.field("condition")?.type === "identifier");
  };
  const isSkipped = !node.has("#ifndef") && (isUnlikely(condition, build.path) || isOptIn(condition, isSet));
  if (isSkipped) build.read(alternative);
  // An `#ifndef` further down may give the usual definitions.
  if (isSkipped && own.every(definesOnlyMacros)) putOff(own, build);
  else build.readAll(own);
  if (!isSkipped) build.read(alternative);
};

function putOff(branch: SyntaxNode[], build: FactsBuilder): void {
  const branches = unlikelyMacros.get(build) ?? [];
  unlikelyMacros.set(build, branches);
  branches.push(branch);
}

function definesOnlyMacros(node: SyntaxNode): boolean {
  if (!/^preproc_(if|el)/.test(node.type))
    return node.isComment || /^preproc_(function_def|def|include)$|^\n$/.test(node.type);
  return node.children.every(
    (each) => each.role === "condition" || each.role === "name" || definesOnlyMacros(each),
  );
}

/** Reads the branches that were put off to the end of the file, which may put off more. */
export function readUnlikelyMacros(build: FactsBuilder): void {
  for (let branch; (branch = unlikelyMacros.get(build)?.shift());) build.readAll(branch);
}

export const directiveReaders: Readers = {
  preproc_if: readConditional,
  preproc_ifdef: readConditional,
  preproc_elif: readConditional,
  preproc_elifdef: readConditional,
  preproc_def: readMacro,
  preproc_function_def: readMacro,

  preproc_include(node, build) {
    const path = node.field("path");
    if (path?.type.endsWith("string") || path?.type === "string_literal")
      build.import(path.text.slice(1, -1), node);
  },
};

function readMacro(node: SyntaxNode, build: FactsBuilder): void {
  const nameNode = node.field("name");
  const body = node.field("value");
  const parameters = node.field("parameters");
  const isFallback = node.parent?.field("name")?.text === nameNode?.text;
  const isIncludeGuard = isFallback && !body && !parameters;
  if (!nameNode || isIncludeGuard) return;

  const draft = build.declare(nameNode.text, parameters ? "function" : "variable");
  // A macro knows no scope. One that stands in for the system's is a symbol, but its name means the system's.
  if (!isFallback || !SYSTEM_MACROS.has(nameNode.text)) build.module.add(draft);
  if (parameters)
    draft.signatures.push({ typeParameters: [], parameters: [], returns: UNKNOWN, takesRest: true });
  build.publish(draft, "macro", { node, nameNode, body, qualifier: "", isExported: isHeader(build) });
  if (body) build.within(draft, () => readReplacement(body, parameters, build));
}

/** The grammar leaves a macro's replacement as text. Its plain names are used as they stand. */
function readReplacement(body: SyntaxNode, parameters: SyntaxNode | undefined, build: FactsBuilder): void {
  const own = new Set(parameters?.children.map(({ text }) => text));
  const tokens = tokenize(body.text.replaceAll("#", "@")).filter(({ text }) => text !== "\\");
  for (const [position, { text, start }] of tokens.entries()) {
    const [before = "", after = ""] = [tokens[position - 1]?.text, tokens[position + 1]?.text];
    const isPlain = /^[a-z_]/i.test(text) && !/^(\.|->|::|@)$/.test(before) && after !== "@";
    if (!isPlain || own.has(text) || OPERATORS.has(text)) continue;

    const isDeclared = /^\w/.test(before) && !/^(return|else|do)$/.test(before);
    if (!isDeclared)
      build.use(after === "(" ? "call" : "reference", free(text), { start: body.start + start });
  }
}
