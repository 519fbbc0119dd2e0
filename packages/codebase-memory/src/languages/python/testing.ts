// What pytest and `unittest.mock` do to the code that a test runs.
import type { Fixtures, Mock } from "../descriptor.js";

/** The name must be written out, and the mock must not pass its calls on. */
const PATCH = /\b(?:patch|monkeypatch\.setattr)\(\s*["']([\w.]+)\.(\w+)["'](?![^)]{0,300}\bwraps\b)/g;

export function mocksIn(text: string): Mock[] {
  return [...text.matchAll(PATCH)].map(({ 0: call, 1: module = "", 2: name, index }) => ({
    offset: index + call.length - 1,
    module: module.replaceAll(".", "/"),
    name,
  }));
}

export const fixtures: Fixtures = {
  sharedFile: /(^|\/)conftest\.py$/,
  declaredBy(header, name) {
    const found = /@(?:\w+\.)?fixture\b(\([^]*\))?/.exec(header);
    if (!found) return undefined;
    const options = found[1] ?? "";
    const given = /\bname\s*=\s*["'](\w+)/.exec(options)?.[1];
    return { name: given ?? name, isAutomatic: /\bautouse\s*=\s*True/.test(options) };
  },
};
