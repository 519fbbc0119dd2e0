// What the hosts already believe about a project: their instruction files, and the memory that they keep themselves.
import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Skill, StaleClaim } from "@amk/core";
import { withoutOtherProjects } from "@amk/core/guidance";
import { mainRoot } from "@amk/core/project";
import { redact } from "@amk/core/redact";
import { readText } from "@amk/core/text";
import { HOSTS } from "../hosts/all.js";
import { splitDocument } from "./python-kit/documents.js";

export interface HostMemory {
  title: string;
  file: string;
  text: string;
}

function readMemory(file: string, root: string): string {
  try {
    return withoutOtherProjects(readText(file, { maxBytes: 2_000_000 }), root);
  } catch {
    // The file is the host's own, so a fault in it is not amk's to report.
    return "";
  }
}

/** Each host's memory files that say something of this project. */
export function hostMemories(root: string): HostMemory[] {
  return HOSTS.flatMap(({ title, memory }) => {
    const { file, hasTopics } = memory?.(mainRoot(root)) ?? {};
    if (file === undefined || !existsSync(file)) return [];
    const topics = hasTopics
      ? readdirSync(dirname(file)).filter((name) => name.endsWith(".md") && name !== basename(file))
      : [];
    return [file, ...topics.map((name) => join(dirname(file), name))]
      .map((each) => ({ title, file: each, text: readMemory(each, root) }))
      .filter(({ text }) => text.trim() !== "");
  });
}

/** `undefined` if no skill can tell. */
export async function findStaleClaims(
  root: string,
  skills: readonly Skill[],
): Promise<StaleClaim[] | undefined> {
  const checker = skills.find((skill) => "staleClaims" in skill);
  const memories = hostMemories(root).map(({ file, text }) => ({ file, text }));
  const claims = await checker?.staleClaims?.({ root, memories });
  // The Python kit's contract is not the team's to correct.
  const isKits = ({ file, claim }: StaleClaim) =>
    splitDocument(readMemory(resolve(root, file), root))?.kit.includes(claim);
  return claims?.filter((each) => !isKits(each)).map((each) => ({ ...each, claim: redact(each.claim) }));
}
