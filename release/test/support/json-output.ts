import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";

/** For each command, the fields that `--json` prints, read from the type of its operation's result. */
export function jsonOutputs(checkout: string) {
  const program = operationsProgram(checkout);
  const checker = program.getTypeChecker();
  const outputs = new Map<string, string[]>();

  function visit(node: ts.Node) {
    if (ts.isCallExpression(node) && node.expression.getText() === "defineOperation") {
      const definition = checker.getTypeAtLocation(node.arguments[0]);
      const { initializer: name } = definition.getProperty("name").valueDeclaration;
      const maker = definition.getProperty("toData") ?? definition.getProperty("run");
      const [signature] = checker.getTypeOfSymbol(maker).getCallSignatures();
      const data = checker.getAwaitedType(signature.getReturnType());
      outputs.set(name.text, describeObject(checker, alternatives([data]), ""));
    }
    ts.forEachChild(node, visit);
  }
  for (const file of program.getRootFileNames()) visit(program.getSourceFile(file));
  return outputs;
}

function operationsProgram(checkout: string) {
  const packages = join(checkout, "packages");
  const sources = readdirSync(packages).flatMap((name) => {
    const folder = join(packages, name, "src");
    return readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => join(folder, file));
  });
  const rootNames = sources.filter(
    (file) => file.endsWith(".ts") && readFileSync(file, "utf8").includes("defineOperation("),
  );
  const { config } = ts.readConfigFile(join(checkout, "tsconfig.base.json"), (file) => ts.sys.readFile(file));
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, checkout);
  // Core's source, so that no declarations need be built.
  const core = join(packages, "core/src");
  const paths = { "@amk/core": [join(core, "index.ts")], "@amk/core/*": [join(core, "*/index.ts")] };
  const typeRoots = [join(checkout, "node_modules/@types")];
  return ts.createProgram({ rootNames, options: { ...options, paths, typeRoots } });
}

const { Any, BooleanLike, Intersection, Never, NumberLike, TemplateLiteral, Undefined, Void } = ts.TypeFlags;
const is = (type: ts.Type, flags: number) => (type.flags & flags) !== 0;
const isAbsent = (type: ts.Type) => is(type, Undefined | Void | Never);
const isObject = (type: ts.Type) => is(type, ts.TypeFlags.Object | Intersection);
const inOrder = (texts: Iterable<string>) => [...new Set(texts)].sort((a, b) => (a < b ? -1 : 1));
const alternatives = (types: readonly ts.Type[]): ts.Type[] =>
  types.flatMap((type) => (type.isUnion() ? type.types : [type]));

const holdsItself = (checker: ts.TypeChecker, type: ts.Type) =>
  checker.isArrayType(type) && alternatives(checker.getTypeArguments(type)).includes(type);

/** One line for the object, then those for the objects in it. A field that an alternative lacks is optional. */
function describeObject(checker: ts.TypeChecker, objects: ts.Type[], path: string): string[] {
  const below: string[] = [];

  function describeValue(types: ts.Type[], at: string): string {
    if (types.some((type) => is(type, Any))) throw new Error(`The type of ${at} is not known.`);
    // Any JSON value, whose type holds itself.
    if (types.length > 1 && types.some((type) => holdsItself(checker, type))) return "json";
    const lists = types.filter((type) => checker.isArrayType(type) || checker.isTupleType(type));
    const inner = types.filter((type) => isObject(type) && !lists.includes(type));
    const names = types.filter((type) => !isObject(type) && !isAbsent(type)).map(nameOf);
    if (lists.length > 0) {
      const elements = alternatives(lists.flatMap((list) => checker.getTypeArguments(list)));
      names.push(`[${describeValue(elements, `${at}[]`)}]`);
    }
    if (inner.length > 0) {
      names.push("{}");
      below.push(...describeObject(checker, inner, at));
    }
    return inOrder(names).join("|");
  }

  function nameOf(type: ts.Type): string {
    if (type.isStringLiteral()) return `'${type.value}'`;
    if (is(type, BooleanLike)) return "boolean";
    if (is(type, NumberLike)) return "number";
    return is(type, TemplateLiteral) ? "string" : checker.typeToString(type);
  }

  const keys = inOrder(objects.flatMap((type) => type.getProperties().map(({ name }) => name)));
  const fields = keys.map((key) => {
    const found = objects.flatMap((type) => type.getProperty(key) ?? []);
    const types = alternatives(found.map((symbol) => checker.getTypeOfSymbol(symbol)));
    const isOptional = found.length < objects.length || types.some(isAbsent);
    return `${key}${isOptional ? "?" : ""}: ${describeValue(types, `${path}.${key}`)}`;
  });
  const values = objects.flatMap((type) => checker.getIndexInfosOfType(type).map((info) => info.type));
  if (values.length > 0) fields.push(`*: ${describeValue(alternatives(values), `${path}.*`)}`);
  return fields.length > 0 ? [`${path || "."} { ${fields.join(", ")} }`, ...below] : [];
}

/** A long choice of words, and the field that holds it. */
const CHOICE = /(?<field>\w+)(?<joint>\??: \[?)(?<words>(?:'[^']*'\|){5,}'[^']*')/g;

/** Each long choice of words is spelt out once, at the end, so that a new word changes one line. */
export function jsonReport(outputs: Map<string, string[]>): string {
  const choices = new Map<string, string>();
  const commands = inOrder(outputs.keys()).map((command) => {
    const lines = outputs.get(command).map((line) =>
      line.replace(CHOICE, (_, field, joint, words) => {
        if (!choices.has(words)) choices.set(words, `<${command}: ${field}>`);
        return field + joint + choices.get(words);
      }),
    );
    return [command, ...lines].join("\n  ");
  });
  const spelt = Array.from(choices, ([words, name]) => `${name} = ${words}`);
  return `${[OPENING, ...commands, spelt.join("\n")].join("\n\n")}\n`;
}

const OPENING = `# What each command prints with --json. Each line is an object, after its place in the result.
# "?" marks a field that may be absent, "*" any name, [T] a list, and {} an object that has a line below.
# <A name> is a choice of words, spelt out at the end.`;
