import type { Registrations } from "../descriptor.js";
import { namesBefore } from "../registrations.js";

const CALL = /\.provide\(\s*["'`](\w+)["'`]\s*,\s*/g;
/** Other words match too, which is harmless, because nothing uses them with a `$`. */
const ENTRY = /\b(?=(\w+)\s*[:,(}])(?:\w+\s*:\s*)?/g;

export const registrations: Registrations = {
  signs: ["defineNuxtPlugin"],
  find(text) {
    const start = text.search(/\bprovide\s*:\s*\{/);
    const entries = start < 0 ? [] : namesBefore(ENTRY, text).filter(({ offset }) => offset > start);
    return [...namesBefore(CALL, text), ...entries].map(({ name, offset }) => ({ name: `$${name}`, offset }));
  },
};
