import { messageOf, type Embedder, type Vectors } from "@amk/core";
import { oneLine } from "@amk/core/output";
import { redact } from "@amk/core/redact";
import {
  projectVectorCache,
  vectorKey,
  meaningOf,
  vectorsOf,
  type Collection,
  type VectorCache,
} from "@amk/core/vectors";
import { newContext, readNotebook, type Context, type Setup } from "../context.js";
import { sectionsOf, type Section } from "../note/markdown.js";
import type { NoteFile } from "../note/parse.js";
import type { Notebook } from "../store/notebook.js";
import type { Document } from "./documents.js";
import type { Ranked, Searchable } from "./rank.js";
import { scopesOf, vectorFileOf, type Source } from "./vector-files.js";

type Item = NoteFile | Document;

const OF = "note sections";

interface Search {
  notebook: Notebook;
  /** Undefined unless they are searched. */
  documents: readonly Searchable<Document>[] | undefined;
  searched: readonly Searchable<Item>[];
  lexical: Ranked<Item>[];
}

/** The lexical ranking joined with each item's nearest section, best first. */
export async function fused(
  context: Context,
  embedder: Embedder,
  query: string,
  { notebook, documents, searched, lexical }: Search,
): Promise<Ranked<Item>[]> {
  const collections = noteCollections(context, notebook);
  if (documents) collections.set("documents", collectionOf(cacheOf(context, "documents"), documents));
  try {
    const reporter = { of: OF, onProgress: context.onProgress, onWarning: context.warn };
    const meaning = await meaningOf(query, embedder, [...collections.values()], reporter);
    if (!meaning) return lexical;

    const hitIn = new Map(lexical.map((hit) => [hit.section, hit]));
    const ranked: Ranked<Item>[] = [];
    for (const [source, { cache }] of collections) {
      const members = searched.filter(({ item }) => sourceOf(item) === source);
      const passages = members.flatMap(passagesOf);
      const scores = Float32Array.from(passages, ({ section }) => hitIn.get(section)?.score ?? 0);
      const similarities = meaning.similarities(
        cache,
        passages.map(({ text }) => vectorKey(text)),
        scores,
      );
      const similarityOf = new Map(passages.map(({ section }, at) => [section, similarities[at] ?? 0]));

      for (const { item, sections } of members) {
        const hit = sections.map((section) => hitIn.get(section)).find(Boolean);
        const { section, similarity } = nearestOf(sections, similarityOf);
        if (!section || (!hit && !meaning.isNear(similarity))) continue;
        const byWords = hit ?? { item, section, score: 0, matched: 0, coverage: 0 };
        const worth = meaning.weigh(similarity);
        // The section to show is the one that earned most of the score.
        const shown = worth > byWords.score && byWords.coverage < 1 ? section : byWords.section;
        ranked.push({ ...byWords, section: shown, score: byWords.score + worth, similarity });
      }
    }
    return ranked.sort((a, b) => b.score - a.score);
  } finally {
    for (const { cache } of collections.values()) cache.close();
  }
}

function nearestOf(sections: readonly Section[], similarityOf: ReadonlyMap<Section, number>) {
  const compared = sections.map((section) => ({ section, similarity: similarityOf.get(section) ?? -1 }));
  const [nearest] = compared.sort((a, b) => b.similarity - a.similarity);
  return { section: nearest?.section, similarity: Math.max(0, nearest?.similarity ?? 0) };
}

export function keepCurrentVectors(context: Context): void {
  const collections = noteCollections(context, readNotebook(context));
  for (const { cache, keys } of collections.values()) {
    try {
      cache.keepOnly(keys);
    } catch (error) {
      context.warn(`The vectors of old notes could not be erased. ${messageOf(error)}`);
    } finally {
      cache.close();
    }
  }
}

export function noteVectors(setup: Setup): Vectors {
  const { embedder, onProgress } = setup;
  const sources: Source[] = [...scopesOf(setup), "documents"];
  return vectorsOf({
    of: OF,
    embedder,
    onProgress,
    caches: sources.map((source) => cacheOf(setup, source)),
    async collect() {
      const context = await newContext(setup);
      return [...noteCollections(context, readNotebook(context)).values()];
    },
  });
}

/** Every note counts, whatever its status, so that no search's filters make another's vectors stale. */
function noteCollections(context: Context, { files }: Notebook): Map<Source, Collection> {
  return new Map(
    scopesOf(context).map((scope) => {
      const notes = files
        .filter(({ note }) => note.scope === scope)
        .map((item) => ({ item, sections: sectionsOf(redact(item.note.body)) }));
      return [scope, collectionOf(cacheOf(context, scope), notes)];
    }),
  );
}

type Sectioned = Pick<Searchable<Item>, "item" | "sections">;

function collectionOf(cache: VectorCache, items: readonly Sectioned[]): Collection {
  const texts = new Map(items.flatMap(passagesOf).map(({ text }) => [vectorKey(text), text]));
  return {
    cache,
    keys: [...texts.keys()],
    textsOf: async (keys) => keys.map((key) => texts.get(key)),
    whole: true,
  };
}

/** Each section under its item's title and its own heading. A note with no text is its title alone. */
function passagesOf({ item, sections }: Sectioned): { section: Section; text: string }[] {
  const title = "note" in item ? item.note.title : item.title;
  const written = sections.filter(({ lines }) => lines.some((line) => line.trim() !== ""));
  return (written.length > 0 ? written : sections.slice(0, 1)).map((section) => {
    const parts = [title, section.heading === title ? "" : section.heading, section.lines.join("\n")];
    return {
      section,
      text: parts
        .map((part) => oneLine(redact(part)))
        .filter(Boolean)
        .join(". "),
    };
  });
}

const sourceOf = (item: Item): Source => ("note" in item ? item.note.scope : "documents");

function cacheOf(setup: Setup, source: Source): VectorCache {
  const { base, folder, name } = vectorFileOf(setup, source);
  return projectVectorCache(base, folder, name);
}
