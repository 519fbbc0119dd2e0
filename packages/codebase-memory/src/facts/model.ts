// What amk knows about one file, in terms that are the same for every language. Facts depend on that
// file's text alone, so they are cached by content. Everything between files is the resolver's work.

/** A file's surface, which is all that other files can reach, and in the whole facts its inside after that. */
export interface FileFacts {
  /** The first is the file itself, whose members are its exports. */
  declarations: Declaration[];
  expressions: Expression[];

  /** The package that the file declares, in a language whose files join into packages by name. */
  packageName?: string;
  /** A bit for each platform that builds this file. It is absent when all of them do. */
  platforms?: number;
}

/** What only a file's own sites need. It is most of the facts, and its positions go on from the surface's. */
export type Inside = Pick<FileFacts, "declarations" | "expressions">;

/** Positions in `FileFacts.expressions`. */
export type ExpressionId = number;

export type Expression = [op: Op, label: string | number, ...operands: ExpressionId[]];

export function operandsOf([, , ...operands]: Expression): ExpressionId[] {
  return operands;
}

export type Op =
  /** Nothing is known. */
  | "unknown"
  /** Something from outside the project. A type may have its name as `label`. */
  | "external"
  /** The declaration at position `label`. */
  | "declared"
  /** The name `label`, which this file does not bind. */
  | "free"
  /** The name `label` in the language's prelude. */
  | "builtin"
  /** The first of the names in `label` that the project shares. If it shares none, the value is external. */
  | "shared"
  /** The module that the specifier `label` names. */
  | "import"
  /** The member `label` of an operand. */
  | "member"
  /** The parameter or the field that the keyword argument `label` sets, in a call of the operand. */
  | "keyword"
  /** The member `label` of an operand, selected by a string. If it is not found, the string is no occurrence. */
  | "key"
  /** The key `label` in a literal of the first operand's type: a field, or the second operand if the type is a map. */
  | "literalKey"
  /**
   * The overload of the first operand that accepts the other operands as its arguments. `label` is 1 if it is
   * tentative, or else 0. The arguments' labels may follow, each after a colon.
   */
  | "overload"
  /** The result of calling the first operand with the others. */
  | "call"
  | "new"
  /** The first operand, with the others as its type arguments. */
  | "specialize"
  /** A value whose type is the first operand, with the others as type arguments. */
  | "instance"
  /** The receiver within a class. It is an instance of that class, unless a subclass is known. */
  | "self"
  /** An instance whose members are looked up from its first ancestor on. */
  | "super"
  | "classOf"
  /** What a variable holds, as opposed to the variable. */
  | "value"
  | "union"
  /** The first operand that leads into the project. */
  | "first"
  /** The operand, with only the members that `label` lists, or with all but those. */
  | "pick"
  | "omit"
  /** The variants of the first operand whose field `label` can equal the second operand, or can differ from it. */
  | "tagged"
  | "notTagged"
  | "tuple"
  /** Part `label` of a tuple, or any element of another collection. */
  | "item"
  /** The type of parameter number `label` of the first operand. The other operands are the earlier arguments. */
  | "parameter"
  /** The type that a predicate proves its argument to have. */
  | "guard";

export type Role =
  | "module"
  | "function"
  | "class"
  | "interface"
  /** Anything that simply has members: a namespace, an enum, a literal. */
  | "object"
  | "variable"
  /** Another name for something, such as an import. A call passes through it. */
  | "alias"
  | "typeAlias"
  | "typeParameter";

export interface Declaration {
  name: string;
  role: Role;
  /** The slot of the symbol that users see, if it is one. */
  symbol?: number;
  /** The name under which a change to this is tracked, when that is not its own. */
  group?: string;
  /** Positions in `FileFacts.declarations`. */
  members?: number[];
  /** The position of the receiver's type parameter, if this type parameter is another name for one. */
  position?: number;
  isStatic?: true;
  /** A function that is called by reading it. */
  isGetter?: true;
  /** A variable that was given a named function or class, so that calling it also calls that. */
  forwardsCalls?: true;
  /** An interface's method that has a body. A method that a class inherits from its superclass replaces it. */
  isDefault?: true;
  /** It is defined elsewhere, under its `definitionName`. */
  isPrototype?: true;
  /** The whole name and the parameters' types, which pair a prototype with its definition. */
  linkage?: string;
  /** What a variable holds, an alias names, or a type parameter is bounded by. */
  value?: ExpressionId;
  /** The other sources of its members: supertypes, spread objects and wildcard imports. */
  bases?: ExpressionId[];
  typeParameters?: ExpressionId[];
  signatures?: Signature[];
  accesses?: Access;
}

