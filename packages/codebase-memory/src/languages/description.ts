// A language family is described in two halves: how to read a file, which runs in the parse workers, and
// how files find one another, which runs beside the resolver.
import type { FactsBuilder, Readers } from "../facts/builder.js";
import type { LayoutRules } from "../syntax/fingerprint.js";
import type { Translation } from "../syntax/translation.js";
import type { SyntaxNode, SyntaxTree } from "../syntax/tree.js";
import type { ImportSettings } from "./import-rules.js";

export interface Syntax {
  readers: Readers;
  layout: LayoutRules;
  /** The types of the nodes that assign to their first operand, such as `a = b` and `a++`. */
  assignments?: readonly string[];
  /** The tree leaves out some of the text, so fingerprints must include the text between its nodes. */
  hidesText?: boolean;
  /** The language's own parser, which replaces a grammar. */
  parse?: (source: string) => SyntaxTree;
  /** Whether a file is in another language that has the same extension. */
  isOtherLanguage?: (source: string) => boolean;
  /** What `coverage` says of such a file, if it can say more than that. */
  otherLanguage?: string;
  /** For a file that holds code among other text: the code in its place, with all else blanked. */
  embedded?(source: string): { code: string; grammar: string };
  /** For markup whose code does not parse where it stands: code that means the same, which is read in its place. */
  translate?: (source: string, path: string) => Translation;
  /** Rewrites valid code that the grammar cannot read. The result must have the same length. */
  preprocess?: (source: string, grammar: string, path: string) => string;
  /**
   * Like `preprocess`, and tried only on a file that has a syntax error without it. A newly found gap in a grammar
   * belongs here, because the fingerprints that notes took from the broken tree are then still recognised.
   */
  repair?: (preprocessed: string) => string;
  /** Blanks parts of a file that does not parse, so that the rest can be read. The length must stay the same. */
  salvage?(source: string): string;
  /** Splits a file into parts that each run alone, as cells do. An error in one then spoils no other. */
  partStart?: RegExp;
  /** Whether the preprocessed text is read even if it has an error earlier than the plain text has. */
  needsPreprocessing?: boolean;
  /** Records the facts about the file as a whole. */
  begin?(root: SyntaxNode, build: FactsBuilder): void;
}

export interface Semantics {
  /**
   * The language's own types, declared in its own syntax, as far as the project's values pass through them.
   * `path` only picks the grammar.
   */
  prelude?: { path: string; text: string };
  /** Names that the language provides, beyond those in the prelude. */
  globals: ReadonlySet<string>;
  /**
   * The unit that a file belongs to: the files that the resolver searches together. Unique within the family.
   * `packageName` is what the file declares, if it could be read.
   */
  unitOf(path: string, packageName?: string): string;
  /**
   * Whether `unitOf` and the linker need only the project's paths and manifests, and nothing that is parsed. A file can
   * then be resolved while others are still being parsed.
   */
  linksByPaths?: boolean;
  /** `settings` come from the configuration of the family's frameworks and build tools. */
  linker(project: Project, units: Units, sharers: Sharers, settings?: readonly ImportSettings[]): Linker;

