import { useState } from "preact/hooks";

/**
 * Names come from the repository and the reader pastes the line into a shell, so they must stay one word each.
 * fish reads a backslash even within quotes, and a terminal obeys a control character before any shell sees it.
 */
function shellWord(word: string): string {
  if (/^[\w./:@-][\w./:@#-]*$/.test(word)) return word;
  return `'${word.replace(/['\\]/g, "'\\$&'").replace(/\p{Cc}/gu, "\uFFFD")}'`;
}

const COPIED_MS = 1_500;

/** An amk command, with a button that copies it. */
export function Command({ words }: { words: readonly string[] }) {
  const line = ["amk", ...words.map(shellWord)].join(" ");
  const [label, setLabel] = useState("Copy");

  async function copy() {
    try {
      await navigator.clipboard.writeText(line);
      setLabel("Copied");
    } catch {
      setLabel("Select it");
    }
    setTimeout(() => setLabel("Copy"), COPIED_MS);
  }

  return (
    <span class="command">
      <code>{line}</code>
      <button type="button" aria-label={`${label}: ${line}`} onClick={() => void copy()}>
        {label}
      </button>
    </span>
  );
}
