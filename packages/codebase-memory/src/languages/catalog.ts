// The list of languages, and which files are in which. Outside a language's own folder, only this names it.
import { c } from "./c/descriptor.js";
import { components } from "./components/descriptor.js";
import { csharp } from "./csharp/descriptor.js";
import type { Conventions, FamilyDescriptor, LanguageDescriptor } from "./descriptor.js";
import { dart } from "./dart/descriptor.js";
import { go } from "./go/descriptor.js";
import { java } from "./java/descriptor.js";
import { javascript } from "./javascript/descriptor.js";
import { jvm } from "./jvm/descriptor.js";
import { kotlin } from "./kotlin/descriptor.js";
import { OUTLINED } from "./outline/catalog.js";
import { fileNameOf } from "./paths.js";
import { php } from "./php/descriptor.js";
import { python } from "./python/descriptor.js";
import { ruby } from "./ruby/descriptor.js";
import { rust } from "./rust/descriptor.js";
import { scala } from "./scala/descriptor.js";
import { swift } from "./swift/descriptor.js";

export const FAMILIES: readonly FamilyDescriptor[] = [
  { ...javascript, languages: [...javascript.languages, ...components] },
  python,
  go,
  rust,
  php,
  ruby,
  { ...jvm, languages: [java, kotlin] },
  csharp,
  c,
  swift,
  dart,
  scala,
  ...OUTLINED,
];

/** The `id` of a family's descriptor. */
export type Family = string;

export interface Language extends LanguageDescriptor {
  family: Family;
  /** Its family's conventions, with its own on top. */
  conventions: Conventions;
}

export const LANGUAGES: readonly Language[] = FAMILIES.flatMap(({ id, languages, conventions }) =>
  languages.map((language) => ({
    ...language,
    family: id,
    conventions: { ...conventions, ...language.conventions },
  })),
);

const BY_ID = new Map(FAMILIES.map((family) => [family.id, family]));
const BY_EXTENSION = new Map(LANGUAGES.flatMap((each) => each.extensions.map((key) => [key, each] as const)));
const BY_FILE_NAME = new Map(
  LANGUAGES.flatMap((each) => each.fileNames?.map((key) => [key, each] as const) ?? []),
);

export function familyWithId(family: Family): FamilyDescriptor | undefined {
  return BY_ID.get(family);
}

/** Whether amk reads only the definitions of a family, and matches its calls by name. */
export function isOutlined(family: Family): boolean {
  return BY_ID.get(family)?.semantics === undefined;
}

/** The language that a path suggests. `identify` also looks inside the file. */
export function languageOf(path: string): Language | undefined {
  const extension = extensionOf(path);
  return extension === "" ? BY_FILE_NAME.get(fileNameOf(path)) : BY_EXTENSION.get(extension);
}

export function languageWithExtension(extension: string): Language | undefined {
  return BY_EXTENSION.get(extension);
}

/** The conventions that hold for a file or a symbol. A known `family` outweighs what the path suggests. */
export function conventionsOf({ path, family }: { path: string; family?: Family }): Conventions {
  const language = languageOf(path);
  const own = family === undefined || language?.family === family ? language : BY_ID.get(family);
  return own?.conventions ?? {};
}

/** The extension without its dot. It is empty for a name that has none. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") + 1 ? path.slice(dot + 1).toLowerCase() : "";
}

// Kinds of file that cut across languages, some of which amk does not parse.

/** Such a file may have text between tags. */
export const MARKUP_FILE = /\.([jt]sx|m?js|vue|svelte|astro|razor|cshtml)$/;
/** Such a file is one component as a whole. */
export const COMPONENT_FILE = /\.(vue|svelte|astro)$/;
/** Such a file declares remote procedures. */
export const SERVICE_SCHEMA = /\.(proto|thrift|graphqls?|gql|smithy|tsp|capnp|fbs|avdl)$/;
/** Such a file is there to be read by a generator, so any change of its meaning changes the output. */
export const SCHEMA_FILE =
  /\.(proto|thrift|fbs|capnp|avsc|avdl|graphqls?|gql|prisma|sql|xsd|wsdl|smithy|tsp|g4|y|l|peg|pegjs|peggy|templ|qtpl|arb|resx)$|(^|[/._-])(openapi|swagger|asyncapi|schema)[^/]*\.(ya?ml|json)$/i;
/** There a call can read a field: through an attribute, a record's accessor or an `apply`. */
export const READS_BY_CALL = /\.(rb|rake|java|kts?|scala|sc|groovy|exs?)$/;
/** There, code that is generated from a schema has plain fields, and no method for each. */
export const SCRIPT_FILE = /\.(py|[cm]?[jt]sx?|vue|svelte)$/;
