// What the reader did at one entry of the browser's history, so that Back and reloading find it as it was left.
import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";

interface Visit {
  id: string;
  texts: Record<string, string>;
  /** Scroll positions, the lengths of lists, and 1 or 0 for what is open or closed. */
  numbers: Record<string, number>;
}

/** Browsers limit how often a page may write to its history. */
const SAVE_AFTER_MS = 250;
const SCROLLERS = ["html", "main", "main aside", "main .canvas"];

const visits = new Map<string, Visit>();
let current = arrive();
let timer: ReturnType<typeof setTimeout> | undefined;

history.scrollRestoration = "manual";
addEventListener("scroll", saveSoon, { capture: true, passive: true });

function arrive(): Visit {
  // Only this script writes the state of the page's entries.
  const stored: Visit | null = history.state;
  const visit = visits.get(stored?.id ?? "") ??
    stored ?? { id: String(Math.random()), texts: {}, numbers: {} };
  visits.set(visit.id, visit);
  if (!stored) write(visit);
  return visit;
}

function write(visit: Visit): void {
  try {
    history.replaceState(visit, "");
  } catch {
    // Where a browser refuses, the page still works, and only forgets.
  }
}

function noteScrolling(): void {
  for (const selector of SCROLLERS)
    current.numbers[selector] = document.querySelector(selector)?.scrollTop ?? 0;
}

function saveSoon(): void {
  clearTimeout(timer);
  timer = setTimeout(() => {
    noteScrolling();
    write(current);
  }, SAVE_AFTER_MS);
}

/** Call it when the address has changed, while the view that is being left is still drawn. */
export function changeVisit(): void {
  if (history.state?.id === current.id) return;
  clearTimeout(timer);
  noteScrolling();
  current = arrive();
}

/** False if the reader has not been here before. */
export function restoreScrolling(): boolean {
  if (current.numbers.html === undefined) return false;
  for (const selector of SCROLLERS)
    document.querySelector(selector)?.scrollTo(0, current.numbers[selector] ?? 0);
  return true;
}

/** Names the part of a view that a component is in, so that two lists in one view keep their states apart. */
export const Scope = createContext("");

export const useScope = (name: string): string => `${useContext(Scope)}/${name}`;

function useKept<Value>(values: Record<string, Value>, name: string, initial: Value) {
  const key = useScope(name);
  const [, redraw] = useState(0);
  function keep(value: Value) {
    values[key] = value;
    saveSoon();
    redraw((count) => count + 1);
  }
  return [values[key] ?? initial, keep] as const;
}

export const useKeptText = (name: string, initial = "") => useKept(current.texts, name, initial);
export const useKeptNumber = (name: string, initial: number) => useKept(current.numbers, name, initial);
