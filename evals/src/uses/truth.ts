import { relative } from "node:path";
import * as v from "valibot";
import { shuffled } from "../support/shuffle.js";

export const KINDS = ["type", "constant", "field", "function"] as const;
export type Kind = (typeof KINDS)[number];

/** What a compiler reports about a repository. Paths start at the root, and use `/`. */
export const ReportSchema = v.object({
  /** The symbols that can be asked about. `name` is qualified, as in `Cart.total`. A method is a `function`. */
  declarations: v.array(
    v.object({
      id: v.string(),
      path: v.string(),
      line: v.number(),
      name: v.string(),
      kind: v.picklist(KINDS),
    }),
  ),
  /**
   * Each use of a name that the compiler could follow. `targets` holds the ids of the declarations that it uses,
   * and is empty if it leads to something else, such as a local variable or a dependency.
   */
  references: v.array(
    v.object({
      path: v.string(),
      line: v.number(),
      name: v.string(),
      targets: v.array(v.string()),
      isCall: v.boolean(),
    }),
  ),
});
export type Report = v.InferOutput<typeof ReportSchema>;

export const pathFrom = (root: string, file: string) => relative(root, file).replaceAll("\\", "/");

/** A set of `path:line`. */
export type Lines = ReadonlySet<string>;

export const lineOf = ({ path, line }: { path: string; line: number }) => `${path}:${line}`;

/** The right answer for one symbol. A line that is neither a use nor a namesake is not judged. */
export interface Truth {
  /** As amk takes it: `path#Cart.total`. */
  symbol: string;
  /** The last part of its name. */
  word: string;
  path: string;
  line: number;
  kind: Kind;
  uses: Lines;
  calls: Lines;
  /** The lines where the word leads only to something else. */
  namesakes: Lines;
}

/** Up to `count` symbols of each kind, from those that are used and that `path#name` names without doubt. */
export function sampleTruths({ declarations, references }: Report, count: number, seed: string): Truth[] {
  const byWord = groupBy(references, ({ name }) => [name]);
  const byTarget = groupBy(references, ({ targets }) => targets);
  const symbolOf = ({ path, name }: Report["declarations"][number]) => `${path}#${name}`;
  const bySymbol = groupBy(declarations, (declaration) => [symbolOf(declaration)]);

  const eligible = shuffled(
    declarations.filter((each) => byTarget.has(each.id) && bySymbol.get(symbolOf(each))?.length === 1),
    (declaration) => `${seed} ${symbolOf(declaration)}`,
  );
  return KINDS.flatMap((wanted) => eligible.filter(({ kind }) => kind === wanted).slice(0, count)).map(
    (declaration) => {
      const { id, path, line, name, kind } = declaration;
      const word = name.slice(name.lastIndexOf(".") + 1);
      const own = byTarget.get(id) ?? [];
      const uses = new Set(own.map(lineOf));
      const calls = new Set(own.filter(({ isCall }) => isCall).map(lineOf));
      const namesakes = new Set(
        byWord
          .get(word)
          ?.map(lineOf)
          .filter((place) => !uses.has(place)),
      );
      return { symbol: symbolOf(declaration), word, path, line, kind, uses, calls, namesakes };
    },
  );
}

function groupBy<Item>(items: readonly Item[], keysOf: (item: Item) => string[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    for (const key of keysOf(item)) {
      if (!groups.get(key)?.push(item)) groups.set(key, [item]);
    }
  }
  return groups;
}
