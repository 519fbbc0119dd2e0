import { inverseDocumentFrequency, termWeight } from "@amk/core/search";
import type { Database } from "../store/database.js";
import { SPEAKER_PREFIX } from "../store/search-index/documents.js";
import { FREQUENCY_BITS, MAX_FREQUENCY } from "../store/search-index/packing.js";
import type { TermRange } from "../store/search-index/postings.js";
import { countPostings, type Corpus, type Run } from "./corpus.js";
import { inflectionsIn, runsInAnyForm } from "./forms.js";
import type { Query } from "./query.js";
import { Tally } from "./tally.js";
import { WEIGHTS } from "./weights.js";

/** Names and looser forms are sought only in a short query, where one missed word matters. */
const MAX_SHORT_QUERY_TERMS = 12;
const MIN_PREFIX_LENGTH = 4;

/**
 * Terms are weighed in full, rarest first, until this many postings have been. The commonest terms of a long
 * query in a large store are most of the work and little of the score, so they only count as present or absent.
 */
const POSTINGS_BUDGET = 30_000;

const CONVERSATION_BM25 = { k1: WEIGHTS.k1, b: WEIGHTS.conversationB };

/** One way of writing a term, and where it occurs. */
interface Form {
  runs: Run[];
  weight: number;
  /** Whether it makes a document a match by itself. */
  isEnough: boolean;
}

/** A term of a query, and where it occurs. */
export interface Sought {
  forms: Form[];
  /** What was said by a speaker of that name. */
  spoken: Run[];
}

export async function seek(database: Database, corpus: Corpus, { text, terms }: Query): Promise<Sought[]> {
  const inflections = inflectionsIn(corpus, text);
  const isShort = terms.length <= MAX_SHORT_QUERY_TERMS;
  const runsOf = await corpus.lookUp(database, [
    ...terms.flatMap(inflections),
    ...(isShort ? terms : []).flatMap((term) => [
      SPEAKER_PREFIX + term,
      ...looserForms(term).map(({ range }) => range),
    ]),
  ]);
  return terms.map((term) => {
    const spoken = isShort ? runsOf(SPEAKER_PREFIX + term) : [];
    const looser = isShort && spoken.length === 0 ? looserForms(term) : [];
    const forms = [
      { runs: runsInAnyForm(runsOf, inflections(term)), weight: 1, isEnough: true },
      ...looser.map(({ range, ...form }) => ({ ...form, runs: runsOf(...range) })),
    ];
    return { forms, spoken };
  });
}

/** How well the words of a query match each document and each conversation. */
export class Matches {
  readonly documents: Float32Array;
  readonly conversations: Float32Array;
  /** 1 where a document has a word of the query. */
  readonly direct: Uint8Array;
  /** 1 where the query names a document's speaker. */
  readonly named: Uint8Array;

  readonly #corpus: Corpus;
  // For the term in hand: its count in each document, what neighbours lend them, and its count in each conversation.
  readonly #own: Tally;
  readonly #lent: Tally;
  readonly #perConversation: Tally;

  constructor(corpus: Corpus, terms: readonly Sought[]) {
    this.#corpus = corpus;
    this.documents = new Float32Array(corpus.size);
    this.conversations = new Float32Array(corpus.threads.conversationLengths.length);
    this.direct = new Uint8Array(corpus.size);
    this.named = new Uint8Array(corpus.size);
    this.#own = new Tally(corpus.size);
    this.#lent = new Tally(corpus.size);
    this.#perConversation = new Tally(corpus.threads.conversationLengths.length);

    const sought = terms.map(({ forms, spoken }) => {
      mark(spoken, this.named);
      const isName = spoken.length > 0;
      return { forms, isName, postings: countPostings(forms.flatMap(({ runs }) => runs)) };
    });

    let spent = 0;
    for (const { forms, isName, postings } of sought.sort((a, b) => a.postings - b.postings)) {
      for (const { runs, isEnough } of forms) if (isEnough) mark(runs, this.direct);
      const importance = isName ? WEIGHTS.nameInText : 1;
      if (spent > 0 && spent + postings > POSTINGS_BUDGET) {
        this.#scorePresence(forms, importance * inverseDocumentFrequency(corpus.size, postings));
        continue;
      }
      spent += postings;
      const matching = this.#count(forms);
      if (!isName && postings <= POSTINGS_BUDGET) this.#lendToNeighbours();
      this.#score(importance * inverseDocumentFrequency(corpus.size, matching));
    }
  }

