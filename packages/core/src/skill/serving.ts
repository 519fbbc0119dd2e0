/** How a skill's operations are offered to a model, over MCP or as a framework's tools. */
export interface Serving {
  /** Starts each tool's name, as in `codebase_def`. Defaults to the skill's name. */
  group?: string;
  /** First words of commands that are groups of their own: with `signal`, `signal send` is `signal_send`. */
  separateGroups?: readonly string[];
  /** The operations that are served unless others are asked for. */
  defaults?: readonly string[];
  /**
   * The defaults that an MCP server lists, each in a short form, because every request pays for the list. The other
   * defaults still answer. Without this, it lists every default in full.
   */
  listed?: Readonly<Record<string, Listing>>;
  /** Operations that are never served, such as those that reach the network or files outside the project. */
  withheld?: readonly string[];
  /** The writes that only add. Hosts are told that any other write may destroy something. */
  additive?: readonly string[];
  /** Whether what it holds is one user's own, and so is hidden from a shared server. */
  isPrivate?: boolean;
  /** Where only part of it is: the operations that a shared server hides. */
  privateOperations?: readonly string[];
  /** Whether it keeps users apart by namespace. Its operations' field `namespace` is then the program's to fill. */
  hasNamespaces?: boolean;
  resources?: readonly Resource[];
}

/** A tool in few words. The fields that it leaves out are still accepted. */
export interface Listing {
  description: string;
  /** Each field to list, with a description, or an empty one if its name says enough. */
  fields: Readonly<Record<string, string>>;
}

/** The text of a `read` operation that needs no input, or one text, offered for a user to attach. */
export interface Resource {
  operation: string;
  title: string;
  /** Makes it a template: the rest of the address is the value of this field. */
  field?: string;
}
