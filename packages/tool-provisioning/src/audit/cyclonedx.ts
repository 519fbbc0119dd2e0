import { randomUUID } from "node:crypto";
import parseSpdx from "spdx-expression-parse";
import manifest from "../../package.json" with { type: "json" };
import type { InstalledPackage } from "../store/receipt.js";
import type { Audit } from "./audit.js";

type Tool = Audit["tools"][number];

const MACHINE = "provisioned-tools";
const HASH = /^sha(1:[\da-f]{40}|256:[\da-f]{64}|384:[\da-f]{96}|512:[\da-f]{128})$/;

/** The standard says what its parts hold. */
export interface CycloneDxDocument {
  bomFormat: "CycloneDX";
  specVersion: string;
  serialNumber: string;
  version: number;
  metadata: object;
  components: object[];
  dependencies: object[];
}

/** The installed tools and all their packages, as a CycloneDX 1.6 document. */
export function auditToCycloneDx({ generatedAt, tools }: Audit): CycloneDxDocument {
  const all = tools.flatMap((tool) => tool.packages);
  const packages = new Map(all.map((each) => [each.purl, each]));
  const present = (purls: string[]) => [...new Set(purls)].filter((purl) => packages.has(purl));
  const needsOf = (purl: string) => all.flatMap((each) => (each.purl === purl ? each.dependsOn : []));

  return {
    bomFormat: "CycloneDX",
    specVersion: "1.6",
    serialNumber: `urn:uuid:${randomUUID()}`,
    version: 1,
    metadata: {
      timestamp: generatedAt,
      tools: { components: [{ type: "application", name: manifest.name, version: manifest.version }] },
      component: { type: "application", "bom-ref": MACHINE, name: "Tools provisioned by amk" },
    },
    components: [...packages.values()].map((each) =>
      componentFor(
        each,
        tools.find(({ purl }) => purl === each.purl),
      ),
    ),
    dependencies: [
      { ref: MACHINE, dependsOn: present(tools.map(({ purl }) => purl)) },
      ...[...packages.keys()].map((purl) => ({ ref: purl, dependsOn: present(needsOf(purl)) })),
    ],
  };
}

function componentFor({ purl, name, version, license, hash = "" }: InstalledPackage, tool: Tool | undefined) {
  const [algorithm = "", content] = hash.split(":");
  return {
    type: tool && tool.kind !== "library" ? "application" : "library",
    "bom-ref": purl,
    name,
    version,
    purl,
    ...(license && {
      licenses: [isSpdx(license) ? { expression: license } : { license: { name: license } }],
    }),
    ...(HASH.test(hash) && { hashes: [{ alg: algorithm.replace("sha", "SHA-"), content }] }),
    ...(tool && { properties: propertiesOf(tool) }),
  };
}

function propertiesOf({ name, origin, installScripts, approvedBy, digest, installedAt }: Tool) {
  const properties = { tool: name, origin, installScripts, approvedBy, digest, installedAt };
  return Object.entries(properties).map(([key, value]) => ({ name: `amk:${key}`, value: String(value) }));
}

function isSpdx(license: string): boolean {
  try {
    parseSpdx(license);
    return true;
  } catch {
    return false;
  }
}
