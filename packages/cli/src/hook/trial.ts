/**
 * Set by `amk doctor` to a scratch folder. The hook then stores there instead of in the project, and says on
 * stderr how it went: its faults, or else `TRIAL_PASSED`.
 */
export const TRIAL_VARIABLE = "AMK_HOOK_TRIAL";

export const TRIAL_PASSED = "amk: the hook ran";
