import { messageOf } from "@amk/core";
import {
  findPolicies,
  readPolicyDocument,
  type FindPoliciesOptions,
  type PolicyFile,
} from "@amk/core/policy";
import { validate } from "@amk/core/skill";
import * as v from "valibot";
import { sha256 } from "../digest.js";
import { formatVersion, line, listOf, objectOf, parsedText, toggle } from "../documents.js";
import type { Ecosystem } from "../package-spec.js";
import { parsePattern, PATTERN_FORMS } from "./patterns.js";

const patterns = listOf(parsedText(parsePattern, `It must be ${PATTERN_FORMS}`));
const mirror = v.optional(
  parsedText(parseMirror, "It must be an HTTP or HTTPS URL, with no credentials or query"),
);
const DAYS = "It must be a whole number of days, from 0 to 3650";

const schema = objectOf({
  version: formatVersion,
  contact: v.optional(line(200)),
  sessionMemory: v.optional(toggle, true),
  allow: v.optional(patterns),
  deny: v.optional(patterns, []),
  mirrors: v.optional(objectOf({ npm: mirror, pypi: mirror }), {}),
  minimumReleaseAgeDays: v.optional(
    v.pipe(v.number(DAYS), v.integer(DAYS), v.minValue(0, DAYS), v.maxValue(3650, DAYS)),
    0,
  ),
  approval: v.optional(v.picklist(["digest", "terminal"], 'It must be "digest" or "terminal"'), "digest"),
  installScripts: v.optional(toggle, true),
});

export type Rules = v.InferOutput<typeof schema>;

export interface PolicySource extends PolicyFile {
  /** Of its content as compact JSON, so that layout and comments do not count. */
  digest?: string;
  /** Why it cannot be read. */
  problem?: string;
}

/** Every policy in force, and what they demand between them. */
export interface Policy {
  sources: PolicySource[];
  layers: (Rules & PolicyFile)[];
  mirrors: Partial<Record<Ecosystem, string>>;
  minimumReleaseAgeDays: number;
  needsTerminal: boolean;
}

export async function readPolicy(options: FindPoliciesOptions): Promise<Policy> {
  const sources: PolicySource[] = [];
  const layers: Policy["layers"] = [];
  for (const file of findPolicies(options)) {
    try {
      const document = await readPolicyDocument(file.path);
      layers.push({ ...parseRules(document), ...file });
      sources.push({ ...file, digest: sha256(JSON.stringify(document)) });
    } catch (error) {
      sources.push({ ...file, problem: messageOf(error) });
    }
  }

  // The system's comes first, so no other can lead installs away from its mirror.
  const mirrorFor = (ecosystem: Ecosystem) => layers.map(({ mirrors }) => mirrors[ecosystem]).find(Boolean);
  return {
    sources,
    layers,
    mirrors: { npm: mirrorFor("npm"), pypi: mirrorFor("pypi") },
    minimumReleaseAgeDays: Math.max(0, ...layers.map((layer) => layer.minimumReleaseAgeDays)),
    needsTerminal: layers.some(({ approval }) => approval === "terminal"),
  };
}

export function parseRules(document: unknown): Rules {
  return validate(schema, document, "Mend the policy.");
}

function parseMirror(text: string): string | undefined {
  if (!URL.canParse(text)) return undefined;
  const { protocol, origin, pathname, href } = new URL(text);
  const isPlain = /^https?:$/.test(protocol) && href === origin + pathname;
  return isPlain ? href.replace(/\/?$/, "/") : undefined;
}