/** Every use of a declaration is also a use of `target`, as a call of a generated getter is a read of its field. */
export interface Access<Part = ExpressionId> {
  target: Part;
  /** By default, the role of the use itself. */
  role?: "read" | "write";
}

export interface Signature<Part = ExpressionId> {
  typeParameters: Part[];
  parameters: Part[];
  /** The names by which a caller can pass arguments. */
  keywords?: string[];
  returns: Part;
  /** Whether the result may depend on the types of the arguments. */
  isGeneric?: boolean;
  takesRest?: boolean;
  /** How many of the parameters have defaults, where that tells overloads apart. */
  optional?: number;
  /** It is called as a method of its first parameter. */
  isExtension?: boolean;
  /**
   * Limits the receivers of an extension to those known to have its type, or also to a dependency's values of no known
   * type. By default, any of a dependency's types may be a subtype.
   */
  receivers?: "known" | "unnamed";
  /** How a caller passes each parameter, in a language whose arguments have labels. */
  labels?: Label[];
  guards?: Part;
}

export interface Label {
  /** What a caller writes before the argument, if anything. */
  name?: string;
  /** It can be passed without a label. */
  isPositional?: true;
  isOptional?: true;
  isRest?: true;
  /** It can take a closure that follows the parentheses. */
  isClosure?: true;
}

/** Stands in for the label of a closure that follows a call's parentheses. */
export const TRAILING_CLOSURE = "{";

/** Members by which languages and their preludes describe what their syntax does to a value. */
export const PROTOCOL = {
  call: "__call__",
  construct: "_construct_",
  /** What a value that stands for a class, such as `Cart.class`, makes. */
  instance: "_instance_",
  /** What iterating yields. */
  element: "_element_",
  /** What indexing yields. */
  item: "_item_",
  key: "_key_",
  /** What a type parameter stands for when no argument is written for it. */
  defaultType: "_default_",
  /** What a member holds if the type does not declare it by name. */
  anyMember: "_any_",
  /** The value that is searched, under `forwardedKey`, for the members that this one lacks. */
  forward: "_forward_",
  /** A type that has this member is indexed by the names of its fields. */
  keyed: "_keyed_",
  awaited: "_awaited_",
  /** What a module stands for when it is itself called, as with `module.exports = …`. */
  module: "_module_",
  /** The function that `f.call(…)` runs. Only a function has this member, and it is that function. */
  itself: "_itself_",
  /** What `this` is in a lambda of this type. */
  receiver: "_receiver_",
  /** A member of the global namespace. Its bases are what one file imports for every file of its project. */
  globalImports: "_usings_",
  /** A member of a file. Its bases are the modules and objects whose names it passes on to its importers. */
  reexports: "_reexports_",
  /** The `bases` of these members are the ancestors of an open class. */
  prepended: "_prepended_",
  included: "_included_",
  superclass: "_superclass_",
} as const;

/** The name that a function is declared under, where a field or a type may have the same one. */
export function methodKey(name: string): string {
  return `${name}()`;
}

/** The key of a member that is only reached through `PROTOCOL.forward`. */
export function forwardedKey(key: string): string {
  return `forwarded ${key}`;
}

/** The name under which a declaration is shared with every file, where other names need an import. */
export function globalName(name: string): string {
  return `global ${name}`;
}

/** The name under which a template finds a component that its script does not import. A script never does. */
export function componentKey(name: string): string {
  return `component ${name}`;
}

/** The name that a definition is found under. A `using` directive may supply the start of the qualified name. */
export function definitionName(wholeName: string): string {
  return `define ${wholeName.split("::").slice(-2).join("::")}`;
}

export interface Import {
  specifier: string;
  line: number;
  /** It may name a module or just a member of one, so it counts only if it resolves. */
  isTentative: boolean;
}

/** The key of a macro that a usual build leaves out. It is used only when the name has no other definition. */
export function standInName(name: string): string {
  return `otherwise ${name}`;
}
