import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { standInName } from "../../facts/model.js";
import { UNKNOWN } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { isHeader } from "./declarators.js";
import { readReplacement } from "./macro-bodies.js";
import { SYSTEM_MACROS, isOptIn, isUnlikely, isUsuallySet } from "./platforms.js";
import { cSemantics } from "./semantics.js";
import { isUndecidedMacro, noteUndecidedMacros } from "./undecided.js";

/** A file is in this set while a branch that a usual build leaves out is being read. */
const inUnlikelyBranch = new WeakSet<FactsBuilder>();

/** The first declaration of a name wins, so the branch that is probably built is read first. */
const readConditional: Reader = (node, build) => {
  noteUndecidedMacros(node, build);
  build.read(node.field("condition") ?? node.field("name"));
  const alternative = node.field("alternative");
  const own = node.children.filter(({ role }) => role === "");
  const other = alternative ? [alternative] : [];
  const [likely, unlikely] = isSkipped(node, build) ? [other, own] : [own, other];

  build.readAll(likely);
  const isNested = inUnlikelyBranch.has(build);
  inUnlikelyBranch.add(build);
  build.readAll(unlikely);
  if (!isNested) inUnlikelyBranch.delete(build);
};

function isSkipped(node: SyntaxNode, build: FactsBuilder): boolean {
  const condition = (node.field("condition") ?? node.field("name"))?.text ?? "";
  if (node.has("#ifndef")) return node.field("alternative") !== undefined && isUsuallySet(condition);

  const isSet = (name: string) => {
    const keys = [name, keyOfMacro(name, build)];
    const definition = build.module.members.find((each) => keys.includes(each.name))?.symbol?.header.node;
    const isZero = definition?.field("value")?.text.trim() === "0";
    return definition !== undefined && !(isZero && node.field("condition")?.type === "identifier");
  };
  return isUnlikely(condition, build.path) || isOptIn(condition, isSet);
}

function keyOfMacro(name: string, build: FactsBuilder): string {
  return inUnlikelyBranch.has(build) ? standInName(name) : name;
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

  // A macro belongs to no scope, so it is always declared at the top of the file.
  const name = nameNode.text;
  const isStandIn = (isFallback && SYSTEM_MACROS.has(name)) || (!parameters && renames(name, body?.text));
  const key = isStandIn ? standInName(name) : keyOfMacro(name, build);
  // Nothing looks up the `undecided` key, so a call of such a macro is only a possible call.
  const foundAs = parameters && isUndecidedMacro(name, build) ? `undecided ${name}` : key;
  const draft = build.module.add(build.declare(foundAs, parameters ? "function" : "variable"));
  if (parameters)
    draft.signatures.push({ typeParameters: [], parameters: [], returns: UNKNOWN, takesRest: true });
  build.publish(draft, "macro", { node, nameNode, body, qualifier: "", isExported: isHeader(build) }, name);
  for (const parameter of parameters?.children ?? []) build.local(parameter);
  if (body) build.within(draft, () => readReplacement(body, parameters, build));
}

/** Whether a macro only renames a function, as `#define deflate z_deflate` does. Code still uses the plain name. */
function renames(name: string, replacement = ""): boolean {
  return /[a-z]/.test(name) && replacement.includes(name) && !cSemantics.globals.has(name);
}
