export type { Brief, BriefSection } from "./render.js";
export { briefSkill } from "./skill.js";
