import { readDate } from "../note/dates.js";
import { PROVENANCES } from "../note/model.js";
import { looseDraft, statementsIn } from "./loose-text.js";
import type { Source } from "./source.js";

const TAG = /^\[(verified|stated|assumption)(?:[ :,]+([^\]]*))?\]:?\s*/i;
/** The place that ends a line, as in "— src/app.ts:88". */
const PLACE = /\s(?:—|–|--?)\s+`?([\w@][\w@./()[\]-]*\.\w+)(:\d+(?:-\d+)?)?`?\.?$/;

/** The NOTES.md of the Python agent-memory-kit: one fact a line, tagged with how it is known. */
export const pythonKit: Source = {
  scope: "team",
  isAboutProject: true,
  recognises: ({ name, path, text }) =>
    path === ".agent/memory/NOTES.md" ||
    (name === "NOTES.md" && /^[-*]? ?\[(verified|stated|assumption)\b/im.test(text)),
  read: (file) =>
    // A line that starts with a tag is a fact of its own, even without a bullet.
    statementsIn(file.text.replace(/^(?=\[(?:verified|stated|assumption)\b)/gim, "- ")).map(
      ({ text, line }) => {
        const [tag = "", known = "", date = ""] = TAG.exec(text) ?? [];
        const fact = text.slice(tag.length);
        const [place, path, lines = ""] = PLACE.exec(fact) ?? [];
        const draft = looseDraft(place ? fact.slice(0, -place.length) : fact, { identity: fact });
        return {
          line,
          draft: {
            ...draft,
            provenance: PROVENANCES.find((each) => each === known.toLowerCase()),
            created: readDate(date),
            evidence: path ? [path + lines] : [],
            // An anchor would have to be confirmed before the gate passed again.
            appliesTo: path ? [path] : [],
          },
        };
      },
    ),
};
