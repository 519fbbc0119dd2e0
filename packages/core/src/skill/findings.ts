/** What a skill adds to a recap's list of loose ends. */
export interface Findings<E> {
  /** Names them in JSON: lower-case words joined by hyphens, such as `stale-note`. */
  readonly kind: string;
  /** The heading of their section. */
  readonly title: string;
  /** Gravest first. It only looks, and finding nothing is the usual result. */
  gather(engine: E, request: FindingsRequest): Promise<Finding[]>;
}

/** Findings whose engine opens when it is asked. */
export interface FindingsSource extends Omit<Findings<unknown>, "gather"> {
  readonly skill: string;
  gather(request: FindingsRequest): Promise<Finding[]>;
}

export interface FindingsRequest {
  /** The files that the work added, changed or removed; a renamed one under both its names. May be empty. */
  paths: readonly string[];
}

export interface Finding {
  /** Relative to the root, with forward slashes. */
  path: string;
  /** In a notebook: the cell, from 1, within which the line is counted. */
  cell?: number;
  line: number;
  /** One line. Stored text is in quotes. */
  text: string;
  /** The code whose change caused it, where the place alone does not say: each a file, a glob or `path#symbol`. */
  about?: string[];
  /** What would settle it, such as a command. */
  fix?: string;
  /** One user's own, and so kept out of whatever is written for others, such as a pull request. */
  isPrivate?: boolean;
}
