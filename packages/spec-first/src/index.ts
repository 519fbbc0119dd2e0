export type { CheckReport, ListOptions } from "./check/browse.js";
export { openSpecFirst } from "./engine.js";
export type { SpecFirst, SpecFirstOptions } from "./engine.js";
export type { Verification, VerifyRequest } from "./write/verify.js";
export type { LostSpec } from "./keep/lost.js";
export type { Restored, RestoreOptions } from "./keep/restore.js";
export type { Criterion, CriterionState, Evidence, Rule, Spec, SpecFinding, Stage } from "./model.js";
export type { BlastRadius } from "./write/radius.js";
export type { Scaffolded, ScaffoldOptions } from "./write/scaffold.js";
