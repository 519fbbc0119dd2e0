// Strings that name a module, a class or a function, as settings, `mock.patch` and task queues write them.
import type { FactsBuilder } from "../../facts/builder.js";
import { first, member, shared, type Draft } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { MAX_QUOTED_NAME, isSecret, useIfFound } from "../quoted-names.js";
import { modelKey } from "./model-names.js";

/** `shop.tasks.send` or `shop.cli:main`. An entry point in `setup.py` starts with its command's name. */
const DOTTED = /^([\w.-]+ ?= ?(?=.*:))?((?!\d)\w+(?:[.:](?!\d)\w+)+)$/;
const FILE_OR_HOST = /\.(com|css|csv|html?|js|json|log|md|net|org|pdf|png|py|svg|toml|txt|xml|ya?ml|zip)$/;

/** The callees, keywords and keys that are given a name to import. */
const IMPORTERS = /\b(patch|setattr|delattr|import_\w+|\w*task|signature|resolve_name|locate)["']?$/i;

/** The content of a string that has no interpolation. */
export function plainContent(node: SyntaxNode | undefined): SyntaxNode | undefined {
  const content = node?.type === "string" ? node.first?.next : undefined;
  return content?.type === "string_content" && content.next?.type === "string_end" ? content : undefined;
}

/** Records a use of each symbol that a string names by its import path. */
export function readDottedString(node: SyntaxNode, build: FactsBuilder): void {
  const content = plainContent(node);
  if (!content || content.end - content.start > MAX_QUOTED_NAME) return;
  if (isTaskName(node)) useIfFound("read", shared([taskKey(content.text)]), content.start, build);
  const [, command = "", name] = DOTTED.exec(content.text) ?? [];
  if (!name || FILE_OR_HOST.test(name) || isSecret(node)) return;
  const taker = takerOf(node);
  // A logger is named after a module, but does not use it.
  if (/logger$/i.test(taker)) return;

  const [top = "", ...rest] = name.split(/[.:]/);
  const imported = (parts: string[]) => build.import(parts.join("."), node, { isTentative: true });
  // The module ends before the first capital, or else one or two parts before the end.
  const capital = rest.findIndex((part) => /^[A-Z]/.test(part));
  const ends = capital >= 0 ? [capital] : [0, 1, 2].map((inside) => rest.length - inside);
  // Two words such as `order.total` are more often a key, a permission or the name of a route.
  const isPath = rest.length > 1 || capital >= 0 || name.includes(":") || IMPORTERS.test(taker);
  for (const end of ends) if (end > 0) imported([top, ...rest.slice(0, end)]);
  if (!isPath) return;

  let position = content.start + command.length + top.length + 1;
  let named = imported([top]);
  for (const part of rest) {
    named = member(named, part);
    // `shop.Order` may also be the label of a Django model.
    const isLabel = rest.length === 1 && capital === 0;
    useIfFound("read", isLabel ? first(shared([modelKey(name)]), named) : named, position, build);
    position += part.length + 1;
  }
}

const taskKey = (name: string) => `task:${name}`;

/** Lets other files send a Celery task by the name that its decorator gives it. */
export function shareTask(task: Draft, decorator: SyntaxNode, build: FactsBuilder): void {
  if (!/(^shared_|\.)task$/.test(decorator.field("function")?.text ?? "")) return;
  const given = decorator.field("arguments")?.children.find((each) => each.field("name")?.text === "name");
  const name = plainContent(given?.field("value"))?.text;
  if (name) build.share(build.declare(taskKey(name), "alias", task));
}

function isTaskName(node: SyntaxNode): boolean {
  return /(send_task|signature|^["']?task["']?)$/.test(takerOf(node)) && node.role !== "key";
}

/** The function that a string is passed to, or the keyword or the key whose value it is. */
function takerOf({ parent }: SyntaxNode): string {
  const holder = parent?.type === "argument_list" ? parent.parent : parent;
  const isNamed = holder?.type === "call" || holder?.type === "keyword_argument" || holder?.type === "pair";
  return isNamed ? (holder.first?.text.slice(-40) ?? "") : "";
}
