// The policy format of the Python agent-memory-kit. Its lists name registry entries, and amk's name packages.
// An entry's name alone proves nothing, since a project can put any package behind it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { PYTHON_KIT_DATA } from "@amk/core/project";
import { validate } from "@amk/core/skill";
import { parseJsonc, readProjectText } from "@amk/core/text";
import * as v from "valibot";
import { line, listOf, objectOf } from "../documents.js";
import { ECOSYSTEMS } from "../package-spec.js";
import { curatedEntries, readRegistry, type Entry } from "../registry/entries.js";
import { mirrorSchema } from "./mirror.js";
import { parsePattern, type Pattern } from "./patterns.js";

export const PROJECT_POLICY = ".agent/memory/tools/registry.org.json";
const LOCAL_REGISTRY = PYTHON_KIT_DATA.localRegistry;

/** The entries that the Python kit ships, with the package that each installs. */
export const SHIPPED = new Map([
  ["pdf-text", ["pypi/pypdf"]],
  ["xlsx", ["pypi/openpyxl"]],
  ["yaml", ["pypi/pyyaml"]],
  ["images", ["pypi/pillow"]],
  ["html-parse", ["pypi/beautifulsoup4"]],
  ["dataframes", ["pypi/pandas"]],
  ["browser-automation", ["pypi/playwright", "npm/playwright"]],
  ["mcp-memory-server", ["npm/@modelcontextprotocol/server-memory"]],
  ...["csv", "zip", "xml", "github-cli"].map((name): [string, string[]] => [name, []]),
]);
/** amk's tools that would bring a denied entry back under another name. */
const DENIED_WITH = new Map([["browser-automation", ["npm/@playwright/mcp"]]]);

