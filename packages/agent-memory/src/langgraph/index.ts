import type { SessionMemory } from "@amk/session-memory";
import {
  BaseStore,
  getTextAtPath,
  type Item,
  type ListNamespacesOperation,
  type MatchCondition,
  type Operation,
  type OperationResults,
  type PutOperation,
  type SearchItem,
  type SearchOperation,
} from "@langchain/langgraph-checkpoint";
import { bind, type Binding } from "../binding.js";
import { isRecord } from "../codec.js";
import { Documents } from "../documents.js";
import { ALL } from "../envelope.js";
import { passes } from "./filter.js";

export { isAmkError } from "@amk/core";

interface Document extends Omit<Item, "key" | "value"> {
  /** Not `key` beside `value`, which redaction would read as the name of a secret and the secret. */
  id: string;
  content: Item["value"];
  index: PutOperation["index"];
}

/** LangGraph's long-term memory. All of its own namespaces lie inside the one amk namespace that it is bound to. */
export class AmkStore extends BaseStore {
  readonly #documents: Documents<Document>;

  constructor(memory: SessionMemory, options: Binding) {
    super();
    this.#documents = new Documents(bind(memory, options, {}), {
      adapter: "langgraph",
      groupsOf: ({ namespace }) => [[], ...namespace.map((_, depth) => namespace.slice(0, depth + 1))],
      textOf,
    });
  }

  batch<Operations extends Operation[]>(operations: Operations): Promise<OperationResults<Operations>>;
  async batch(operations: Operation[]): Promise<unknown> {
    const results: unknown[] = [];
    for (const operation of operations) results.push(await this.#run(operation));
    return results;
  }

  async #run(operation: Operation): Promise<unknown> {
    if ("namespacePrefix" in operation) return this.#search(operation);
    if (!("key" in operation)) return this.#namespaces(operation);
    if ("value" in operation) return this.#put(operation);
    const document = await this.#documents.get([...operation.namespace, operation.key]);
    return document ? toItem(document) : null;
  }

  async #put({ namespace, key, value, index }: PutOperation): Promise<null> {
    const id = [...namespace, key];
    if (value === null) await this.#documents.delete(id);
    else {
      await this.#documents.update(id, (earlier) => {
        const now = new Date();
        return {
          namespace,
          id: key,
          content: value,
          index,
          createdAt: earlier?.createdAt ?? now,
          updatedAt: now,
        };
      });
    }
    return null;
  }

  /** As in LangGraph's own stores, a query orders the items and leaves none out. */
  async #search({ namespacePrefix, query, filter = {}, limit = 10, offset = 0 }: SearchOperation) {
    const wanted = offset + limit;
    const toRead = Object.keys(filter).length > 0 ? ALL : Math.min(wanted, ALL);
    const found = new Map<string, SearchItem>();
    const add = (document: Document, score?: number) => {
      const id = JSON.stringify([document.namespace, document.id]);
      if (!found.has(id) && passes(document.content, filter)) found.set(id, { ...toItem(document), score });
    };

    const hits = query ? await this.#documents.search(query, [namespacePrefix], toRead) : [];
    for (const { value, score } of hits) add(value, score);
    if (found.size < wanted)
      for (const document of await this.#documents.list([namespacePrefix], toRead)) add(document);
    return [...found.values()].slice(offset, wanted);
  }

  async #namespaces({ matchConditions = [], maxDepth, limit, offset }: ListNamespacesOperation) {
    const prefix = matchConditions.find(({ matchType }) => matchType === "prefix")?.path ?? [];
    const known = prefix.includes("*") ? prefix.slice(0, prefix.indexOf("*")) : prefix;
    const namespaces = (await this.#documents.list([known]))
      .map(({ namespace }) => namespace)
      .filter((namespace) => matchConditions.every((condition) => matches(namespace, condition)))
      .map((namespace) => namespace.slice(0, maxDepth));
    return [...new Map(namespaces.map((namespace) => [JSON.stringify(namespace), namespace])).values()]
      .sort((a, b) => a.join(":").localeCompare(b.join(":")))
      .slice(offset, offset + limit);
  }
}

function toItem({ namespace, id, content, createdAt, updatedAt }: Document): Item {
  return { namespace, key: id, value: content, createdAt, updatedAt };
}

function matches(namespace: readonly string[], { matchType, path }: MatchCondition): boolean {
  const start = matchType === "prefix" ? 0 : namespace.length - path.length;
  return (
    path.length <= namespace.length &&
    path.every((label, at) => label === "*" || label === namespace[start + at])
  );
}

function textOf({ content, index }: Document): string {
  if (index === false) return UNINDEXED;
  const lines =
    !index || index.includes("$") ? linesOf(content) : index.flatMap((path) => getTextAtPath(content, path));
  // Text that is all private cannot be a fact by itself.
  const text = lines.join("\n");
  return /\S/.test(text.replaceAll("[private]", "")) ? text : UNINDEXED;
}

/** A fact needs a text, and this one has no word for a search to find. */
const UNINDEXED = "-";

function linesOf(value: unknown, label = ""): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => linesOf(item, label));
  if (value instanceof Uint8Array) return [];
  if (value instanceof Date || value instanceof URL) return [label + value.toJSON()];
  if (isRecord(value)) return Object.entries(value).flatMap(([field, item]) => linesOf(item, `${field}: `));
  return value === null ? [] : [label + (typeof value === "string" ? value : JSON.stringify(value))];
}
