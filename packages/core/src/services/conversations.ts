/** What other skills may ask of the memory of conversations. */
export interface Conversations {
  /** Resolves to `undefined` when there is no such entry. */
  entry(id: string): Promise<ConversationEntry | undefined>;
}

export interface ConversationEntry {
  text: string;
  /** It is a standing rule from the user. */
  isRule?: boolean;
  tags: readonly string[];
  /** The code that it is about, each as `path` or `path#symbol`. */
  anchors: readonly string[];
}
