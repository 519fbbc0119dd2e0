import type { Context } from "../context.js";
import { sha256 } from "../digest.js";
import { isSamePackage, purlOf, requirementOf, type PackageSpec } from "../package-spec.js";
import type { Policy, PolicySource } from "../policy/policy.js";
import { objectionsToTool, objectionsToTree } from "../policy/verdicts.js";
import { curatedEntries, PROJECT_REGISTRY, readRegistry, type Entry } from "../registry/entries.js";
import { entryFor } from "../registry/lookup.js";
import { npmSteps } from "./npm-steps.js";
import { pypiSteps } from "./pypi-steps.js";
import type { Recipe } from "./recipe.js";

export interface PlanOptions {
  /** Lets npm run install scripts, or pip build from source. */
  allowScripts?: boolean;
  /** Spares the tool from `sweep`. */
  keep?: boolean;
}

/** All that an install will do. Making one runs nothing and asks no registry. */
export interface Plan extends Pick<Entry, "name" | "origin" | "kind" | "summary" | "program" | "usage"> {
  package: PackageSpec;
  purl: string;
  /** Run in a new folder under `destination`. */
  commands: string[][];
  destination: string;
  installScripts: boolean;
  keep: boolean;
  /** The purl of what is installed under this name now, if that differs. */
  replaces?: string;
  risk: { level: "low" | "medium" | "high"; reasons: string[] };
  policy: {
    allowed: boolean;
    reasons: string[];
    sources: PolicySource[];
    mirror?: string;
    /** The index that pip must be set to use, or the install is refused. */
    requiredIndex?: string;
    minimumReleaseAgeDays: number;
    needsTerminal: boolean;
  };
  /** Of all the fields above. */
  digest: string;
  installed: boolean;
}

const DIGEST_LENGTH = 32;

export function makePlan(
  { root, store }: Context,
  policy: Policy,
  request: string,
  options: PlanOptions,
): Plan {
  const entry = entryFor(request, readRegistry(root));
  const { name, origin, kind, summary, program, usage, package: spec } = entry;
  const installScripts = entry.installScripts || options.allowScripts === true;
  const mirror = policy.mirrors[spec.ecosystem];

  const held = store.receipt(name);
  const installed =
    held !== undefined &&
    isSamePackage(held.package, spec) &&
    requirementOf(held.package) === requirementOf(spec) &&
    held.installScripts === installScripts;
  const ofTree = installed ? objectionsToTree(policy, spec, held.packages) : [];
  const reasons = [...new Set([...objectionsToTool(policy, spec, { installScripts }), ...ofTree])];

  const { sources, minimumReleaseAgeDays, needsTerminal } = policy;
  const requiredIndex = spec.ecosystem === "pypi" ? policy.requiredIndex?.url : undefined;
  const terms = {
    name,
    origin,
    kind,
    summary,
    program,
    usage,
    package: spec,
    purl: purlOf(spec),
    commands: commandsFor({ spec, installScripts, mirror }),
    destination: store.folder(name),
    installScripts,
    keep: options.keep === true,
    replaces: installed ? undefined : held?.purl,
    risk: riskOf(entry, installScripts),
    policy: {
      allowed: reasons.length === 0,
      reasons,
      sources,
      mirror,
      requiredIndex,
      minimumReleaseAgeDays,
      needsTerminal,
    },
  };
  return { ...terms, digest: sha256(JSON.stringify(terms)).slice(0, DIGEST_LENGTH), installed };
}

function commandsFor(recipe: Recipe): string[][] {
  const [program, steps] =
    recipe.spec.ecosystem === "npm" ? ["npm", npmSteps(recipe)] : ["python3", pypiSteps(recipe)];
  return Object.values(steps).flatMap((args) => (args ? [[program, ...args]] : []));
}

/** amk's own judgement: an entry can add to it, and cannot lower it. */
function riskOf({ name, origin, caution, package: spec }: Entry, installScripts: boolean): Plan["risk"] {
  const curated = curatedEntries();
  const namesake = curated.find((entry) => entry.name === name)?.package;
  const knownCaution = curated.find((entry) => isSamePackage(entry.package, spec))?.caution;
  const isDisguised = namesake !== undefined && !isSamePackage(namesake, spec);
  const reasons = [
    origin === "project" && `Not curated: it comes from this project's ${PROJECT_REGISTRY}.`,
    origin === "explicit" && "Not curated: check that this is the package you mean. Agents invent names.",
    isDisguised && `It takes the name of a curated tool, ${purlOf(namesake)}, and is another package.`,
    installScripts && "Its code, and that of its dependencies, may run during the install.",
    knownCaution,
    caution && caution !== knownCaution && `The project says: ${JSON.stringify(caution)}`,
  ].filter((reason) => typeof reason === "string");

  if (isDisguised || installScripts) return { level: "high", reasons };
  return { level: reasons.length > 0 ? "medium" : "low", reasons };
}
