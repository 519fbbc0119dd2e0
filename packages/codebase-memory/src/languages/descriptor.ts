// All that amk knows of a language starts at its descriptor. Every query loads the descriptors, so they hold only
// small facts, and load the rest when it is needed.
import type { Project, Semantics, Syntax } from "./description.js";
import type { Rules } from "./sketch/sketcher.js";
import type { TestRunFinder, TestSettings } from "./test-runner.js";

/** Languages that can call one another. No call is ever linked across families. */
export interface FamilyDescriptor {
  id: string;
  languages: readonly LanguageDescriptor[];
  /** How its files find one another. A family without it is only outlined, and its calls are not traced. */
  semantics?: () => Promise<Semantics>;
  conventions?: Conventions;
  /** What the route tracer must know of it. A family without this has no routes. */
  routing?: Routing;
  /** Loads the reader of the packages that the project itself declares. */
  packages?: () => Promise<(project: Project) => OwnPackages>;
  /** Loads what tells how one of its test files is run. */
  testRunner?: () => Promise<TestRunFinder>;
  testSettings?: readonly TestSettings[];
  /** Matches the paths of the JSON files that decide where its imports lead. */
  importSettings?: RegExp;
  /** Its build tools, package managers and test runners, each with the name of a file that shows it is in use. */
  tools?: Record<string, RegExp>;
}

export interface LanguageDescriptor {
  name: string;
  grammar: string;
  extensions: readonly [string, ...string[]];
  /** The names of its files that have no extension. */
  fileNames?: readonly string[];
  /** The programs that a `#!` line names to run it. */
  interpreters?: readonly string[];
  /** It takes the files of extensions that other languages or formats also have, if their first lines match. */
  claims?: { extensions: readonly string[]; matches(opening: string, path: string): boolean };
  syntax(): Promise<Syntax>;
  /** How its syntax becomes a sketch, which is what routes are traced from. */
  sketch?(): Promise<{ rules: Rules }>;
  /** Its syntax parses it, so there is no grammar to ship. */
  hasOwnParser?: boolean;
  /** From this major version of Node on, V8 takes seconds or 100 MB to optimise its grammar. */
  costlyFromNode?: number;
  /** Where it differs from the rest of its family. */
  conventions?: Conventions;
}

export interface Routing {
  /**
   * What another file can see: an object of exports, a module's variables, the variables of all the files of a
   * package, or definitions by their qualified names, with no import to follow.
   */
  modules: "exports" | "variables" | "package" | "names";
  /** A decorator is a call that takes the definition, and not a note for a framework to read. */
  callsDecorators?: boolean;
  /** A static function can be called as a method of its first argument. */
  hasExtensionMethods?: boolean;
  /** The functions of its standard library with which programs put paths and lists together, by their names in code. */
  library?: Record<string, LibraryFunction>;
  /** The objects whose members are the environment's variables. */
  environment?: readonly string[];
  /** Matches text that may add routes to a router made elsewhere. It counts only if the project uses a framework. */
  sign?: RegExp;
}

/** `setting` takes a name and a default, and `settingOrEmpty` takes only a name. */
export type LibraryFunction =
  | "sprintf"
  | "joinPath"
  | "append"
  | "identity"
  | "entries"
  | "keys"
  | "values"
  | "setting"
  | "settingOrEmpty";

export interface OwnPackages {
  names: string[];
  entryPoints: EntryPoint[];
}

export interface EntryPoint {
  /** A file, or a `module:function` where the manifest names a function. */
  path: string;
  role: string;
}

interface Declared {
  name: string;
  qualifiedName: string;
  signature: string;
}

export interface SpellingInCode {
  spelling: string;
  /** The only role in which it means the symbol. A `read` may also be a `write`, as in `size += 1`. */
  role: "call" | "read" | "write";
  /** Matches the only files in which it means the symbol. */
  path?: RegExp;
}

export interface Mock {
  /** The offset from which it holds. */
  offset: number;
  /** The end of a file's path, without its extension. It is relative to the test if it starts with a dot. */
  module: string;
  /** The name that is replaced within that module. Without it, the whole module is replaced for its importers. */
  name?: string;
}

export interface Fixtures {
  /** Matches the files whose fixtures serve all the tests in their folders. */
  sharedFile: RegExp;
  /** Reads the lines that declare a function. A fixture that is automatic runs without being asked for. */
  declaredBy(header: string, name: string): { name: string; isAutomatic: boolean } | undefined;
}

interface Placed {
  kind: string;
  path: string;
}

