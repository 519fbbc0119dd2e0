// The recaps, quiz results and familiarity that the Python agent-memory-kit logged, each as JSON Lines.
import type { KitImport, KitImportRequest } from "@amk/core";
import { digest } from "@amk/core/anchors";
import { clip, counted, oneLine } from "@amk/core/output";
import { PYTHON_KIT_DATA } from "@amk/core/project";
import { redact } from "@amk/core/redact";
import { readProjectText } from "@amk/core/text";
import * as v from "valibot";
import { LEVELS, RESULTS } from "../choices.js";
import { Learning, newId } from "./learning.js";
import type { SHELVES } from "./location.js";

const words = (maxLength: number) =>
  v.pipe(
    v.string(),
    v.transform((text) => clip(redact(text.toWellFormed().trim()), maxLength)),
    v.nonEmpty(),
  );
const line = v.pipe(words(200), v.transform(oneLine));
const ts = v.pipe(
  v.string(),
  v.isoTimestamp(),
  v.check((time) => Number.isFinite(Date.parse(time))),
  v.transform((time) => new Date(time).toISOString()),
);

interface Log {
  shelf: keyof typeof SHELVES;
  nouns: [one: string, several?: string];
  /** Turns a line of the log into amk's record. */
  schema: v.GenericSchema<unknown, { at: string }>;
}

const LOGS: readonly Log[] = [
  {
    shelf: "recaps",
    nouns: ["recap"],
    schema: v.pipe(
      v.object({ ts, task: line, summary: words(20_000), files: v.optional(v.array(line), []) }),
      v.transform(({ ts: at, task, summary, files }) => ({
        at,
        title: task,
        // The log has no diff, so its files are only named.
        summary: files.length > 0 ? `${summary}\n\nFiles: ${files.join(", ")}` : summary,
        assumptions: [],
        verified: [],
        base: { name: null, commit: null },
        files: { items: [], total: 0 },
        leads: { items: [], total: 0 },
        unchecked: [],
      })),
    ),
  },
  {
    shelf: "quizzes",
    nouns: ["quiz result"],
    schema: v.pipe(
      v.object({ ts, topic: line, result: v.picklist(RESULTS) }),
      v.transform(({ ts: at, topic, result }) => ({ at, topic, result, stamps: {} })),
    ),
  },
  {
    shelf: "familiarity",
    nouns: ["level of familiarity"],
    schema: v.pipe(
      v.object({ ts, level: v.picklist(LEVELS) }),
      v.transform(({ ts: at, level }) => ({ at, level })),
    ),
  },
];

export function importPythonKit({ root, files, dryRun }: KitImportRequest): KitImport[] {
  return LOGS.filter(({ shelf }) => files.includes(PYTHON_KIT_DATA[shelf])).map(
    ({ shelf, nouns, schema }) => {
      const file = PYTHON_KIT_DATA[shelf];
      const lines = readProjectText(root, file, { maxBytes: 16_000_000 })
        .split("\n")
        .filter((each) => each.trim() !== "");
      const records = lines.flatMap((text, position) => {
        const { success, output } = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text);
        return success ? storedForm(shelf, output, position) : [];
      });

      const learning = dryRun ? undefined : new Learning(root, () => {});
      const stored = new Set(learning?.read(shelf, v.unknown()).map(({ id }) => id));
      // Of the levels, only the last counts, and not over one that was set in amk.
      const fresh = (shelf === "familiarity" ? records.slice(-1) : records).filter(
        ({ id }) => !stored.has(id),
      );
      for (const { id, record } of fresh) learning?.write(shelf, id, record);

      const broken = lines.length - records.length;
      return {
        file,
        added: fresh.length > 0 ? counted(fresh.length, ...nouns) : undefined,
        skipped: broken > 0 ? [`${counted(broken, "line")} could not be read.`] : [],
      };
    },
  );
}

/** An id comes from the record itself, so that importing it again adds nothing. */
function storedForm(shelf: Log["shelf"], { at, ...fields }: { at: string }, position: number) {
  if (shelf === "familiarity") return { id: "level", record: fields };
  const id = newId(Date.parse(at), digest(JSON.stringify(fields), 6));
  return { id, record: { at, ...fields, ...(shelf === "quizzes" && { attempt: position + 1 }) } };
}
