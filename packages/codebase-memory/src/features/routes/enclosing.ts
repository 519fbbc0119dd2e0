import { CALL_ROLES } from "../../facts/occurrences.js";
import { fileIdOf, topLevelOf } from "../../facts/symbol-ids.js";
import { cached } from "../../model/lists.js";
import type { FileRow, Model, SymbolRow } from "../../model/model.js";
import { unknownCalls } from "../../model/uses.js";
import type { Place } from "../../tracer/table.js";

/** Finds the symbols that hold the places of a trace. */
export class Enclosing {
  readonly #callers = new Map<number, string[]>();
  readonly #symbols = new Map<number, SymbolRow[]>();

  constructor(
    private readonly model: Model,
    private readonly files: ReadonlyMap<string, FileRow>,
  ) {}

  /** The innermost symbol, or else the file's top level. */
  nodeAt(place: Place): number {
    const holder = this.#holders(place).findLast(({ isLocal, kind }) => !isLocal || isFunction(kind));
    return holder?.id ?? topLevelOf(this.files.get(place.path)?.id ?? 0);
  }

  /** The innermost function that other files can call. */
  functionAt(place: Place): SymbolRow | undefined {
    return this.#holders(place).findLast(({ isLocal, kind }) => !isLocal && isFunction(kind));
  }

  /** The files that call a function, or may. */
  callersOf({ id, name }: SymbolRow): string[] {
    return cached(this.#callers, id, () => {
      const calls = [...this.model.occurrences.of(id, CALL_ROLES), ...unknownCalls(this.model, name)];
      const ids = new Set(calls.map(({ enclosing }) => fileIdOf(enclosing)));
      return [...ids].flatMap((file) => this.model.files.withId(file)?.path ?? []).sort();
    });
  }

  #holders({ path, line }: Place): SymbolRow[] {
    const file = this.files.get(path)?.id ?? 0;
    return cached(this.#symbols, file, () => this.model.symbols.where({ file })).filter(
      ({ startLine, endLine }) => startLine <= line && line <= endLine,
    );
  }
}

const isFunction = (kind: string) => kind === "function" || kind === "method";
