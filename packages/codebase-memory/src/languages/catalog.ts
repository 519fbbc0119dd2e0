// Which files are in which language. Every query loads this, so it imports none of the languages' code.
import { OUTLINED, type OutlinedFamily } from "./outline/catalog.js";

/** Languages that can call one another. No call is ever linked across families. */
export type Family = TracedFamily | OutlinedFamily;

export type TracedFamily = "javascript" | "python" | "go" | "rust" | "c" | "jvm" | "csharp" | "php" | "ruby";

export interface Language {
  name: string;
  family: Family;
  grammar: string;
  /** Its key in `SYNTAXES`, where that is not its grammar. */
  syntax?: string;
  /** Its syntax parses it, so there is no grammar to ship. */
  hasOwnParser?: boolean;
  extensions: readonly string[];
}

export const LANGUAGES: readonly Language[] = [
  ...OUTLINED.map((language) => ({ ...language, family: language.grammar })),
  { name: "TypeScript", family: "javascript", grammar: "typescript", extensions: ["ts", "mts", "cts"] },
  { name: "TypeScript", family: "javascript", grammar: "tsx", extensions: ["tsx"] },
  {
    name: "JavaScript",
    family: "javascript",
    grammar: "javascript",
    extensions: ["js", "jsx", "mjs", "cjs"],
  },
  { name: "Vue", family: "javascript", grammar: "typescript", syntax: "vue", extensions: ["vue"] },
  { name: "Svelte", family: "javascript", grammar: "typescript", syntax: "svelte", extensions: ["svelte"] },
  { name: "Python", family: "python", grammar: "python", extensions: ["py", "pyi", "pyw"] },
  { name: "Go", family: "go", grammar: "go", extensions: ["go"] },
  { name: "PHP", family: "php", grammar: "php", extensions: ["php", "phtml"] },
  { name: "Ruby", family: "ruby", grammar: "ruby", extensions: ["rb", "rake", "gemspec", "ru", "jbuilder"] },
  { name: "ERB", family: "ruby", grammar: "ruby", extensions: ["erb"] },
  { name: "Rust", family: "rust", grammar: "rust", extensions: ["rs"] },
  { name: "C", family: "c", grammar: "c", extensions: ["c"] },
  {
    name: "C++",
    family: "c",
    grammar: "cpp",
    extensions: ["cpp", "cc", "cxx", "hpp", "hh", "hxx", "inl", "ipp", "tcc"],
  },
  { name: "C/C++ header", family: "c", grammar: "cpp", extensions: ["h"] },
  { name: "Java", family: "jvm", grammar: "java", extensions: ["java"] },
  { name: "Kotlin", family: "jvm", grammar: "kotlin", extensions: ["kt", "kts"] },
  { name: "C#", family: "csharp", grammar: "c_sharp", extensions: ["cs"] },
];

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => language.extensions.map((extension) => [extension, language] as const)),
);

const RUBY_FILE = /(?:^|\/)(?:Rake|Gem|Vagrant|Pod|Fast|Guard|Cap)file$/;

/** As far as a path tells. `identify` also looks inside the file. */
export function languageOf(path: string): Language | undefined {
  return languageWithExtension(extensionOf(path) || (RUBY_FILE.test(path) ? "rb" : ""));
}

export function languageWithExtension(extension: string): Language | undefined {
  return BY_EXTENSION.get(extension);
}

/** Without the dot; empty for a name that has none. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") + 1 ? path.slice(dot + 1).toLowerCase() : "";
}
