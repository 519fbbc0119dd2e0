// The members that Laravel makes from a class's methods: scopes, relations' properties, and a facade's calls.
import type { FactsBuilder } from "../../facts/builder.js";
import { forwardedKey, methodKey } from "../../facts/model.js";
import { call, first, instance, member, self, shared, type Draft, type Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { contextOf } from "./names.js";

const RELATION =
  /\breturn\s+\$this\s*->\s*(belongsTo(Many)?|has(One|Many)(Through)?|morph(One|Many|To|ToMany|edByMany))\s*\(/;
const RELATION_TYPE = /\b(BelongsTo(Many)?|Has(One|Many)(Through)?|Morph(One|Many|To|ToMany))$/;
const GENERIC_TYPES = /^Illuminate\\.*\\(Builder|Collection|Relations\\\w+|\w*Paginator)$/;

/** The key of the class that users sign in as. If several share it, none is chosen. */
const USER_MODEL = "user:model";
const AUTHENTICATABLE = /^Illuminate\\(Foundation\\Auth\\User|Contracts\\Auth\\Authenticatable)$/;
const CURRENT_USER = /^((\$request|\$this->request|auth\(\)|request\(\))\??->|\\?Auth::)user\(\)$/;

export function shareUserModel(type: Draft, supertypes: readonly Term[], build: FactsBuilder): void {
  if (supertypes.some((each) => each.op === "shared" && AUTHENTICATABLE.test(String(each.label))))
    build.share(build.declare(USER_MODEL, "alias", type));
}

/** The result of a call, which may be one of the usual ways to ask for the user who is signed in. */
export function withCurrentUser(node: SyntaxNode, result: Term): Term {
  const isUser = node.end - node.start < 30 && CURRENT_USER.test(node.text);
  return isUser ? first(result, call(shared([USER_MODEL]))) : result;
}

/** Call this after a method is read. */
export function addLaravelMembers(method: Draft, node: SyntaxNode, build: FactsBuilder): void {
  const { type } = contextOf(build);
  const name = method.symbol?.name;
  if (!type || !name) return;
  const owner = type.draft;

  const scope = scopeOf(name, node);
  if (scope) {
    const caller = owner.add(build.declare(forwardedKey(methodKey(scope)), "function"));
    const returns = call(member(self(owner), methodKey("query")));
    caller.accesses = { target: method };
    caller.signatures.push({ typeParameters: [], parameters: [], returns });
    // A scope that keeps its own name is found as a method, but its caller gets the query.
    if (scope === name) for (const signature of method.signatures) signature.returns = returns;
  } else if (name === "getFacadeAccessor") owner.bases.push(instance(call(method)));
  else if (isRelation(node) && !type.properties.has(`$${name}`)) {
    const results = call(member(call(method), methodKey("getResults")));
    const documented = member(type.undeclared, `$${name}`);
    owner.add(build.declare(`$${name}`, "variable", first(results, documented))).accesses = {
      target: method,
    };
  }
}

/** A written `Builder` or `HasMany` does not say which model it is for, so the value that is given says more. */
export function isFrameworkType(type: Term): boolean {
  const [named, ...args] = type.op === "instance" ? type.operands : [];
  return args.length === 0 && named?.op === "shared" && GENERIC_TYPES.test(String(named.label));
}

function scopeOf(name: string, node: SyntaxNode): string | undefined {
  if (/\bScope\b/.test(node.field("attributes")?.text ?? "")) return name;
  return /^scope[A-Z]/.test(name) ? name.charAt(5).toLowerCase() + name.slice(6) : undefined;
}

function isRelation(node: SyntaxNode): boolean {
  if (node.field("parameters")?.first || !node.tree.source.includes("$this->")) return false;
  return (
    RELATION_TYPE.test(node.field("return_type")?.text ?? "") || RELATION.test(node.field("body")?.text ?? "")
  );
}
