import { wholeText, type Block } from "../markdown/blocks.js";
import type { SpecFinding } from "../model.js";
import { blocksFor, blocksOrOpening, sectionsFor, type Document } from "../read/document.js";
import { headingOf, type Role } from "../read/headings.js";
import type { WrittenSpec } from "../read/spec.js";
import { FILE_NAMES } from "../store/files.js";

const ESSENTIAL_ROLES: readonly Role[] = ["problem", "criteria", "approach"];
const SMALL = { criteria: 3, approachLength: 300 };

/** A small change needs a problem, criteria, an approach and tests. Any other needs every section. */
export function missingSections(spec: WrittenSpec): SpecFinding[] {
  const { folder, requirements, design, criteria, nameless } = spec;
  const approach = blocksOrOpening(design, "approach");
  const isSmall = criteria.length <= SMALL.criteria && wholeText(approach).length <= SMALL.approachLength;
  const findings = folder.lite ? [] : missingFiles(spec);

  const need = (document: Document | undefined, role: Role, blocks: readonly Block[]) => {
    if (document && !document.damage && wholeText(blocks) === "")
      findings.push(missing(document, role, folder.slug));
  };
  need(requirements, "problem", blocksOrOpening(requirements, "problem"));
  if (criteria.length + nameless.length === 0) need(requirements, "criteria", []);
  need(design, "approach", approach);
  if (folder.lite) return findings;

  const further = [
    [requirements, ["non-goals", "questions", "assumptions"]],
    [design, ["alternatives", "rollback", "blast-radius"]],
  ] as const;
  for (const [document, roles] of further) {
    // Damage hides sections, and is reported as such.
    if (!document || document.damage) continue;
    const absent = roles.filter((role) => !isFilled(document, role));
    if (!isSmall) findings.push(...absent.map((role) => missing(document, role, folder.slug)));
    else if (absent.length > 0) findings.push(excused(document, absent, folder.slug));
  }
  return findings;
}

function isFilled(document: Document, role: Role): boolean {
  if (role === "blast-radius" && document.radius !== undefined) return true;
  // Settled questions get deleted, and the heading that is left says that there are none.
  if (role === "questions") return sectionsFor(document, role).length > 0;
  return wholeText(blocksFor(document, role)) !== "";
}

function missingFiles({ folder }: WrittenSpec): SpecFinding[] {
  return (["prd", "trd"] as const)
    .filter((kind) => folder.files[kind] === undefined)
    .map((kind) => ({
      path: `${folder.path}/${FILE_NAMES[kind]}`,
      line: 1,
      rule: "missing-section",
      blocks: "ready",
      message: "This file is missing.",
      fix: `amk spec scaffold ${folder.slug}`,
    }));
}

function missing(document: Document, role: Role, slug: string): SpecFinding {
  const [section] = sectionsFor(document, role);
  const name = headingOf(role);
  const write = role === "criteria" ? 'List them, as in "- [ ] AC1: …".' : "Fill it in.";
  const add = `Add "## ${name}". If it is there under another name, put <!-- amk:${role} --> after that heading.`;
  const why = ESSENTIAL_ROLES.includes(role) ? "" : " A change of this size needs it.";
  return {
    path: document.path,
    line: section?.line ?? 1,
    rule: "missing-section",
    blocks: "ready",
    message: (section ? `"${name}" is empty.` : `There is no "${name}" section.`) + why,
    fix: role === "blast-radius" ? `amk spec radius ${slug}` : section ? write : add,
  };
}

function excused(document: Document, roles: readonly Role[], slug: string): SpecFinding {
  const names = roles.map((role) => `"${headingOf(role)}"`).join(", ");
  const radius = roles.includes("blast-radius") ? ` "amk spec radius ${slug}" writes the blast radius.` : "";
  return {
    path: document.path,
    line: roles.flatMap((role) => sectionsFor(document, role))[0]?.line ?? 1,
    rule: "missing-section",
    message: `Left out: ${names}.`,
    fix: `That is fine while the change stays small.${radius}`,
  };
}
