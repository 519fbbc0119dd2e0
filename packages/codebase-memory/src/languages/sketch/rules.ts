// Rules that most languages need, although each grammar has its own names for the nodes.
import type { SyntaxNode } from "../../syntax/tree.js";
import { words } from "../words.js";
import * as code from "./code.js";
import type { Rule, Rules } from "./sketcher.js";

/** One rule for several types of node. */
export function forAll(types: string, rule: Rule): Rules {
  return Object.fromEntries([...words(types)].map((type) => [type, rule]));
}

export const ignored: Rule = () => code.UNKNOWN;
export const named: Rule = (node) => code.name(node.text);
export const inner: Rule = (node, sketch) => sketch.of(node.first);
export const last: Rule = (node, sketch) => sketch.of(node.children.at(-1));
export const listed: Rule = (node, sketch) => code.list(sketch.all(node.children));
export const spreading: Rule = (node, sketch) => code.spread(sketch.of(node.first));
export const sequence: Rule = (node, sketch) => code.steps(sketch.all(node.children));
export const scoped: Rule = (node, sketch) => code.steps(sketch.all(node.children), { isScope: true });
export const returning: Rule = (node, sketch) => code.returns(sketch.of(node.first));

/** Code that may not run, such as a `catch` or a `case`. */
export const mayRun: Rule = (node, sketch) => code.branch(sequence(node, sketch), code.UNKNOWN);

export function fieldOf(field: string): Rule {
  return (node, sketch) => sketch.field(node, field);
}

export function access(owner: string, key: string): Rule {
  return (node, sketch) => code.member(sketch.field(node, owner), node.field(key)?.text);
}

/** `entryTest` matches the condition by which a file asks whether it is being run as the program. */
export function conditional(consequence = "consequence", entryTest?: RegExp): Rule {
  return (node, sketch) => {
    const otherwise = sketch.all(node.fields("alternative"));
    const test = sketch.field(node, "condition");
    const choices = [sketch.field(node, consequence), ...(otherwise.length > 0 ? otherwise : [code.UNKNOWN])];
    const isEntry = otherwise.length === 0 && entryTest?.test(node.field("condition")?.text ?? "");
    return code.steps([
      sketch.field(node, "initializer"),
      { op: "branch", choices, test, presence: presenceIn(node), isEntry: isEntry || undefined },
    ]);
  };
}

const PRESENCE = /^\(?(!|not )?(\w+)(?: *(===?|!==?|is not|is) *(?:null|undefined|None|nil))?\)?$/;

function presenceIn(node: SyntaxNode): code.Presence | undefined {
  const [, negation, name, operator] = PRESENCE.exec(node.field("condition")?.text ?? "") ?? [];
  if (!name || node.type.startsWith("unless")) return undefined;
  const isGiven = operator ? /!|not/.test(operator) : true;
  return { name, isGiven: negation ? !isGiven : isGiven, isNullTest: operator !== undefined };
}

/** `joining` is the operator that concatenates strings. */
export function binary(joining = "+"): Rule {
  return (node, sketch) => {
    const [first, second] = [sketch.of(node.first), last(node, sketch)];
    if (node.has(joining)) return code.join([first, second]);
    if (["||", "??", "or"].some((operator) => node.has(operator))) return { op: "or", first, second };
    const isText = second.op === "text" || second.op === "join";
    if (isText && node.has("&&")) return code.steps([first, code.branch(second, code.ABSENT)]);
    return code.steps([first, code.branch(second, code.UNKNOWN), code.UNKNOWN]);
  };
}

export function assignment(declares?: code.VariableScope): Rule {
  return (node, sketch) => {
    const [target, value] = [sketch.field(node, "left"), sketch.field(node, "right")];
    if (node.has("+=") || node.has(".=")) return code.set(target, code.join([target, value]));
    return code.set(target, node.has("=") ? value : { op: "or", first: target, second: value }, declares);
  };
}
