// All that amk knows of a framework starts at its descriptor. It holds only what shows that a project uses the
// framework, and loads the rest when it is needed.
import type { Family } from "../languages/catalog.js";
import type { Project } from "../languages/description.js";
import type { ImportRules } from "../languages/import-rules.js";
import type { RouteRules } from "../tracer/route-rules.js";

export interface Framework {
  name: string;
  family: Family;
  /** Matches text that shows that a file uses it. */
  sign?: RegExp;
  /** Whether a file uses it, for a framework that finds its files by where they are. */
  owns?(path: string, project: Project): boolean;
  routes?: () => Promise<RouteRules>;
  imports?: () => Promise<ImportRules>;
  types?: () => Promise<FrameworkTypes>;
  entryPoints?: readonly EntryPoints[];
  registrations?: Registrations;
  hooks?: readonly Hook[];
}

/** Members of a view or a controller that the framework's base class uses, so that no call in the project shows it. */
export interface Hook {
  name: RegExp;
  /** Matches a call of the inherited methods that use them. Without this, they are used for every request. */
  through?: RegExp | "none";
  /** Matches the HTTP methods whose inherited handlers use them, if not all do. */
  methods?: RegExp;
}

/** How a project offers its symbols to the whole application under names of its choice. */
export interface Registrations {
  /** A file that does so uses one of these names of the framework. */
  signs: readonly string[];
  find(text: string): Registration[];
}

export interface Registration {
  /** The name as its users write it. */
  name: string;
  /** Where the symbol is named in the file's text. */
  offset: number;
  /** The name is that of a type, and the symbol is a class that is given to whoever asks for that type. */
  isSubstitute?: boolean;
}

/** Symbols that a framework finds by convention, so that no code names them. Each condition that is given must hold. */
export interface EntryPoints {
  /** Matches the name of a dependency in a manifest above the file. */
  dependency?: RegExp;
  path?: RegExp;
  /** Matches the symbol's qualified name. A default export also has the name `default`. */
  name?: RegExp;
  signature?: RegExp;
  /** Matches the text of the file. */
  text?: RegExp;
  /** The framework sees only what the file exports. */
  isExported?: boolean;
}

/** Dependencies are not read, so a framework's types are declared here, as far as a project's values pass through them. */
export interface FrameworkTypes {
  /**
   * Declarations in the syntax of the family's prelude, whose names they can use. They stand side by side, whichever
   * of the framework's modules each comes from.
   */
  declarations: string;
  /** Matches the imports that lead to it. An import that leads to a file of the project never does. */
  modules?: RegExp;
  /** Its names are also found without an import, unless the project defines them. */
  isAmbient?: boolean;
  /** The global name under which its module is found without an import. */
  namespace?: string;
}
