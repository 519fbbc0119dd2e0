import type TS from "typescript";
import type { Compiler } from "../../support/typescript.js";
import type { Verdict } from "../answers.js";
import { componentName } from "./vue-files.js";

type Outcome = { name: string; file: string } | "external" | "unknown";

const MAX_STEPS = 12;

/** Follows a called name through imports, locals, destructuring, properties and generated declarations. */
export class Definitions {
  /** `pathOf` gives the path of a file that belongs to the application. */
  constructor(
    private readonly ts: Compiler,
    private readonly checker: TS.TypeChecker,
    private readonly pathOf: (source: TS.SourceFile) => string | undefined,
  ) {}

  judge(file: string, callee: TS.MemberName): Verdict {
    const outcomes = this.#ofSymbol(this.checker.getSymbolAtLocation(callee), 0);
    const found = outcomes.filter((outcome) => typeof outcome !== "string");
    if (found[0])
      return { kind: "resolved", file, name: found[0].name, files: found.map((each) => each.file) };
    const isExternal = outcomes.length > 0 && !outcomes.includes("unknown");
    return { kind: isExternal ? "external" : "unknown", file, name: callee.text };
  }

  #ofSymbol(symbol: TS.Symbol | undefined, steps: number): Outcome[] {
    if (!symbol || steps > MAX_STEPS) return ["unknown"];
    const target = symbol.flags & this.ts.SymbolFlags.Alias ? this.checker.getAliasedSymbol(symbol) : symbol;
    return target.declarations?.flatMap((each) => this.#ofDeclaration(each, steps + 1)) ?? ["unknown"];
  }

  #ofDeclaration(node: TS.Declaration, steps: number): Outcome[] {
    const { ts, checker } = this;
    const source = node.getSourceFile();
    if (source.fileName.includes("/node_modules/") && !source.fileName.includes("/.nuxt/"))
      return ["external"];
    const file = this.pathOf(source);
    if (file === undefined) return this.#ofGenerated(node, steps);
    if (ts.isExportAssignment(node))
      return [{ name: file.endsWith(".vue") ? componentName(file) : "default", file }];
    if (this.#isDefinition(node))
      return [{ name: ts.getNameOfDeclaration(node)?.getText() ?? "default", file }];

    if (ts.isShorthandPropertyAssignment(node))
      return this.#ofSymbol(checker.getShorthandAssignmentValueSymbol(node), steps);
    if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
      const owner = checker.getTypeAtLocation(node.parent).getNonNullableType();
      return this.#ofSymbol(owner.getProperty((node.propertyName ?? node.name).getText()), steps);
    }
    const value =
      ts.isVariableDeclaration(node) || ts.isPropertyAssignment(node) ? node.initializer : undefined;
    return value ? this.#ofValue(value, steps) : ["unknown"];
  }

  /** What a local or a key holds: another name, or a function of the application that a call passes along. */
  #ofValue(value: TS.Expression, steps: number): Outcome[] {
    const { ts, checker } = this;
    if (ts.isAsExpression(value) || ts.isNonNullExpression(value) || ts.isParenthesizedExpression(value))
      return this.#ofValue(value.expression, steps);
    if (ts.isIdentifier(value) || ts.isPropertyAccessExpression(value))
      return this.#ofSymbol(checker.getSymbolAtLocation(value), steps);

    const written = checker.getTypeAtLocation(value).getNonNullableType().getCallSignatures()[0]?.declaration;
    const holder = written && (ts.getNameOfDeclaration(written)?.parent ?? written.parent);
    const file = holder && this.pathOf(holder.getSourceFile());
    const name = holder && ts.getNameOfDeclaration(written)?.getText();
    if (file && written && ts.isPropertySignature(holder)) return [{ name: holder.name.getText(), file }];
    return file && name ? [{ name, file }] : ["unknown"];
  }

  /** Nuxt declares each name that it imports for the application with a type such as `typeof import("…").name`. */
  #ofGenerated(node: TS.Node, steps: number): Outcome[] {
    const { ts, checker } = this;
    if (ts.isImportTypeNode(node)) {
      const { parent } = node;
      const index = ts.isIndexedAccessTypeNode(parent) ? parent.indexType.getText().slice(1, -1) : undefined;
      const module =
        ts.isLiteralTypeNode(node.argument) && checker.getSymbolAtLocation(node.argument.literal);
      const name = node.qualifier?.getText() ?? index ?? "";
      return this.#ofSymbol(module ? checker.tryGetMemberInModuleExports(name, module) : undefined, steps);
    }
    const inner = (child: TS.Node) => {
      const outcomes = this.#ofGenerated(child, steps);
      return outcomes.includes("unknown") ? undefined : outcomes;
    };
    return ts.forEachChild(node, inner) ?? ["unknown"];
  }

  /** Whether a declaration is one that a code graph should hold. Parameters and locals that hold data are not. */
  #isDefinition(node: TS.Declaration): boolean {
    const { ts } = this;
    if (ts.isBindingElement(node)) return (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export) !== 0;
    if (ts.isVariableDeclaration(node) && node.name.getText().startsWith("__VLS_")) return false;
    if (ts.isVariableDeclaration(node))
      return ts.isSourceFile(node.parent.parent.parent) || this.#isFunction(node.initializer);
    if (ts.isPropertyAssignment(node)) return this.#isFunction(node.initializer);
    if (ts.isParameter(node)) return ts.isParameterPropertyDeclaration(node, node.parent);
    return (
      ts.isFunctionDeclaration(node) ||
      ts.isClassDeclaration(node) ||
      ts.isClassElement(node) ||
      ts.isMethodSignature(node) ||
      ts.isPropertySignature(node)
    );
  }

  #isFunction(value: TS.Expression | undefined): boolean {
    const { ts } = this;
    if (value && ts.isCallExpression(value))
      return /\buseCallback$/.test(value.expression.getText()) && this.#isFunction(value.arguments[0]);
    return ts.isFunctionLike(value);
  }
}
