// Turns a project's entries in the Python agent-memory-kit's registry into amk's. Their commands are never run.
import type { KitImport, KitImportRequest } from "@amk/core";
import { EditPlan } from "@amk/core/edits";
import { clip, counted, oneLine } from "@amk/core/output";
import { PYTHON_KIT_DATA } from "@amk/core/project";
import { redact } from "@amk/core/redact";
import { parseJsonc, readProjectText } from "@amk/core/text";
import * as v from "valibot";
import { curatedEntries, isEntry, PROJECT_REGISTRY, readRegistry } from "../registry/entries.js";
import { kitEntry, packagesOf, SHIPPED } from "./python-kit.js";

const entrySchema = v.object({
  ...kitEntry.entries,
  match: v.nullish(v.array(v.string()), []),
  risk: v.nullish(v.string()),
});
type KitEntry = v.InferOutput<typeof entrySchema>;

const registrySchema = v.looseObject({ tools: v.array(v.unknown()) });
const tidy = (text: string, maxLength: number) => clip(oneLine(redact(text)), maxLength);

export function importPythonKit({ root, files, dryRun, isPrivate }: KitImportRequest): KitImport[] {
  const { localRegistry, registry: shippedRegistry } = PYTHON_KIT_DATA;
  const sources = [localRegistry, shippedRegistry].filter((file) => files.includes(file));
  if (sources.length === 0) return [];
  const taken = new Set(readRegistry(root).flatMap(({ name, origin }) => (origin === "project" ? name : [])));
  const tools: object[] = [];

  const imports = sources.map((file): KitImport => {
    const listed = parseJsonc(readProjectText(root, file, { maxBytes: 1_000_000 })) ?? [];
    if (!Array.isArray(listed)) return { file, skipped: ["It is not a list of entries."] };
    const skipped: string[] = [];
    const before = tools.length;
    for (const [index, item] of listed.entries()) {
      const { success, output: entry } = v.safeParse(entrySchema, item);
      if (!success) skipped.push(`Entry ${index + 1} could not be read.`);
      if (!success || taken.has(nameOf(entry)) || (file === shippedRegistry && SHIPPED.has(entry.name)))
        continue;
      const tool = isPrivate ? `${PROJECT_REGISTRY} is the team's file.` : convert(entry);
      if (typeof tool === "string") skipped.push(`${entry.name}: ${tool}`);
      else tools.push(tool);
      taken.add(nameOf(entry));
    }
    const count = tools.length - before;
    return { file, skipped, ...(count > 0 && { added: counted(count, "tool"), writes: [PROJECT_REGISTRY] }) };
  });

  if (!dryRun && tools.length > 0) addToRegistry(root, tools);
  return imports;
}

const nameOf = ({ name }: KitEntry) =>
  name
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "-")
    .replace(/^-|-$/g, "");

/** amk's entry, or else why there is none. */
function convert(entry: KitEntry): object | string {
  const [only, ...others] = packagesOf(entry);
  const [, ecosystem, name, pinned] = /^(\w+)\/(@?[^@]+)(?:@(.+))?$/.exec(only ?? "") ?? [];
  if (name === undefined || others.length > 0)
    return "it does not install exactly one package from npm or PyPI.";

  const curated = curatedEntries().find(
    ({ package: spec }) => spec.ecosystem === ecosystem && spec.name === name.toLowerCase(),
  );
  const version = pinned ?? curated?.package.version;
  const spec = `${ecosystem}:${name}${ecosystem === "npm" ? "@" : "=="}`;
  const keywords = entry.match.map((each) => tidy(each, 60)).filter(Boolean);
  const tool = {
    name: nameOf(entry),
    package: `${spec}${version}`,
    kind: entry.kind === "mcp" ? "mcp" : ecosystem === "pypi" ? "library" : "command",
    summary: tidy(keywords.join(", ") || entry.name, 200),
    keywords,
    caution: tidy(entry.risk ?? "", 200) || undefined,
  };
  return isEntry(tool)
    ? tool
    : `amk installs only exact versions. Add it to ${PROJECT_REGISTRY} as "${spec}VERSION".`;
}

function addToRegistry(root: string, tools: readonly object[]): void {
  const plan = new EditPlan(root);
  const registry = v.parse(
    registrySchema,
    parseJsonc(plan.readText(PROJECT_REGISTRY) ?? "") ?? { tools: [] },
  );
  plan.write(
    PROJECT_REGISTRY,
    `${JSON.stringify({ version: 1, ...registry, tools: [...registry.tools, ...tools] }, null, 2)}\n`,
  );
  plan.apply();
}