  /** The order in which supertypes are searched for a member. */
  inheritance: "nearest-first" | "linearized";
  /** Whether a type outside the project may have a method. If so, a method that is found after it is a guess. */
  mayHaveMethod?(type: string, method: string): boolean;
  /** A lambda can have a receiver, which is the member `PROTOCOL.receiver` of its type. */
  hasLambdaReceivers?: boolean;
  constructorName?: string;
  /** The member of a class or a function that stands for its instances. */
  prototypeMember?: string;
  /** Whether a file can declare a name for all the others, which it shares under its `globalName`. */
  hasGlobalDeclarations?: boolean;
  /** Whether an object can take its members from a union, and then has the member of each variant. */
  spreadsUnions?: boolean;
  /** Whether a type argument can come from the place where a call's result goes, which amk does not follow. */
  infersFromResults?: boolean;
  /**
   * The dependencies' functions that return their type argument or fail, by their names in lower case and without
   * underscores. The value comes in the prelude's `wrapper`, or else as the first of several results.
   */
  fallibleCalls?: { names: RegExp; wrapper?: string };
  /** The prelude's class whose methods a tuple has. */
  tupleClass?: string;
  /** Whether a type can declare all of its other members at once, as `PROTOCOL.anyMember`. */
  hasIndexSignatures?: boolean;
  /** Whether a framework's type can pass unknown members on, as `PROTOCOL.forward`. */
  forwardsMembers?: boolean;
  /** Whether a name that a file does not bind is looked up in the other files of its unit. */
  sharesUnitScope?: boolean;
  /** Whether the files of a unit also share their wildcard imports. */
  sharesUnitImports?: boolean;
  /** Whether reading a getter counts as a call of it, where a method needs no parentheses. */
  gettersAreCalled?: boolean;
  /** Whether separate projects in one repository can declare the same unit, and the same class in it. */
  unitsSpanProjects?: boolean;
  /** Whether an import binds the name that the package declares, which its path need not show. */
  packagesNameThemselves?: boolean;
  /** Whether a wildcard import also binds names in the file, rather than only passing them on. */
  wildcardsBindLocally?: boolean;
  /** Whether a wildcard import passes a name on. */
  wildcardCarries(name: string): boolean;
  /** The unit that `module.name` means when the module has no such member. */
  submodule?(unit: string, name: string): string;
  /** Whether other units can import a file of this package. */
  isImportable?(packageName: string): boolean;
  /** Whether a method stands at the top of any file in the unit, as `Type.method`, and not in its type. */
  detachedMethods?: boolean;
  /** The shared name of the blocks that extend a type from any file, as Rust's `impl` does. */
  extensionName?: (typeName: string) => string;
  /** Whether an import can lead to whichever file shares a name. */
  importsSharedNames?: boolean;
  /** Of the units that share a name, those that code in the unit `user` gets. By default, all. */
  chooseSharers?(name: string, units: readonly string[], user: string): readonly string[];
  /** The shared name of one member, in a language where any file can add to any class. */
  openClassMember?: (type: string, member: string, isStatic: boolean) => string;
  /** Whether what a dependency returns or stores is so often the project's own that it counts as unknown. */
  externalsHoldAnything?: boolean;
  /** For a language in which an import may be an alias, or a dependency's object may hold the project's names. */
  dependencies?: {
    /** The package that a manifest would list for an import. The standard library has none. */
    packageOf(specifier: string): string | undefined;
    /**
     * How many members deep a path is surely the dependency's own, when it starts at a module or at a value of one of
     * its types. `specifier` is `undefined` for the language's own names.
     */
    knownDepth(specifier: string | undefined, start: "module" | "value"): number;
  };
  /** Whether a file sees all that it imports, and all that those import; and prototypes stand for definitions. */
  includesHeaders?: boolean;
  /** A name as the code spells it, where the readers file it under a key with marks of the language's own. */
  nameOfKey?(key: string): string;
  /** Whether calling a type only converts a value to it. */
  callingTypeConverts?: boolean;
}

/** The paths of each unit of one family. */
export type Units = ReadonlyMap<string, readonly string[]>;

/** The units of one family in which some file shares a name. */
export type Sharers = (name: string) => readonly string[];

/**
 * Where an import leads: a unit of the project, a dependency, or somewhere in the project that is not there.
 * `path` is for an import that means one file of a larger unit.
 */
export type Link = { unit: string; path?: string } | "external" | "missing";

export type Linker = (specifier: string, importer: string) => Link;

/** The project as a linker may see it. What it reads is watched for changes. */
export interface Project {
  /** The name of the root folder. */
  name: string;
  /** Every listed file, source or not. */
  paths: ReadonlySet<string>;
  /** The id of the family that a path suggests, or `undefined` if it is not a path of source code. */
  familyOf(path: string): string | undefined;
  /** `undefined` for a file that is not listed or cannot be read. */
  read(path: string): string | undefined;
}