  /** Counts a term in each document. Returns how many hold it, a looser form counting as part of one. */
  #count(forms: readonly Form[]): number {
    const own = this.#own;
    let matching = 0;
    for (const { runs, weight } of forms) {
      const before = own.count;
      for (const { base, postings } of runs) {
        for (let index = 0; index < postings.length; index++) {
          const posting = postings[index] ?? 0;
          own.add(base + (posting >> FREQUENCY_BITS), (posting & MAX_FREQUENCY) * weight);
        }
      }
      matching += (own.count - before) * weight;
    }
    return matching;
  }

  #lendToNeighbours(): void {
    const corpus = this.#corpus;
    const { previous, next: following } = corpus.threads;
    const own = this.#own;
    for (let index = 0; index < own.count; index++) {
      const document = own.position(index);
      const size = corpus.length(document) / WEIGHTS.lendingLength;
      const amount = Math.min(this.#frequency(document), 1) / (1 + size * size);
      this.#lend(previous[document] ?? -1, amount * WEIGHTS.previousTurn);

      const next = following[document] ?? -1;
      if (next < 0) continue;
      this.#lend(next, amount * (corpus.answers(next) ? WEIGHTS.answer : WEIGHTS.nextTurn));
      this.#lend(following[next] ?? -1, amount * WEIGHTS.turnAfterNext);
    }
  }

  #lend(document: number, amount: number): void {
    if (document >= 0 && this.#own.get(document) === 0) this.#lent.add(document, amount);
  }

  /** The term's frequency in a document, had the document been of average length. */
  #frequency(document: number): number {
    const { b, lengthPadding } = WEIGHTS;
    const corpus = this.#corpus;
    const relativeLength =
      (corpus.length(document) + lengthPadding) / (corpus.threads.averageLength + lengthPadding);
    return this.#own.get(document) / (1 - b + b * relativeLength);
  }

  #score(weight: number): void {
    const { documents, conversations } = this;
    const corpus = this.#corpus;
    const [own, lent, perConversation] = [this.#own, this.#lent, this.#perConversation];

    for (let index = 0; index < own.count; index++) {
      const document = own.position(index);
      documents[document] = (documents[document] ?? 0) + weight * saturated(this.#frequency(document));
      perConversation.add(corpus.threads.conversations[document] ?? 0, own.get(document));
    }
    for (let index = 0; index < lent.count; index++) {
      const document = lent.position(index);
      documents[document] = (documents[document] ?? 0) + weight * saturated(lent.get(document));
    }

    const lengths = corpus.threads.conversationLengths;
    const averageLength = (corpus.threads.averageLength * corpus.size) / lengths.length;
    for (let index = 0; index < perConversation.count; index++) {
      const conversation = perConversation.position(index);
      const length = lengths[conversation] ?? 0;
      const strength = termWeight(
        perConversation.get(conversation),
        length,
        averageLength,
        CONVERSATION_BM25,
      );
      conversations[conversation] = (conversations[conversation] ?? 0) + weight * strength;
    }
    for (const tally of [own, lent, perConversation]) tally.clear();
  }

  #scorePresence(forms: readonly Form[], rarity: number): void {
    const { documents } = this;
    for (const { runs, weight } of forms) {
      for (const { base, postings } of runs) {
        for (let index = 0; index < postings.length; index++) {
          const document = base + ((postings[index] ?? 0) >> FREQUENCY_BITS);
          documents[document] = (documents[document] ?? 0) + rarity * weight;
        }
      }
    }
  }
}

function looserForms(term: string): (Omit<Form, "runs"> & { range: TermRange })[] {
  if (term.length < MIN_PREFIX_LENGTH || /\d/.test(term)) return [];
  const forms: ReturnType<typeof looserForms> = [
    { range: [`${term}a`, `${term}\uffff`], weight: WEIGHTS.longerForm, isEnough: true },
  ];
  for (let length = MIN_PREFIX_LENGTH; length < term.length; length++) {
    const start = term.slice(0, length);
    // Not enough alone: "post" is no answer to `postgres`.
    forms.push({ range: [start, start], weight: WEIGHTS.shorterForm, isEnough: false });
  }
  return forms;
}

function mark(runs: readonly Run[], marks: Uint8Array): void {
  for (const { base, postings } of runs) {
    for (let index = 0; index < postings.length; index++)
      marks[base + ((postings[index] ?? 0) >> FREQUENCY_BITS)] = 1;
  }
}

function saturated(frequency: number): number {
  return (frequency * (WEIGHTS.k1 + 1)) / (frequency + WEIGHTS.k1);
}
