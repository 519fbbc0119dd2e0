import { join } from "node:path";
import { messageOf } from "@amk/core";
import {
  findPolicies,
  mayExist,
  readPolicyDocument,
  type FindPoliciesOptions,
  type PolicyFile,
} from "@amk/core/policy";
import { assertNoLinks, findOmissions, mainRoot } from "@amk/core/project";
import { validate } from "@amk/core/skill";
import * as v from "valibot";
import { sha256 } from "../digest.js";
import { formatVersion, line, listOf, objectOf, parsedText, toggle } from "../documents.js";
import type { Ecosystem } from "../package-spec.js";
import { mirrorSchema } from "./mirror.js";
import { parsePattern, PATTERN_FORMS } from "./patterns.js";
import { isPythonKitPolicy, parsePythonKitPolicy, PROJECT_POLICY, type Block } from "./python-kit.js";

const patterns = listOf(parsedText(parsePattern, `It must be ${PATTERN_FORMS}`));
const mirror = v.optional(mirrorSchema);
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

export type Rules = v.InferOutput<typeof schema> & { blocks?: Block[] };

export interface PolicySource {
  source: PolicyFile["source"] | "project";
  path: string;
  /** Of its content as compact JSON, so that layout and comments do not count. */
  digest?: string;
  /** Why it cannot be read. */
  problem?: string;
}

/** Every policy in force, and what they demand between them. */
export interface Policy {
  sources: PolicySource[];
  layers: (Rules & PolicySource)[];
  mirrors: Partial<Record<Ecosystem, string>>;
  /** The index that a project's policy demands. A repository cannot choose where code comes from, so pip must already use it. */
  requiredIndex?: { url: string; path: string };
  minimumReleaseAgeDays: number;
  needsTerminal: boolean;
}

export async function readPolicy(options: FindPoliciesOptions & { root: string }): Promise<Policy> {
  const sources: PolicySource[] = [];
  const layers: Policy["layers"] = [];
  async function read(file: PolicySource, load: () => Promise<unknown>) {
    try {
      const document = await load();
      layers.push({ ...parseRules(document, options.root, file.source === "project"), ...file });
      sources.push({ ...file, digest: sha256(JSON.stringify(document)) });
    } catch (error) {
      sources.push({ ...file, problem: messageOf(error) });
    }
  }
  for (const file of findPolicies(options)) await read(file, () => readPolicyDocument(file.path));
  // The file is often ignored by git, and is then only in the main worktree.
  for (const root of new Set([options.root, mainRoot(options.root)])) {
    const path = join(root, PROJECT_POLICY);
    const [omission] = findOmissions(root, [PROJECT_POLICY]);
    if (mayExist(path)) await read({ source: "project", path }, () => readProjectPolicy(root));
    else if (omission)
      sources.push({ source: "project", path, problem: `It is not here: ${omission.reason}.` });
  }

  // The system's comes first, so no other can lead installs away from its mirror.
  const trusted = layers.filter(({ source }) => source !== "project");
  const mirrorFor = (ecosystem: Ecosystem) => trusted.map(({ mirrors }) => mirrors[ecosystem]).find(Boolean);
  const [requiredIndex] = layers.flatMap(({ mirrors, path }) =>
    mirrors.pypi ? { url: mirrors.pypi, path } : [],
  );
  return {
    sources,
    layers,
    mirrors: { npm: mirrorFor("npm"), pypi: mirrorFor("pypi") },
    requiredIndex: mirrorFor("pypi") ? undefined : requiredIndex,
    minimumReleaseAgeDays: Math.max(0, ...layers.map((layer) => layer.minimumReleaseAgeDays)),
    needsTerminal: layers.some(({ approval }) => approval === "terminal"),
  };
}

function readProjectPolicy(root: string): Promise<unknown> {
  assertNoLinks(root, PROJECT_POLICY);
  return readPolicyDocument(join(root, PROJECT_POLICY));
}

/** Reads either format. A project's file is always in the Python kit's. */
export function parseRules(document: unknown, root: string, isProjects = false): Rules {
  if (!isProjects && !isPythonKitPolicy(document)) return validate(schema, document, "Mend the policy.");
  const { allow, blocks, pipIndex } = parsePythonKitPolicy(document, root);
  return { ...v.parse(schema, { version: 1 }), allow, blocks, mirrors: { pypi: pipIndex } };
}
