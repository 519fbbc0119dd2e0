// Checks that something in the project reads each environment variable that a document names.
import { VARIABLE_BLOCKS, READ_BY_TOOLS } from "../../../frameworks/toolchains.js";
import type { CitedProject } from "../checker.js";
import { RIGHT, unchecked, wrong, type Verdict } from "../verdict.js";
import type { Dependencies } from "./dependencies.js";
import type { Passage } from "./passages.js";

const NAME = /(?<![\w/.-])[A-Z][A-Z\d]*(?:_[A-Z\d]+)+(?![\w*/<{-]|\.\w)/g;
const ABOUT_VARIABLES = /\benv(?:ironment)?\b|\.env\b|\bvariables?\b|\bexport\b|\bsecrets?\b/i;

/** The variables that a passage names. Elsewhere, a name in capitals is a constant. */
export function variablesIn({ text, lead, heading, block }: Passage): string[] {
  if (block && !VARIABLE_BLOCKS.test(block.language)) return [];
  const isTopic = !block && [text, lead, heading].some((each) => ABOUT_VARIABLES.test(each));
  const names = [...text.matchAll(NAME)].filter(({ 0: name, index }) => {
    const isSet =
      text[index + name.length] === "=" &&
      /(^\s*(\$ |export )?|`(export )?|=\S* )$/.test(text.slice(0, index));
    // A script may set a variable only to use it itself.
    return isSet
      ? !/^=["']?\$\(/.test(text.slice(index + name.length))
      : isTopic || /\bset `$/i.test(text.slice(0, index));
  });
  return [...new Set(names.map(([name]) => name))];
}

/** Settings libraries derive `APP_POOL_SIZE` from a field such as `pool_size` or `poolSize`. */
export function spellingsOf(name: string): string[] {
  const parts = name.toLowerCase().split("_");
  const fields = [parts, parts.slice(1), parts.slice(2)].filter((each) => each.length > 1);
  return fields.flatMap((each) => [
    each.join("_"),
    each.join("_").toUpperCase(),
    each.map((part, at) => (at === 0 ? part : part.charAt(0).toUpperCase() + part.slice(1))).join(""),
  ]);
}

const SETTINGS_LIBRARIES = [
  "pydantic-settings",
  "viper",
  "envconfig",
  "figment",
  "config",
  "dynaconf",
  "spring-boot",
  "koanf",
  "clap",
];

export function checkVariable(
  project: CitedProject,
  dependencies: Dependencies,
  name: string,
): Verdict | undefined {
  if (project.uses(name)) return RIGHT;
  if (READ_BY_TOOLS.test(name)) return undefined;
  const [prefix = ""] = name.split("_");
  const isPublic = /^(NEXT|NUXT|EXPO)_PUBLIC_|^(VITE|REACT_APP)_/.test(name);
  if (!isPublic && dependencies.mayProvide(prefix))
    return unchecked("the code does not name it, but a dependency may read it");
  const isDerived =
    project.uses(`${prefix}_`) ||
    SETTINGS_LIBRARIES.some((library) => dependencies.called(library).length > 0);
  if (isDerived && spellingsOf(name).some((spelling) => project.uses(spelling)))
    return unchecked("the code does not name it, but has a setting that it may stand for");
  return wrong("nothing in the project reads or sets this variable");
}
