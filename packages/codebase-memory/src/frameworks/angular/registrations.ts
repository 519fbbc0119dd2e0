import type { Registrations } from "../descriptor.js";
import { namesBefore } from "../registrations.js";

const PROVIDER =
  /\bprovide\s*:\s*(?:\w+\.)*(\w+)\s*,\s*use(?:Class|Existing|Value|Factory)\s*:\s*(?:\(\)\s*=>\s*)?(?:new\s+)?/g;

/** Nest's providers are written the same way. */
export const registrations: Registrations = {
  signs: ["provide"],
  find: (text) => namesBefore(PROVIDER, text).map((each) => ({ ...each, isSubstitute: true })),
};
