export { renderSkillDocument } from "./skill-document.js";
export { splitFrontMatter } from "./front-matter.js";
export { readTeamSkills } from "./team-skills.js";
export type { TeamSkill } from "./team-skills.js";
export { isInstructionFile, withoutOtherProjects } from "./instruction-files.js";
