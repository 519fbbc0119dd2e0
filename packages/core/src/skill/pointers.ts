/** Something in another skill's store that matches a search, so that a user need not know which store to ask. */
export interface Pointer {
  /** What it is, such as `note` or `recap`. */
  kind: string;
  id: string;
  /** One line. Stored text is in quotes. */
  text: string;
  /** The command that shows the whole. */
  command: string;
}
