import type { Value } from "./values.js";

const NONE: ReadonlySet<string> = new Set();

export class Scope {
  readonly variables = new Map<string, Value>();
  /** Those of its variables that a caller gave, or left out. */
  parameters: ReadonlySet<string> = NONE;
  /** Modules whose names are all visible here. */
  readonly wildcards: Value[] = [];

  constructor(
    /** The file that the code is in. */
    readonly path: string,
    readonly kind: "file" | "class" | "function" | "block",
    readonly parent?: Scope,
  ) {}

  child(kind: Scope["kind"]): Scope {
    return new Scope(this.path, kind, this);
  }

  /** The nearest scope that has a name. */
  holding(name: string): Scope | undefined {
    return this.variables.has(name) ? this : this.parent?.holding(name);
  }

  get outermostBlock(): Scope {
    return this.kind === "block" && this.parent ? this.parent.outermostBlock : this;
  }

  get file(): Scope {
    return this.parent?.file ?? this;
  }
}
