import { FactsBuilder, type Reader } from "../../facts/builder.js";
import { describeSymbol } from "../../facts/describe-symbols.js";
import { assignedEnds } from "../../facts/name-positions.js";
import { packFacts } from "../../facts/pack.js";
import type { SymbolDraft } from "../../facts/terms.js";
import type { Syntax } from "../../languages/description.js";
import { Fingerprinter } from "../../syntax/fingerprint.js";
import type { SyntaxTree, Vocabulary } from "../../syntax/tree.js";

/** Reads the facts out of syntax trees of one grammar. */
export class Extractor {
  readonly #readers: (Reader | undefined)[];
  readonly #isAssignment: boolean[];
  readonly #fingerprinter: Fingerprinter;

  constructor(
    private readonly syntax: Syntax,
    { types }: Vocabulary,
  ) {
    const readers = new Map(Object.entries(syntax.readers));
    this.#readers = types.map((type) => readers.get(type));
    this.#isAssignment = types.map((type) => syntax.assignments?.includes(type) ?? false);
    this.#fingerprinter = new Fingerprinter(types, syntax.layout, syntax.hidesText);
  }

  fingerprint(tree: SyntaxTree): string {
    return this.#fingerprinter.of([tree.root], []);
  }

  extract(path: string, tree: SyntaxTree, { calls, text }: { calls: boolean; text?: string }) {
    const build = new FactsBuilder(path, this.#readers, assignedEnds(tree, this.#isAssignment));
    this.syntax.begin?.(tree.root, build);
    build.read(tree.root);

    for (const symbol of build.symbols) symbol.isExported ||= build.exportedNames.has(symbol.qualifiedName);
    if (!calls) build.sites.length = 0;
    const describe = (symbol: SymbolDraft) => describeSymbol(symbol, this.#fingerprinter, text);
    return {
      symbols: build.symbols.map(describe),
      formerReading: build.symbols.some(({ formerly }) => formerly)
        ? build.symbols.map((symbol) => describe({ ...symbol, ...symbol.formerly }))
        : undefined,
      imports: [...build.imports.values()],
      sharedNames: [...build.sharedNames],
      isEntryPoint: build.isEntryPoint,
      packageName: build.packageName,
      ...packFacts(build, tree),
    };
  }
}
