export { comparedTerms, overlap, supersedes } from "./compare.js";
