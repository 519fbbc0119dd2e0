import { overlap, supersedes } from "@amk/core/statements";
import type { Context } from "../context.js";
import type { Note } from "../note/model.js";
import type { Notebook } from "../store/notebook.js";

/** A live note that a new one says nearly the same as, or seems to contradict. */
export interface Twin {
  id: string;
  title: string;
  differs: boolean;
}

/** With this share of their words in common, two titles or two whole notes say nearly the same. */
const NEAR_TWIN = 0.6;

/** `notebook` is from before `note` was added. */
export function twinOf(
  { today }: Context,
  notebook: Notebook,
  note: Note,
  replaced: readonly Note[],
): Twin | undefined {
  const whole = ({ title, body }: Note) => `${title}\n${body}`;
  const [twin] = notebook.files
    .map((file) => file.note)
    .filter((other) => !replaced.includes(other) && notebook.lifeOf(other, today, false) === "live")
    .map((other) => ({
      other,
      differs: supersedes(note.title, other.title),
      likeness: Math.max(overlap(note.title, other.title), overlap(whole(note), whole(other))),
    }))
    .filter(({ differs, likeness }) => differs || likeness >= NEAR_TWIN)
    .sort((a, b) => Number(b.differs) - Number(a.differs) || b.likeness - a.likeness);
  return twin && { id: twin.other.id, title: twin.other.title, differs: twin.differs };
}
