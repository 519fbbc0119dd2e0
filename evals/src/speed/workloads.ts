import { AmkError } from "@amk/core";

export interface Workload {
  corpus: string;
  /** A much-called function that both tools know, and the file that defines it. */
  symbol: string;
  file: string;
  /** A string that several files have, and that is no symbol. */
  text: string;
  /** The most that a cold `uses` may take, as a multiple of the baseline's cold `callers`. */
  maxUsesRatio?: number;
  /** The source of a new function that calls the symbol. */
  caller: (name: string) => string;
  indexRuns: number;
  /** The most that a cold index may take, as a share of codegraph's time. */
  maxIndexRatio: number;
  maxMegabytes: number;
  /** The most that amk's index may weigh, as a share of codegraph's. */
  maxSizeRatio?: number;
  /** The most that an edit and then `callers` may take in a warm engine, in starts of a bare Node. */
  maxWarmEdit?: number;
}

export const WORKLOADS: readonly Workload[] = [
  {
    corpus: "django",
    symbol: "force_str",
    file: "django/utils/encoding.py",
    text: "DJANGO_SETTINGS_MODULE",
    maxUsesRatio: 1.25,
    caller: (name) => `\n\ndef ${name}(value):\n    return force_str(value)\n`,
    indexRuns: 3,
    maxIndexRatio: 0.5,
    maxMegabytes: 300,
    maxSizeRatio: 0.35,
    maxWarmEdit: 2.5,
  },
  {
    corpus: "effect",
    symbol: "hasProperty",
    file: "src/Predicate.ts",
    text: "effect/Schema",
    caller: (name) => `\nexport function ${name}(value: unknown) {\n  return hasProperty(value, "id")\n}\n`,
    indexRuns: 3,
    maxIndexRatio: 0.3,
    maxMegabytes: 400,
  },
  {
    corpus: "gostd",
    symbol: "Sprintf",
    file: "src/fmt/print.go",
    text: "GOFLAGS",
    caller: (name) => `\nfunc ${name}(value any) string {\n\treturn Sprintf("%v", value)\n}\n`,
    indexRuns: 1,
    maxIndexRatio: 0.3,
    maxMegabytes: 600,
    maxSizeRatio: 0.35,
  },
];

export function workloadNamed(name: string): Workload {
  const workload = WORKLOADS.find(({ corpus }) => corpus === name);
  if (workload) return workload;
  throw new AmkError("unknown_corpus", `Speed is not measured on "${name}".`, {
    hint: `Choose from ${WORKLOADS.map(({ corpus }) => corpus).join(", ")}.`,
    kind: "usage",
  });
}
