/** The one set of weights, for every kind of conversation. `npm run eval -- recall` measures a change. */
export const WEIGHTS = {
  /** BM25, for an entry and for its whole conversation. */
  k1: 1.2,
  b: 0.75,
  conversationB: 1,
  /** Added to every length, so that a remark of three words does not win for being short. */
  lengthPadding: 25,

  /** How much the conversation's own score adds to each of its entries. */
  conversation: 0.3,

  /** What a word counts for in nearby turns that lack it: "Seven." means little without its question. */
  answer: 0.8,
  nextTurn: 0.1,
  turnAfterNext: 0.3,
  previousTurn: 0.2,
  /** A turn of this many words lends half as much. Long turns are about many things, and stand alone. */
  lendingLength: 100,

  /** "authentication" for the query `auth`, and "config" for `configuration`. */
  longerForm: 0.6,
  shorterForm: 0.5,

  /** A speaker's name in the text is mostly a greeting; what they said themselves is what is wanted. */
  nameInText: 0.2,
  namedSpeaker: 1.6,
  namedSpeakerOnThemselves: 1.15,

  /** Added to entries from a period that the query names, and to those just after it, which report on it. */
  inPeriod: 9,
  afterPeriod: 6,
  afterPeriodDays: 7,
  datedAnswer: 1.3,

  /** How far a turn's similarity is raised towards that of the turn before it, when that is nearer the query. */
  meaningOfQuestion: 0.8,
  meaningOfPreviousTurn: 0.4,
  /** The share of a turn's similarity that comes from the nearest turn of its conversation. */
  meaningOfConversation: 0.15,
  /** A turn of this many words counts half by meaning: "Thanks!" is a little like everything. */
  meaningfulLength: 2,

  question: 0.93,
  fact: 1.2,

  /** Each verdict moves a score by this share, up to `maxVerdicts` of them. */
  verdict: 0.05,
  maxVerdicts: 3,

  /** A query of this many terms describes a whole task, and wants each conversation once before any twice. */
  broadQueryTerms: 20,
  repeatedConversation: 0.5,
} as const;
