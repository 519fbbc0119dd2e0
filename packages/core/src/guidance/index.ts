export { renderSkillDocument } from "./skill-document.js";
export { readTeamSkills } from "./team-skills.js";
export type { TeamSkill, TeamSkillProblem, TeamSkills } from "./team-skills.js";
