// Reads an operand together with the members, calls, indexes and cascades that follow it.
import type { FactsBuilder, Reader, Readers } from "../../facts/builder.js";
import { PROTOCOL } from "../../facts/model.js";
import {
  UNKNOWN,
  builtinOf,
  classOf,
  first,
  item,
  member,
  specialize,
  valueOf,
  type Term,
} from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import type { Callee } from "../labelled/callee.js";
import { extensionCall, ownExtensionProperty, property } from "../labelled/extensions.js";
import { isCapitalized } from "../labelled/symbols.js";
import { namesake, value } from "../nominal/calls.js";
import { foreignType, local, nonLocal, readName, receivers, typeNamed } from "../nominal/names.js";
import { select } from "../outline/select.js";
import { construction, readInvocation } from "./calls.js";
import { SUFFIXES, operandsIn, suffixesAfter, valueAfter } from "./operands.js";
import { typeArguments } from "./types.js";

/** For each file being read, the suffixes that have been read with their operands. */
const done = new WeakMap<FactsBuilder, Set<number>>();

/** Makes a reader also read the suffixes after its node. */
export function chained(reader: Reader): Reader {
  return (node, build, expected) => {
    const suffixes = suffixesAfter(node);
    const isWhole = suffixes.every(({ type }) => type === "cascade_section");
    return readSuffixes(reader(node, build, isWhole ? expected : UNKNOWN) ?? UNKNOWN, suffixes, build);
  };
}

/** A suffix after an operand of an unknown kind is still read, for the names in it. */
const stray: Reader = (node, build) => {
  if (!done.get(build)?.has(node.index)) readSuffixes(UNKNOWN, [node, ...suffixesAfter(node)], build);
};

export const chainReaders: Readers = {
  ...Object.fromEntries([...SUFFIXES].map((type) => [type, stray])),
  identifier_dollar_escaped: readBareName,

  identifier(node, build) {
    const [next, ...rest] = suffixesAfter(node);
    const invocation = next?.child("argument_part");
    if (!next || !invocation || next.type !== "selector")
      return readSuffixes(readBareName(node, build), suffixesAfter(node), build);
    markDone([next], build);
    return readSuffixes(readInvocation(bareCallee(node, build), invocation, build), rest, build);
  },

  /** `.name` is a member of the type that is expected there. */
  dot_shorthand(node, build, expected) {
    return readSuffixes(classOf(valueOf(expected)), [node, ...suffixesAfter(node)], build);
  },
};

function markDone(suffixes: readonly SyntaxNode[], build: FactsBuilder): void {
  const marked = done.get(build) ?? new Set();
  done.set(build, marked);
  for (const { index } of suffixes) marked.add(index);
}

/** Whether the name ends the target of an assignment. */
function isAssigned(name: SyntaxNode): boolean {
  for (let { parent } = name; parent?.end === name.end; parent = parent.parent)
    if (parent.type === "assignable_expression") return true;
  return name.parent?.next?.type === "=" && name.parent.parent?.type === "cascade_section";
}

function readBareName(node: SyntaxNode, build: FactsBuilder): Term {
  const { text } = node;
  // Riverpod and its kin reach every provider through a variable of this name, whose type is seldom written.
  if (text === "ref") return first(valueOf(readName(node, build)), builtinOf("Ref"));
  if (local(text, build)) return readName(node, build);
  const otherwise = isCapitalized(text) ? foreignType(text) : ownExtensionProperty(text, build);
  return build.use(isAssigned(node) ? "write" : "read", first(nonLocal(node, build), otherwise), node);
}

function bareCallee(name: SyntaxNode, build: FactsBuilder): Callee {
  const held = local(name.text, build);
  if (held?.op === "declared" && held.symbol) return { readings: [namesake(held)], at: name };
  if (held) {
    build.local(name);
    return { readings: [value(held)] };
  }
  if (isCapitalized(name.text)) return construction(typeNamed(name, build), name);
  const around = receivers(build);
  const readings = [
    ...around.map((each) => namesake(member(each, name.text))),
    namesake(build.name(name, "both")),
    ...around.map((each) => extensionCall(each, name.text, build)),
  ];
  return { readings, at: name };
}

export function memberCallee(owner: Term, name: SyntaxNode, isOnType: boolean, build: FactsBuilder): Callee {
  const found = member(owner, name.text);
  if (name.text === "new") return construction(owner, name);
  if (isCapitalized(name.text) && !isOnType) return construction(first(found, foreignType(name.text)), name);
  const readings = [namesake(found), extensionCall(owner, name.text, build)];
  return { readings, at: name, type: isOnType ? found : undefined };
}

function readSuffixes(start: Term, suffixes: readonly SyntaxNode[], build: FactsBuilder): Term {
  markDone(suffixes, build);
  // A selector only wraps one step.
  const steps = suffixes.flatMap((each) => (each.type === "selector" ? each.children : [each]));
  let current = start;
  for (let at = 0, step; (step = steps[at]); at++) {
    const name =
      step.type.endsWith("selector") || step.type === "dot_shorthand" ? step.child("identifier") : undefined;
    const next = steps[at + 1];
    const index = select(step, "index_selector");
    if (step.type === "cascade_section") readCascade(current, step, build);
    else if (name && next?.type === "argument_part") {
      const before = step.tree.source.slice(Math.max(0, step.start - 80), step.start);
      const isOnType = /(?<![\w$])_?[A-Z][\w$]*(<.*>)?\s*$/.test(before);
      current = readInvocation(memberCallee(current, name, isOnType, build), next, build);
      at++;
    } else if (name) current = readMember(current, name, build);
    else if (step.type === "argument_part")
      current = readInvocation({ readings: [value(current)] }, step, build);
    else if (step.type === "type_arguments") current = specialize(current, typeArguments(step, build));
    else if (index) {
      build.readInside(index);
      current = valueOf(member(current, PROTOCOL.item));
    }
  }
  return current;
}

function readMember(owner: Term, name: SyntaxNode, build: FactsBuilder): Term {
  const { text } = name;
  if (/^\$\d$/.test(text)) return item(owner, Number(text.slice(1)) - 1);
  if (text === "new") return build.use("read", owner, name);
  const found = first(property(owner, text, build), isCapitalized(text) ? foreignType(text) : UNKNOWN);
  return build.use(isAssigned(name) ? "write" : "read", found, name);
}

function readCascade(owner: Term, section: SyntaxNode, build: FactsBuilder): void {
  const end = section.child("=")?.start ?? Infinity;
  const isStep = ({ type, start }: SyntaxNode) => start < end && /selector$|^argument_part$/.test(type);
  const target = readSuffixes(owner, section.children.filter(isStep), build);
  const assigned = valueAfter(section, "=") ?? operandsIn(section).find((each) => !isStep(each));
  build.read(assigned, target);
}
