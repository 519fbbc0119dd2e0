import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { AmkError, isAmkError, messageOf } from "../errors.js";
import { assertNoLinks } from "../paths.js";
import { pythonKitCode } from "../project/python-kit.js";
import type { SkillDocument } from "../skill/guidance.js";
import { readProjectText } from "../text/read-text.js";
import { parseSkillDocument } from "./skill-document.js";

const FOLDER = ".agent/skills";
const MAX_DOCUMENT_BYTES = 200_000;
const MAX_FILES = 200;

export interface TeamSkill extends SkillDocument {
  /** Such as `.agent/skills/release`. */
  folder: string;
  /** Every file in it, SKILL.md included, relative to it and sorted. None is a link. */
  files: string[];
}

export interface TeamSkillProblem {
  path: string;
  problem: string;
  fix: string;
}

export interface TeamSkills {
  skills: TeamSkill[];
  /** One for each skill that was left out. */
  problems: TeamSkillProblem[];
}

/** A team's own skills, each `.agent/skills/NAME/SKILL.md`. `taken` holds the names that amk's own skills use. */
export function readTeamSkills(root: string, { taken = [] }: { taken?: readonly string[] } = {}): TeamSkills {
  const found: TeamSkills = { skills: [], problems: [] };
  const attempt = (path: string, read: () => void) => {
    try {
      read();
    } catch (error) {
      const fix = isAmkError(error) ? error.hint : "Check that it can be read.";
      found.problems.push({ path, problem: messageOf(error), fix });
    }
  };

  attempt(FOLDER, () => {
    for (const name of skillFolders(root)) {
      attempt(`${FOLDER}/${name}/SKILL.md`, () => found.skills.push(readSkill(root, name, taken)));
    }
  });
  return found;
}

function skillFolders(root: string): string[] {
  if (!existsSync(join(root, FOLDER))) return [];
  assertNoLinks(root, FOLDER);
  const pythonKit = pythonKitCode(root);
  return readdirSync(join(root, FOLDER), { withFileTypes: true })
    .filter(({ name }) => !pythonKit.includes(`${FOLDER}/${name}`))
    .filter((entry) => !entry.isFile() && !entry.name.startsWith("."))
    .map((entry) => entry.name)
    .sort();
}

function readSkill(root: string, name: string, taken: readonly string[]): TeamSkill {
  const folder = `${FOLDER}/${name}`;
  const files = filesUnder(root, folder).sort();
  if (!files.includes("SKILL.md"))
    throw invalid("It is missing.", "Add it, named in capitals, or remove the folder.");
  if (files.length > MAX_FILES) {
    throw invalid(
      `Its folder has ${files.length} files; the limit is ${MAX_FILES}.`,
      "Keep the rest elsewhere.",
    );
  }

  const document = parseSkillDocument(
    readProjectText(root, `${folder}/SKILL.md`, { maxBytes: MAX_DOCUMENT_BYTES }),
  );
  if (document.name !== name) {
    throw invalid(`It is named "${document.name}", and its folder "${name}".`, "Give both the same name.");
  }
  if (taken.includes(name))
    throw invalid(`"${name}" is the name of one of amk's own skills.`, "Rename it and its folder.");
  return { ...document, folder, files };
}

const LITTER = new Set([".git", ".DS_Store", "Thumbs.db", "__pycache__", "node_modules"]);

function filesUnder(root: string, folder: string): string[] {
  assertNoLinks(root, folder);
  return readdirSync(join(root, folder), { withFileTypes: true })
    .filter((entry) => !LITTER.has(entry.name))
    .flatMap((entry) => {
      if (entry.isFile()) return [entry.name];
      return filesUnder(root, `${folder}/${entry.name}`).map((path) => `${entry.name}/${path}`);
    });
}

function invalid(problem: string, hint: string): AmkError {
  return new AmkError("invalid_skill", problem, { hint });
}
