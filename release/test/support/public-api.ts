import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";

const printer = ts.createPrinter({ removeComments: true });

/** What each of a package's entries exports, then every declaration that those exports lead to. */
export function publicApi(folder: string) {
  const { name, exports } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const entries = Object.entries(exports).map(([subpath, { default: file }]) => ({
    specifier: name + subpath.slice(1),
    file: join(folder, file.replace(/js$/, "d.ts")),
  }));
  const options = { module: ts.ModuleKind.NodeNext, noLib: true, types: [] };
  const program = ts.createProgram({ rootNames: entries.map(({ file }) => file), options });
  const checker = program.getTypeChecker();
  const statements = new Set<ts.Node>();

  function include(symbol: ts.Symbol | undefined) {
    const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    for (const declaration of target?.declarations ?? []) {
      const statement = ts.findAncestor(declaration, ({ parent }) => parent && ts.isSourceFile(parent));
      const isOwn = join(declaration.getSourceFile().fileName).startsWith(join(folder, "dist"));
      if (!statement || !isOwn || statements.has(statement)) continue;
      statements.add(statement);
      follow(statement);
    }
  }

  function follow(node: ts.Node) {
    if (ts.isIdentifier(node)) include(checker.getSymbolAtLocation(node));
    ts.forEachChild(node, follow);
  }

  const headings = entries.map(({ specifier, file }) => {
    const symbols = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
    symbols.forEach(include);
    const names = symbols.map((symbol) => `//   ${symbol.name}`).sort();
    return [`// ${specifier} exports`, ...names].join("\n");
  });
  return `${[...headings, ...Array.from(statements, printInOrder).sort()].join("\n\n")}\n`;
}

/** The compiler writes an inferred type's members in the order in which it met them, which differs between builds. */
function printInOrder(statement: ts.Node): string {
  const print = (node: ts.Node) =>
    printer.printNode(ts.EmitHint.Unspecified, node, statement.getSourceFile());
  const sorted = <T>(nodes: readonly T[], keyOf: (node: T) => string) =>
    nodes.toSorted((a, b) => keyOf(a).localeCompare(keyOf(b), "en"));

  function ordered(written: ts.Node): ts.Node {
    const node = ts.visitEachChild(written, ordered, undefined);
    if (ts.isUnionTypeNode(node)) return ts.factory.createUnionTypeNode(sorted(node.types, print));
    // Overloads share a name, and so keep their order.
    if (ts.isTypeLiteralNode(node))
      return ts.factory.createTypeLiteralNode(sorted(node.members, ({ name }) => (name ? print(name) : "")));
    return node;
  }
  return print(ordered(statement));
}
