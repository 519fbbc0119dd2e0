import { useKeptText } from "../model/visit.js";
import { CommandLine, shellWord } from "./command.js";

/** A part of a command that only the reader knows. */
export interface Blank {
  label: string;
  example?: string;
  initial?: string;
  /** Whether it is itself a command line, and so is not quoted. */
  isShell?: boolean;
}

/** A command with blanks. It appears once they are all filled in, so that whatever can be copied can be run. */
export function CommandForm({ name, words }: { name: string; words: readonly (string | Blank)[] }) {
  const [kept, keep] = useKeptText(name, "{}");
  const typed: Record<string, string> = JSON.parse(kept);
  const valueOf = (blank: Blank) => typed[words.indexOf(blank)] ?? blank.initial ?? "";
  const blanks = words.filter((word) => typeof word !== "string");

  function spell(word: string | Blank): string {
    if (typeof word === "string") return shellWord(word);
    const value = valueOf(word).trim();
    return word.isShell ? value.replace(/\p{Cc}/gu, "\uFFFD") : shellWord(value);
  }
  return (
    <span class="command-form">
      {blanks.map((blank) => (
        <label key={words.indexOf(blank)}>
          {blank.label}
          <input
            type="text"
            value={valueOf(blank)}
            placeholder={blank.example}
            spellcheck={false}
            onInput={(event) =>
              keep(JSON.stringify({ ...typed, [words.indexOf(blank)]: event.currentTarget.value }))
            }
          />
        </label>
      ))}
      {blanks.every((blank) => valueOf(blank).trim() !== "") ? (
        <CommandLine line={["amk", ...words.map(spell)].join(" ")} />
      ) : (
        <span class="quiet">
          The command appears when {blanks.length > 1 ? "these are" : "this is"} filled in.
        </span>
      )}
    </span>
  );
}
