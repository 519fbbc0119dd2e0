import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Project } from "../model/project.js";
import { searcherOf, type Result } from "../model/search.js";

const RESULTS = 30;
const KEY_STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

export function SearchBox({ project }: { project: Project }) {
  const input = useRef<HTMLInputElement>(null);
  const [query, setQuery] = useState("");
  const [active, setActive] = useState(0);

  // Made at the first keystroke, which keeps it out of the time that the page takes to open.
  const searcher = useRef<ReturnType<typeof searcherOf> | undefined>(undefined);
  const isOpen = query.trim() !== "";
  const results = useMemo(
    () => (isOpen ? (searcher.current ??= searcherOf(project))(query, RESULTS) : []),
    [project, query, isOpen],
  );

  useLayoutEffect(() => {
    function onShortcut(event: KeyboardEvent) {
      const isSlash = event.key === "/" && !(event.target instanceof HTMLInputElement);
      if (!isSlash && !(event.key === "k" && (event.metaKey || event.ctrlKey))) return;
      event.preventDefault();
      input.current?.focus();
    }
    addEventListener("keydown", onShortcut);
    return () => removeEventListener("keydown", onShortcut);
  }, []);

  useLayoutEffect(() => {
    document.getElementById(`result-${active}`)?.scrollIntoView({ block: "nearest" });
  }, [active]);

  function type(text: string) {
    setQuery(text);
    setActive(0);
  }

  function leave() {
    type("");
    input.current?.blur();
  }

  function choose(result: Result | undefined) {
    if (!result) return;
    // Choosing the place where the reader already is changes no address, and must still hand the keyboard back.
    leave();
    location.hash = result.href;
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = KEY_STEPS[event.key];
    if (step && results.length > 0) {
      event.preventDefault();
      setActive((active + step + results.length) % results.length);
    } else if (event.key === "Enter" && !event.isComposing) choose(results[active]);
    else if (event.key === "Escape") leave();
  }

  const scope = [project.atlas && "symbols, paths", project.notes && "notes"].filter(Boolean).join(" and ");
  return (
    <div class="search" role="search">
      <input
        ref={input}
        type="search"
        role="combobox"
        list={undefined}
        placeholder={`Search ${scope}`}
        aria-label={`Search ${scope}`}
        aria-expanded={isOpen}
        aria-controls="results"
        aria-activedescendant={results.length > 0 ? `result-${active}` : undefined}
        autocomplete="off"
        spellcheck={false}
        value={query}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <kbd aria-hidden>/</kbd>
      {isOpen && (
        // A press on the list would otherwise take the focus from the input, and so hide the list.
        <div class="results" tabindex={-1} onMouseDown={(event) => event.preventDefault()}>
          <ul id="results" role="listbox" aria-label="Results">
            {results.map((result, position) => (
              <li
                key={position}
                id={`result-${position}`}
                role="option"
                aria-selected={position === active}
                onClick={() => choose(result)}
              >
                <span class="kind">{result.kind}</span>
                <span class={result.kind === "note" ? "name" : "name code"}>{result.name}</span>
                <span class="detail">{result.detail}</span>
              </li>
            ))}
          </ul>
          {results.length === 0 && <p role="status">No name matches. Try a part of one.</p>}
        </div>
      )}
    </div>
  );
}