/** The Python kit ignores keys that it does not know. amk ignores only remarks, so that no misspelt rule is lost. */
const REMARK =
  /^(?:[_$#/].*|comments?|notes?|description|name|title|owner|contact|version|(?:last_)?updated)$/i;

const name = v.pipe(
  line(200),
  v.check(
    (text) => !/^pkg:/i.test(text),
    'A purl needs amk\'s own format, which has "version": 1 and no "mode"',
  ),
);
export const kitEntry = v.object({
  name,
  kind: v.nullish(v.string()),
  package: v.nullish(v.string()),
  install_cmd: v.nullish(listOf(v.string())),
});
const entries = listOf(kitEntry);
type KitEntry = v.InferOutput<typeof entries>[number];

const schema = objectOf({
  mode: v.optional(
    v.picklist(["advisory", "allowlist", "denylist"], 'It must be "advisory", "allowlist" or "denylist"'),
  ),
  allow: v.optional(listOf(name), []),
  deny: v.optional(listOf(name), []),
  overrides: v.optional(entries, []),
  pip_index_url: v.nullish(
    v.pipe(
      v.string(),
      v.transform((text) => text || undefined),
      v.optional(mirrorSchema),
    ),
  ),
});

/** Tools that may not be installed themselves. They may still be another tool's dependencies. */
export interface Block {
  patterns: Pattern[];
  /** The releases among them that may. */
  except: Pattern[];
  /** Follows the tool's purl in a sentence. */
  why: string;
}

export interface PythonKitRules {
  allow: Pattern[] | undefined;
  blocks: Block[];
  pipIndex: string | undefined;
}

export function isPythonKitPolicy(document: unknown): boolean {
  if (typeof document !== "object" || document === null) return false;
  const has = (...keys: string[]) => keys.some((key) => key in document);
  return has("mode", "overrides", "pip_index_url") || (!has("version") && has("allow", "deny"));
}

export function parsePythonKitPolicy(document: unknown, root: string): PythonKitRules {
  const rules =
    v.is(v.record(v.string(), v.unknown()), document) && !Array.isArray(document)
      ? Object.fromEntries(Object.entries(document).filter(([key]) => !REMARK.test(key)))
      : document;
  const { mode, allow, deny, overrides, pip_index_url } = validate(schema, rules, "Mend the policy.");
  const replacements = overrides.filter((entry) => "install_cmd" in entry || "package" in entry);
  const replacing = (listed: string) => replacements.filter((entry) => entry.name === listed);

  const allowed = (listed: string) =>
    replacing(listed).length > 0
      ? replacing(listed).flatMap(packagesOf)
      : (knownPackages(listed) ?? namesakes(listed));
  // What a project says of a name can widen a denial, and never a permission.
  const denied = (listed: string) => [
    ...(knownPackages(listed) ?? []),
    ...(DENIED_WITH.get(listed) ?? []),
    ...namesakes(listed),
    ...packagesNamed(listed, readRegistry(root)),
    ...[...overrides, ...localEntries(root)]
      .filter((entry) => entry.name === listed)
      .flatMap((entry) => [...packagesOf(entry), ...packagesOf({ ...entry, install_cmd: undefined })])
      .map((each) => each.replace(/(?<!\/)@.*/, "")),
  ];

  return {
    allow: mode === "allowlist" ? patternsOf(allow.flatMap(allowed)) : undefined,
    blocks: [
      ...deny.map((listed) => {
        return { patterns: patternsOf(denied(listed)), except: [], why: `is denied by "${listed}"` };
      }),
      ...replacements.map((entry) => ({
        patterns: patternsOf(knownPackages(entry.name) ?? []),
        except: patternsOf(packagesOf(entry)),
        why: `is replaced by the override of "${entry.name}"`,
      })),
    ],
    pipIndex: pip_index_url ?? undefined,
  };
}

const patternsOf = (packages: readonly string[]) =>
  packages.flatMap((each) => parsePattern(`pkg:${each}`) ?? []);

const namesakes = (listed: string) => ECOSYSTEMS.map((ecosystem) => `${ecosystem}/${listed}`);

function packagesNamed(listed: string, registry: readonly Entry[]): string[] {
  return registry
    .filter((entry) => entry.name === listed.toLowerCase())
    .map(({ package: spec }) => `${spec.ecosystem}/${spec.name}`);
}

/** What the name means in the Python kit's registry or in amk's, if either has it. */
function knownPackages(listed: string): string[] | undefined {
  const curated = packagesNamed(listed, curatedEntries());
  return SHIPPED.get(listed.toLowerCase()) ?? (curated.length > 0 ? curated : undefined);
}

function localEntries(root: string): KitEntry[] {
  if (!existsSync(join(root, LOCAL_REGISTRY))) return [];
  const document = parseJsonc(readProjectText(root, LOCAL_REGISTRY, { maxBytes: 1_000_000 }));
  if (v.is(v.optional(entries), document)) return document ?? [];
  throw new Error(`Its names may be those of ${LOCAL_REGISTRY}, which is not a list of entries.`);
}

const PIP_REQUIREMENT = /^(\w[\w.-]*)(?:\[.*\])?(?:==(.+))?$/;

/**
 * What an entry installs, read from its command, which is never run. There is nothing if the entry has no command
 * or sets a range, an index or another option, since amk would not install the same thing.
 */
export function packagesOf({ kind, package: named, install_cmd: command }: KitEntry): string[] {
  if (command === null) return [];
  const words = command ?? (named ? [kind === "mcp" ? "npx" : "install", named] : []);
  const start = words.findLastIndex((word) => /^(install|i|npx|uvx)$/.test(word));
  const given = words
    .slice(start + 1)
    .filter((word) => !/^(--(user|upgrade|quiet|global|yes)|-[Uqgy])$/.test(word));
  if (start < 0) return [];
  if (words[start] === "npx") return given.slice(0, 1).map((word) => `npm/${word}`);
  if (given.some((word) => word.startsWith("-"))) return [];
  if (words.includes("npm")) return given.map((word) => `npm/${word}`);
  return given.flatMap((word) => {
    const [, project, version] = PIP_REQUIREMENT.exec(word) ?? [];
    return project ? `pypi/${project}${version ? `@${version}` : ""}` : [];
  });
}