/** The rules that the model and the features apply to a language's symbols. A rule that is left out does not hold. */
export interface Conventions {
  isConstructor?(symbol: Declared): boolean;
  /** Matches the names of the methods that the language or its serializer calls for an object. */
  implicitMethods?: RegExp;
  /** Matches the names of the methods that the standard library looks for in any value that it is given. */
  standardMethods?: RegExp;
  /** Matches the names of the methods that turn a value into text, which most users of its type never do. */
  describingMethods?: RegExp;
  /** Whether code can call a symbol without writing its name, as with an operator. */
  isCalledUnnamed?(symbol: Declared): boolean;
  /** Matches the methods that a loop or another statement calls, once their type implements the language's interface. */
  protocolMethods?: RegExp;
  /** Matches the text before a member of the superclass, where that is not `super.`. */
  superReceiver?: RegExp;
  /** Matches the signature of a type whose fields can be read by position, and the syntax that does so. */
  destructuring?: { type: RegExp; syntax: RegExp };
  /**
   * `syntax` is sticky, and matches after a type's name where a value is made with fields given by position. `type` and
   * `field` match the signatures of those that can be made so.
   */
  positional?: { type?: RegExp; field?: RegExp; syntax: RegExp };
  /** The operator with which a macro joins words into a name. */
  pastingOperator?: string;
  /** Whether a class can be given where this type is expected, without naming it as a supertype. */
  isShape?: (type: Declared & { kind: string }) => boolean;
  /** Matches the names, other than `main`, at which a program or a module starts. */
  entryPoints?: RegExp;
  /** Matches, up to its opening brace, a block that adds to a dependency's declarations. The expression is global. */
  augmentation?: RegExp;
  /** Matches the paths of files that only describe what exists elsewhere. */
  declarationFile?: RegExp;
  /** A tool that is given a file's path may use whatever the file exports. */
  loadsExportsByPath?: boolean;
  /** Matches the qualified names of the tests that stand in the same file as the code. */
  inlineTests?: RegExp;
  /** The code that a test's text replaces with mocks. */
  mocksIn?: (text: string) => Mock[];
  /** A program holds only the packages that it imports, and starts by running the initializers of each. */
  linksOnlyImports?: boolean;
  /** Decorators and the statements of a class's body run when their module is loaded. */
  runsClassBodies?: boolean;
  /** Where a runner hands tests their fixtures by name. */
  fixtures?: Fixtures;
  /** The members that a type has without declaring them. */
  givenMembers?: ReadonlySet<string>;
  /**
   * Matches, in the lines that declare a field, each tag or annotation that gives it another name in JSON or in a
   * database. The expression is global, and its first group that matches is that name.
   */
  fieldRenames?: RegExp;
  /** Matches the signature of a field that is declared by nothing but its first assignment. */
  assignedField?: RegExp;
  /** Any file can add members to any class. */
  hasOpenClasses?: boolean;
  /** The names by which code of the same family can reach a symbol in ways that are not traced. */
  spellingsInCode?: (symbol: { name: string; kind: string; signature?: string }) => SpellingInCode[];
  /** For each kind of symbol whose name can be written in any case: a sticky expression that matches at such a use. */
  anyCase?: Partial<Record<string, RegExp>>;
  /** The names that a symbol other than a field has in a database or in generated code. */
  otherNames?(symbol: { name: string; kind: string }, declaration: string): string[];
  /** In a language that describes tables: the type whose field is named at an offset of a file's text. */
  fieldOwnerAt?(text: string, offset: number): string | undefined;
  /** A name is public unless it is marked, so being public does not show that it is meant for others. */
  isPublicByDefault?: boolean;
  /** The method by which a class learns of its subclasses, where frameworks find classes that way. */
  subclassHook?: string;

  /** Functions of one name can differ in their parameters. */
  hasOverloads?: boolean;
  /** A parameter's type is written after its name. */
  parameterTypeComesLast?: boolean;
  /** A value of one type never stands for another type that has the same fields. */
  hasNominalFields?: boolean;
  /** A type implements an interface by having its methods, without declaring it. */
  hasStructuralInterfaces?: boolean;
  /** The types of a method's parameters, and of its results. They must equal those of the interface's method. */
  typesInSignature?(signature: string): string[][] | undefined;
  /** A type's own declaration does not list all the interfaces that it implements. */
  implementsElsewhere?: boolean;
  /**
   * Matches the head of a block that adds members and supertypes to a type. The expression is global and has indices,
   * and its group is the type's last name.
   */
  extensionHead?: RegExp;
  /** A property or a constant can override a member, and often runs code, as a method does. */
  overridesValues?: boolean;
  /** The method of an anonymous class is listed as a function. */
  hasUnownedMethods?: boolean;
  /** Matches the signature of a method that belongs to its type alone, and so implements nothing. */
  inherentMethod?: RegExp;
  /** A unit may define one name in several files, each for another platform. */
  hasPlatformVariants?: boolean;
  /** Whether two symbols of one kind and one qualified name are the same thing, built for different platforms. */
  areVariants?: (one: Declared & Placed, other: Declared & Placed) => boolean;

  /** Tells headers from other files, where a header declares what another file defines. */
  isHeader?(path: string): boolean;
  /** The linker knows a function by its name alone, so two functions of one name are never overloads. */
  linksByName?: boolean;
  /** Each file opens a namespace again, so that no file declares it. */
  reopensNamespaces?: boolean;
  /** Matches the signature of a type's alias, such as `typedef struct tag { … } name;`. Its group is the `tag`. */
  aliasedType?: RegExp;
  /** Whether a macro may use the argument at an offset as a field's name. `definitionsOf` gives declarations' text. */
  isFieldArgument?(text: string, offset: number, definitionsOf: (name: string) => string[]): boolean;

  /** The name of the export that an importer may call by any name. */
  defaultExport?: string;
  /** The names under which a framework may offer a file's default export everywhere, with no import. */
  globalNames?(path: string): string[];
  /** Set where a file is one component. It matches a line that may hold an instance of another one. */
  componentHandle?: RegExp;
  /** An import names a folder, and not the files or folders in it. */
  importsFolders?: boolean;
  /** An import of a class that has left its package still leads to that package. */
  importsPackages?: boolean;
  /** Matches each part of an import statement that says where its names come from. By default, the qualifiers. */
  importSource?: RegExp;
  /** Code can name a dependency in any path, with no import statement. */
  namesDependenciesInline?: boolean;
}
