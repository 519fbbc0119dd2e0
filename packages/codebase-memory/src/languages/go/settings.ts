// Go programs load their settings into a struct, with a library that reads the defaults from tags or from calls.
import type { SyntaxNode } from "../../syntax/tree.js";
import * as code from "../sketch/code.js";
import type { Sketcher } from "../sketch/sketcher.js";

const SETTINGS_TYPE = /conf|cfg|option|opts|setting/i;
const PART_OF_URL = /path$|prefix|url|root$/i;
/** These say where an application is deployed, and are empty unless somebody sets them. */
const DEPLOYMENT_PREFIX = /^(base|sub|context|root)_?path$|^(url|path|route)_?prefix$|^url_?base$/i;

/** The value of a struct's field, if it is a setting that may be part of a path and its default is known. */
export function settingOf(field: SyntaxNode, name: string, sketch: Sketcher): code.Code | undefined {
  if (field.field("type")?.text !== "string" || !PART_OF_URL.test(name)) return undefined;
  let type = field;
  while (type.parent && type.type !== "type_spec") type = type.parent;
  if (!SETTINGS_TYPE.test(type.field("name")?.text ?? "")) return undefined;

  const tagged = /\b(?:default|envDefault|env-default):"([^"]*)"/.exec(field.field("tag")?.text ?? "")?.[1];
  const given = tagged === undefined ? defaultsOf(name, type, sketch) : [sketch.literal(tagged)];
  const [value = DEPLOYMENT_PREFIX.test(name) ? code.text("") : undefined] = given;
  return value && given.length <= 1
    ? code.call(code.name("(setting)"), [code.text(name), value], field.line)
    : undefined;
}

/** What the file gives to Viper's `SetDefault` and to the `flag` package for a field of this name. */
function defaultsOf(name: string, node: SyntaxNode, sketch: Sketcher): code.Code[] {
  let file = node;
  while (file.parent) file = file.parent;
  const calls = /(?:SetDefault\("([\w.-]+)"|StringVarP?\(&([\w.]+),\s*"[^"]*"),\s*("[^"]*"|[\w.]+)/g;
  const plain = (key: string) => key.replace(/^.*\.|[_-]/g, "").toLowerCase();
  return [...file.text.matchAll(calls)]
    .filter(([, key, target]) => plain(key ?? target ?? "") === plain(name))
    .map(([, , , value = ""]) =>
      value.startsWith('"') ? sketch.literal(value.slice(1, -1)) : code.qualified(value.split(".")),
    );
}
