import { useState } from "preact/hooks";
import type { Spot } from "../model/atlas.js";

/**
 * Names come from the repository and the reader pastes the line into a shell, so they must stay one word each.
 * fish reads a backslash even within quotes, and a terminal obeys a control character before any shell sees it.
 */
export function shellWord(word: string): string {
  if (/^[\w./:@-][\w./:@#-]*$/.test(word)) return word;
  return `'${word.replace(/['\\]/g, "'\\$&'").replace(/\p{Cc}/gu, "\uFFFD")}'`;
}

/** A file or a symbol as a command's argument. A path that starts with a dash would be taken for an option. */
export function targetOf({ path, symbol }: Spot): string {
  return path.replace(/^-/, "./-") + (symbol ? `#${symbol}` : "");
}

const COPIED_MS = 1_500;

export function Command({ words }: { words: readonly string[] }) {
  return <CommandLine line={["amk", ...words.map(shellWord)].join(" ")} />;
}

/** A command that runs as it stands, with a button that copies it. */
export function CommandLine({ line }: { line: string }) {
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
