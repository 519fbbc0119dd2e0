import { AmkError } from "@amk/core";
import { clip } from "@amk/core/output";
import { isSamePackage, parseSpec, SPEC_FORMS, type PackageSpec } from "../package-spec.js";
import { MAX_NAME_LENGTH, TOOL_NAME } from "../store/receipt.js";
import type { Entry } from "./entries.js";
import { rank } from "./rank.js";

/** The entry that `request` names, or one made for it if it is an explicit package. */
export function entryFor(request: string, registry: readonly Entry[]): Entry {
  const spec = parseSpec(request);
  if (spec) return explicitEntry(spec, registry);

  const name = toolName(request, registry);
  const entry = registry.find((each) => each.name === name);
  if (entry) return entry;
  const near = rank(request, registry).slice(0, 3);
  const lead = near.length > 0 ? `Did you mean ${near.map((each) => each.name).join(", or ")}? ` : "";
  throw new AmkError("unknown_tool", `The registry has no tool "${name}".`, {
    kind: "usage",
    hint: `${lead}Try "amk tools search WORDS", or name a package as ${SPEC_FORMS}.`,
  });
}

/** The name under which `request` is, or would be, installed. */
export function toolName(request: string, registry: readonly Entry[]): string {
  const spec = parseSpec(request);
  if (spec) return explicitEntry(spec, registry).name;
  if (TOOL_NAME.test(request.toLowerCase())) return request.toLowerCase();
  throw new AmkError("invalid_tool", `${JSON.stringify(clip(request, 100))} is not a tool's name.`, {
    kind: "usage",
    hint: `Give a name that "amk tools search" or "amk tools list" shows, or a package as ${SPEC_FORMS}.`,
  });
}

function explicitEntry(spec: PackageSpec, registry: readonly Entry[]): Entry {
  const common = { package: spec, origin: "explicit", installScripts: false } as const;
  const known = registry.find((entry) => isSamePackage(entry.package, spec));
  if (known) return { ...known, ...common };

  // It must not take the name of another package's entry: npm's `ruff` is not PyPI's.
  const plain = nameFrom(spec.name);
  const isTaken = registry.some(({ name }) => name === plain);
  const name = isTaken ? nameFrom(`${spec.ecosystem}-${plain}`) : plain;
  return { ...common, name, kind: "command", keywords: [] };
}

function nameFrom(text: string): string {
  const words = text.toLowerCase().replace(/[^a-z\d]+/g, "-");
  return words.slice(0, MAX_NAME_LENGTH).replace(/^-|-$/g, "");
}
