import { NODE_DOTS } from "./commands.js";
import type { Reader } from "./reader.js";

const FILE_PASSED = /^(?:✔|ok \d+ -) \S+\.[cm]?[jt]sx?(?: \([\d.]+ms\))?$/;
const FILTER = /--test-(?:name-pattern|skip-pattern|only)\b|^1\.\.0$/;

/** Reads `node --test`, and the other runners that end their TAP output with the same counts. */
export function nodeReader(): Reader {
  let isFiltered = false;
  let files = 0;
  let anyPassed: boolean | undefined;
  return {
    runner: "node --test",
    read(line) {
      isFiltered ||= FILTER.test(line);
      if (FILE_PASSED.test(line)) {
        files++;
        return true;
      }
      const passed = /^[#ℹ] pass +(\d+)$/.exec(line)?.[1];
      if (passed === undefined) return false;
      // Newer versions count a file in which the filter left no test as one passed test.
      // Without a filter, such a file may be a plain script of assertions, which does count.
      anyPassed ||= Number(passed) > (isFiltered ? files : 0);
      files = 0;
      return true;
    },
    anyPassed: () => anyPassed,
  };
}

/** Any program may print dots, so they count only once this reporter was started. */
export function nodeDotReader(isStarted: (runner: string) => boolean): Reader {
  let anyPassed: true | undefined;
  return {
    runner: NODE_DOTS,
    read(line) {
      if (!/^\.+$/.test(line) || !isStarted(NODE_DOTS)) return false;
      return (anyPassed = true);
    },
    anyPassed: () => anyPassed,
  };
}
