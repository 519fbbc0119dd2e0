// A remote procedure has one name in its schema, which each language's generator spells in its own way.
import { isOutlined, SERVICE_SCHEMA } from "../../languages/catalog.js";
import type { Model, SymbolRow } from "../model.js";
import { partsOf, searchText } from "./search.js";
import type { Named } from "./spellings.js";

const ROOT_FIELD = /^(Query|Mutation|Subscription)\./;
const OPERATION_ID = /\boperationId["']?\s*:\s*["']?(\w+[_.])?$/;

const isCallable = ({ kind }: Pick<Named, "kind">) => kind === "method" || kind === "function";

/** `GetFeed`, `getFeed` and `get_feed`. A single word in another case is too common to tell anything. */
function casesOf(name: string): string[] {
  const words = partsOf(name).map((word) => word.toLowerCase());
  const pascal = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
  const camel = pascal.charAt(0).toLowerCase() + pascal.slice(1);
  return words.length > 1 ? [pascal, camel, words.join("_")].filter((each) => each !== name) : [];
}

/** The other spellings of a procedure that a schema declares. It need no longer exist. */
export function declaredRpcNames(symbol: Named): string[] {
  return isCallable(symbol) && SERVICE_SCHEMA.test(symbol.path) ? casesOf(symbol.name) : [];
}

/** The other spellings of a function that serves or calls a procedure of one of the project's schemas. */
export function servedRpcNames(model: Model, symbol: SymbolRow): string[] {
  const others =
    isCallable(symbol) && !symbol.isLocal && !isOutlined(symbol.family) ? casesOf(symbol.name) : [];
  if (others.length === 0) return [];
  const names = [symbol.name, ...others];
  const isDeclared = model.symbols
    .where({ names })
    .some(
      (each) => SERVICE_SCHEMA.test(each.path) && (isCallable(each) || ROOT_FIELD.test(each.qualifiedName)),
    );
  return isDeclared || isOperationId(model, names) ? others : [];
}

function isOperationId(model: Model, names: readonly string[]): boolean {
  const mayBe = model
    .filesThatMayHave([`operationId ${names[0]}`])
    .some((path) => /\.(ya?ml|json)$/.test(path));
  return (
    mayBe &&
    searchText(model, { texts: names }).matches.some(({ file, offset }) =>
      OPERATION_ID.test(file.text.slice(Math.max(0, offset - 80), offset)),
    )
  );
}
