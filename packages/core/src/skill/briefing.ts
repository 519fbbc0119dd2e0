/** What a skill adds to a brief. */
export interface Briefing<E> {
  /** The heading of its section. */
  readonly title: string;
  /** Sections are gathered and shown in rising order: code is 10, notes 20 and conversations 30. */
  readonly order: number;
  /** Its claim on the budget, relative to the others'. What it does not use goes to them. */
  readonly share: number;
  /** Best first. Nothing is better than something that does not bear on the task. */
  gather(engine: E, request: BriefRequest): Promise<BriefItem[]>;
  /** What it holds that is tied to these very files or symbols, for `why`. */
  restingOn?(engine: E, places: readonly CodeName[]): Promise<BriefItem[]>;
}

/** A note or a part of a conversation that is tied to some code. */
export interface TiedMemory extends BriefItem {
  /** The skill that holds it. */
  skill: string;
}

/** A briefing whose engine opens when it is asked. */
export interface BriefSource extends Omit<Briefing<unknown>, "gather" | "restingOn"> {
  readonly skill: string;
  gather(request: BriefRequest): Promise<BriefItem[]>;
}

export interface BriefRequest {
  task: string;
  /** The code that earlier sections found, best first. */
  code: readonly CodePlace[];
}

export type CodeName = Omit<CodePlace, "line">;

export interface CodePlace {
  path: string;
  line: number;
  /** `name` or `Class.method`. */
  symbol?: string;
}

/** How an item stands against the code: `unanchored` if it names none, `unchecked` if amk could not tell. */
export type Freshness = "current" | "changed" | "gone" | "unanchored" | "unchecked";

export interface BriefItem {
  /** Where it is: `path:line`, or the id that shows it. */
  place: string;
  freshness: Freshness;
  /** One line. Stored text is in quotes. */
  text: string;
  /** Further lines. */
  details?: string[];
  /** Lines of a file, shown as they are. They are dropped if the item does not fit with them. */
  excerpt?: ExcerptLine[];
  /** A heading of its own, in place of its section's, which it shares with the items beside it that have the same. */
  heading?: string;
  /** It is the best that was found, on little evidence. */
  isWeak?: boolean;
  /** The code that the item is. */
  code?: CodePlace[];
  /** Other code that its lines name, such as callers and tests. */
  related?: CodePlace[];
}

export interface ExcerptLine {
  line: number;
  text: string;
}
