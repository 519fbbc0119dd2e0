export { jobsIn } from "./alternatives.js";
export { chooses, comparedTerms, overlap, statesFact, supersedes, updates } from "./compare.js";
