// An extension's members are shared with the whole project, and are chosen by the type of their receiver.
import type { FactsBuilder } from "../../facts/builder.js";
import { methodKey } from "../../facts/model.js";
import { EXTERNAL, first, member, overload, shared, union, valueOf } from "../../facts/terms.js";
import type { Draft, Term } from "../../facts/terms.js";
import { extension, type Reading } from "../nominal/calls.js";
import { receivers } from "../nominal/names.js";
import { inFile } from "./symbols.js";

const keyOf = (name: string) => `.${name}`;

/**
 * Offers a member to receivers of the type `receiver`. A dependency's value seldom has a known type, so a method with
 * a distinctive name is also taken for it. With `isBaseType`, other types of dependencies count as its subtypes.
 */
export function shareExtension(
  draft: Draft,
  receiver: Term,
  build: FactsBuilder,
  { needsKnownReceiver = !isMethod(draft), isBaseType = false, isPrivate = false } = {},
): void {
  const name = draft.name.replace(/\(\)$/, "");
  const offered = build.declare(keyOf(isMethod(draft) ? methodKey(name) : name), "function");
  const own = isMethod(draft) ? draft.signatures[0] : undefined;
  offered.symbol = draft.symbol;
  offered.isGetter = !own;
  offered.signatures.push({
    typeParameters: own?.typeParameters ?? [],
    parameters: [receiver, ...(own?.parameters ?? [])],
    labels: [{ isPositional: true }, ...(own?.labels ?? [])],
    returns: own?.returns ?? valueOf(draft),
    isGeneric: true,
    isExtension: true,
    receivers: needsKnownReceiver || !isDistinctive(name) ? "known" : isBaseType ? undefined : "unnamed",
  });
  if (isPrivate) build.moduleScope.bind(offered.name, offered);
  else build.share(offered);
}

/** Many types have a member that is named by one word, or like `toJson` or `isEmpty`. */
function isDistinctive(name: string): boolean {
  return (
    /\p{Ll}\p{Lu}/u.test(name) && !/^(to|as|is|has|get|set|add|remove|copy|from)\p{Lu}\p{Ll}*$/u.test(name)
  );
}

function isMethod({ role, isGetter }: Draft): boolean {
  return role === "function" && !isGetter;
}

/** A file's private extensions, and then the project's. */
function extensionsNamed(name: string, build: FactsBuilder): Term {
  const key = keyOf(name);
  return union([inFile(key, build), shared([key])]);
}

/** The meaning of `receiver.name(…)` as a call of an extension. A dependency's own method is always a rival. */
export function extensionCall(receiver: Term, name: string, build: FactsBuilder): Reading {
  return extension(union([extensionsNamed(methodKey(name), build), EXTERNAL]), receiver);
}

export function extensionProperty(receiver: Term, name: string, build: FactsBuilder): Term {
  return overload(extensionsNamed(name, build), [receiver], true, [""]);
}

/** What `owner.name` means: a member, or else an extension's property. */
export function property(owner: Term, name: string, build: FactsBuilder): Term {
  return first(member(owner, name), extensionProperty(owner, name, build));
}

/** The extensions' properties that a name without a qualifier may mean. */
export function ownExtensionProperty(name: string, build: FactsBuilder): Term {
  return first(...receivers(build).map((each) => extensionProperty(each, name, build)));
}
