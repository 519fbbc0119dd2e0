import type { Kit, Prompt, SkillDocument } from "@amk/core";
import { isSecretFile } from "@amk/core/files";
import { readTeamSkills, renderSkillDocument, type TeamSkill } from "@amk/core/guidance";
import { readProjectText } from "@amk/core/text";

const MAX_FILE_BYTES = 200_000;

/** A SKILL.md, and the files that lie beside it. */
export interface ServedSkill extends SkillDocument {
  /** Relative to the skill's folder, SKILL.md included. */
  files: readonly string[];
  read(file: string): string;
}

export interface Documents {
  /** amk's skills, then the team's, which are read afresh each time. */
  skills(): ServedSkill[];
  /** The requests that amk's skills offer a user. */
  prompts: readonly Prompt[];
}

export async function openDocuments(
  kit: Kit,
  root: () => string | undefined,
  warn: (message: string) => void,
): Promise<Documents> {
  const own: ServedSkill[] = [];
  const prompts: Prompt[] = [];
  for (const skill of await kit.skills()) {
    if (skill.guidance) own.push(ownSkill((await skill.guidance()).document));
    if (skill.prompts) prompts.push(...(await skill.prompts()));
  }
  const taken = [...own, ...prompts].map(({ name }) => name);
  const reported = new Set<string>();

  function team(): ServedSkill[] {
    const project = root();
    if (project === undefined) return [];
    const { skills, problems } = readTeamSkills(project, { taken });
    for (const { path, problem, fix } of problems) {
      const message = `${path} is not served. ${problem} ${fix}`;
      if (!reported.has(message)) warn(message);
      reported.add(message);
    }
    return skills.map((skill) => teamSkill(project, skill));
  }

  return { skills: () => [...own, ...team()], prompts };
}

function ownSkill(document: SkillDocument): ServedSkill {
  return { ...document, files: ["SKILL.md"], read: () => renderSkillDocument(document) };
}

function teamSkill(root: string, { folder, files, ...document }: TeamSkill): ServedSkill {
  return {
    ...document,
    files: files.filter((file) => !isSecretFile(file)),
    read: (file) => readProjectText(root, `${folder}/${file}`, { maxBytes: MAX_FILE_BYTES }),
  };
}
