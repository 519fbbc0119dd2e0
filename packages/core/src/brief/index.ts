export { briefSkill } from "./skill.js";
