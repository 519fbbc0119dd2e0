import type { Reader } from "./reader.js";

export function unittestReader(): Reader {
  let total: number | undefined;
  let sawPass = false;
  let anyPassed: boolean | undefined;
  return {
    runner: "unittest",
    read(line) {
      // A skipped class counts as skipped but not as run, so the two counts alone can hide a pass.
      sawPass ||= /^[sx]*\.[.sx]*$| \.\.\. ok$/.test(line);
      const ran = /^Ran (\d+) tests? in [\d.]+s$/.exec(line)?.[1];
      if (ran !== undefined) total = Number(ran);
      const ending =
        total === undefined ? null : /^(?:OK|NO TESTS RAN)(?: \((?:skipped=(\d+))?.*\))?$/.exec(line);
      if (total === undefined || !ending) return ran !== undefined;

      anyPassed ||= total > (sawPass ? 0 : Number(ending[1] ?? 0));
      total = undefined;
      sawPass = false;
      return true;
    },
    anyPassed: () => anyPassed,
  };
}
