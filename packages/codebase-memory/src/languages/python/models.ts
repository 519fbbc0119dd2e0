// What the models of Django and SQLAlchemy say only by convention: their names, their managers and their relations.
import type { FactsBuilder } from "../../facts/builder.js";
import {
  UNKNOWN,
  call,
  classOf,
  first,
  imported,
  instance,
  member,
  self,
  shared,
  valueOf,
} from "../../facts/terms.js";
import type { Draft, Term } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { useIfFound } from "../quoted-names.js";
import { lastName } from "./annotations.js";
import { plainContent } from "./dotted-strings.js";
import { USER_MODEL, modelKey, relatedKey } from "./model-names.js";
import { dottedName } from "./names.js";

/** The member of a manager or a query set that holds an instance of its model. */
const MODEL = "_model_";

const MANAGER = /Manager(\.from_queryset\(.*)?$|\.as_manager$/s;
const RELATION = /(ForeignKey|ParentalKey|OneToOneField|ManyToManyField)$/;

/** The model of users: the one in the settings, or else Django's own. */
const USER = first(shared([USER_MODEL]), member(imported("django.contrib.auth.models"), "User"));

/** An instance of the model, if `query` is one of Django's managers or query sets. */
export const modelOf = (query: Term) => valueOf(member(query, "_row_"));

/** Django labels a model with the folder that holds its `models` module. */
function appOf({ path }: FactsBuilder): string | undefined {
  return /(\w+)\/models(\.py$|\/)/.exec(path)?.[1];
}

/** Lets strings in other files name a class that may be a model. */
export function shareModel(type: Draft, node: SyntaxNode, build: FactsBuilder): void {
  if (type.bases.length === 0 || build.container !== build.module) return;
  const share = (name: string) => build.share(build.declare(modelKey(name), "alias", type));
  const app = appOf(build);
  const bases = node.field("superclasses")?.text ?? "";
  if (/\bUserMixin\b/.test(bases)) build.share(build.declare(USER_MODEL, "alias", type));
  if (app) share(`${app}.${type.name}`);
  if (type.member("__tablename__") || /\bdb\.Model\b/.test(bases)) share(type.name);
}

/** Returns what a variable of the module or the class `owner` holds, given that `right` has the value `value`. */
export function readModelVariable(
  owner: Draft,
  name: string,
  right: SyntaxNode | undefined,
  value: Term,
  build: FactsBuilder,
): Term {
  const label = name === "AUTH_USER_MODEL" ? plainContent(right)?.text : undefined;
  if (label) build.share(build.declare(USER_MODEL, "alias", shared([modelKey(label)])));
  if (right?.type !== "call" || owner.role !== "class") return value;

  const callee = right.field("function")?.text ?? "";
  // A manager may have any name. In a models module, other attributes of a class are fields, or take arguments.
  const mayBeManager = /^[A-Z]\w*(?<!Field)\(\)$/.test(right.text) && appOf(build) !== undefined;
  if (mayBeManager || MANAGER.test(callee)) return forModel(value, self(owner), build);
  if (RELATION.test(callee)) return first(readRelatedField(owner, callee, right, build), value);
  return lastName(callee) === "relationship" ? readRelationship(owner, name, right, value, build) : value;
}

/** Returns the result of a call, given that it is `result` unless the call has to do with a model. */
export function readModelCall(callee: string, args: SyntaxNode[], result: Term, build: FactsBuilder): Term {
  if (callee.endsWith("QuerySet") && args[0]?.text === "self.model")
    return forModel(result, instance(dottedName(args[0], build)), build);
  if (callee.endsWith("get_user_model")) return first(result, USER);
  const parts = callee.endsWith(".get_model") ? args.map(plainContent) : [];
  const last = parts.at(-1);
  if (!last) return result;
  const model = shared([modelKey(parts.map((part) => part?.text).join("."))]);
  return first(result, parts.length > 1 ? useIfFound("read", model, last.start, build) : model);
}

/** Django's `request.user` and Flask-Login's `current_user` have no written type. */
export function withCurrentUser(name: SyntaxNode, value: Term): Term {
  const isUser = name.end - name.start < 20 && /^((self\.)?request\.|current_)user$/.test(name.text);
  return isUser ? first(valueOf(value), call(USER)) : value;
}

/** The same manager or query set, which now knows its model. */
function forModel(query: Term, model: Term, build: FactsBuilder): Term {
  const subclass = build.declare("", "class");
  subclass.bases.push(query);
  subclass.add(build.declare(MODEL, "variable", model));
  return instance(subclass);
}

/** Reads a relation of Django, and gives the other model its way back. */
function readRelatedField(owner: Draft, callee: string, node: SyntaxNode, build: FactsBuilder): Term {
  const target = argumentOf(node, "to", true);
  const model = modelNamed(owner, target, build);
  const [isToMany, isFromOne] = [callee.endsWith("ManyToManyField"), callee.endsWith("OneToOneField")];

  const written = argumentOf(node, "related_name");
  const usual = owner.name.toLowerCase() + (isFromOne ? "" : "_set");
  const back = written ? plainContent(written)?.text : usual;
  const name = lastName(plainContent(target)?.text ?? target?.text ?? "");
  if (back) {
    const isUser = /^(AUTH_USER_MODEL|get_user_model\(\))$/.test(name);
    // The extension is found by the model's name, which for the user's model is only in the settings.
    const extended = name === "self" ? owner.name : isUser ? "User" : name;
    const extension = build.share(build.declare(relatedKey(extended), "object", call(model)));
    extension.add(build.declare(back, "variable", isFromOne ? instance(owner) : managerOf(owner)));
  }
  return isToMany ? managerOf(model) : call(model);
}

const managerOf = (model: Term) => valueOf(member(model, "objects"));

/** Reads SQLAlchemy's `relationship`, which holds one row if this table has the key, and otherwise many. */
function readRelationship(
  owner: Draft,
  name: string,
  node: SyntaxNode,
  value: Term,
  build: FactsBuilder,
): Term {
  const model = modelNamed(owner, argumentOf(node, "argument", true), build);
  const hasKey = new RegExp(`\\b${name}_?id\\s*[:=]`).test(node.parent?.parent?.parent?.text ?? "");
  const isOne = hasKey || argumentOf(node, "uselist")?.text === "False";
  return first(call(member(value, isOne ? "_one_" : "_many_"), [call(model)]), value);
}

/** The class that an argument names. A dotted string is recorded where it is read, and a plain one here. */
function modelNamed(owner: Draft, node: SyntaxNode | undefined, build: FactsBuilder): Term {
  const content = plainContent(node);
  if (!content)
    return /AUTH_USER_MODEL|get_user_model/.test(node?.text ?? "") ? USER : dottedName(node, build);
  const { text, start } = content;
  if (text === "self") return classOf(self(owner));
  if (!/^[\w.]+$/.test(text)) return UNKNOWN;
  if (text.includes(".")) return shared([modelKey(text)]);
  const registered = shared([modelKey(`${appOf(build)}.${text}`), modelKey(text)]);
  return useIfFound("read", first(build.name(content, "type"), registered), start, build);
}

function argumentOf(node: SyntaxNode, keyword: string, mayBeFirst = false): SyntaxNode | undefined {
  const args = node.field("arguments")?.children ?? [];
  const named = args.find((each) => each.field("name")?.text === keyword)?.field("value");
  return named ?? (mayBeFirst && args[0]?.type !== "keyword_argument" ? args[0] : undefined);
}
