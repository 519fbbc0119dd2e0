/** A file that starts with `start` and has `size` bytes. One of gigabytes is left sparse. */
export interface Padded {
  start: string;
  size: number;
}

export interface Trial {
  /** Paths start at the project. Its neighbour `../home` is amk's own folder. */
  files?: Record<string, string | Uint8Array | Padded>;
  /** Commands that must succeed first. `$ID` in a later one is the `id` that the last of them printed. */
  before?: string[][];
  command: string[];
  input?: string;
  /** Makes a commit before the files are written. */
  git?: boolean;
  /** What that commit holds. */
  committed?: Record<string, string>;
}

export interface Limit {
  name: string;
  /** The most that is allowed. */
  edge: number;
  /** How far past the edge to go, where amk looks only now and then. */
  step?: number;
  trial: (size: number) => Trial;
  /** What amk says past the edge, and does not say at it. */
  says: RegExp;
  /** Its exit status past the edge. */
  status: number;
  /** Defaults to 0. Anything else is a failure that the limit has no part in. */
  statusAtEdge?: number;
  /** Tried in every run of the tests. The others need `AMK_TEST_THOROUGH=1`. */
  isQuick?: boolean;
  /** The size is a file's, so it is also tried at 3 GB. */
  isFileSize?: boolean;
}

export const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));

export const manyFiles = (count: number, path: (index: number) => string, content = "") =>
  Object.fromEntries(times(count, (index) => [path(index), content]));

export const settings = (value: object) => ({ ".agent/amk.json": JSON.stringify(value) });

export const note = (id: string, more = "") =>
  `---\nid: ${id}\nkind: decision\ntitle: About ${id}\nprovenance: stated\ncreated: 2026-01-05\n${more}---\n\nBecause.\n`;
