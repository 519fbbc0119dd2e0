import { wordsOf } from "../../languages/javascript/component-names.js";
import { namesBefore } from "../registrations.js";
import type { Registrations } from "../descriptor.js";

const LOADER = String.raw`(?:(?:defineAsyncComponent\(\s*)?(?:async\s*)?\(\)\s*=>\s*)?`;
const GLOBAL = new RegExp(String.raw`\.component\(\s*["']([\w-]+)["']\s*,\s*${LOADER}`, "g");
const LOCAL = new RegExp(
  String.raw`\b([\w-]+)["']?\s*:\s*(?<=\bcomponents\s*:\s*\{[^{}]{0,4000})${LOADER}`,
  "g",
);
const PROPERTY = /\b(?:globalProperties|Vue\.prototype)\.([\w$]+)\s*=\s*/g;

export const registrations: Registrations = {
  signs: ["component", "components", "globalProperties", "Vue"],
  find: (text) => [
    ...[GLOBAL, LOCAL].flatMap((pattern) => namesBefore(pattern, text, (name) => wordsOf(name).join(""))),
    ...namesBefore(PROPERTY, text),
  ],
};
