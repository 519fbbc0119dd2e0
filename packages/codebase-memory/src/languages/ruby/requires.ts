import type { FactsBuilder } from "../../facts/builder.js";
import { valueOf } from "../../facts/terms.js";
import type { SyntaxNode } from "../../syntax/tree.js";
import { joinPath } from "../paths.js";
import { literalName } from "./methods.js";

/** A path that is relative to the file begins with a dot. Any other path is looked for on the load path. */
export function readRequire(
  { node, name, args }: { node: SyntaxNode; name: string; args: readonly SyntaxNode[] },
  build: FactsBuilder,
): void | false {
  const argument = args[name === "autoload" ? 1 : 0];
  const path = name === "require_relative" ? relative(stringIn(argument)) : pathOf(argument);
  if (path === undefined || !/^[\w./@+-]+$/.test(path)) return false;

  const file = build.import(path, node);
  // Requiring a file makes its top-level functions available. Those of a gem are not known.
  if (name !== "autoload") build.module.bases.push(valueOf(file));
}

const OWN_FOLDER = /^(__dir__|File\.dirname\(__FILE__\))$/;

function pathOf(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === "binary" && OWN_FOLDER.test(node.field("left")?.text ?? ""))
    return relative(stringIn(node.field("right")));
  if (node?.type !== "call")
    return stringIn(node) ?? relative(/^"#\{__dir__\}(.*)"$/.exec(node?.text ?? "")?.[1]);

  const [head, ...rest] = node.field("arguments")?.children ?? [];
  const [callee, base = ""] = [
    `${node.field("receiver")?.text}.${node.field("method")?.text}`,
    rest[0]?.text,
  ];
  if (callee === "File.join" && OWN_FOLDER.test(head?.text ?? "") && rest.every(stringIn))
    return relative(rest.map(stringIn).join("/"));
  if (callee !== "File.expand_path") return undefined;
  if (base === "") return pathOf(head);
  if (base === "__FILE__") return relative(stringIn(head), "file");
  return OWN_FOLDER.test(base) ? relative(stringIn(head)) : undefined;
}

function stringIn(node: SyntaxNode | undefined): string | undefined {
  return node?.type === "string" ? literalName(node) : undefined;
}

/** `from` is the folder that the path starts from, or a marker for the file itself. */
function relative(path: string | undefined, from = "."): string | undefined {
  if (path === undefined) return undefined;
  const joined = joinPath(from, path);
  return joined.startsWith("../") ? joined : `./${joined}`;
}
