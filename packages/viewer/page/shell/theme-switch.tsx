import { useState } from "preact/hooks";

const KEY = "amk-view-theme";

/** A browser may refuse storage to a file, and the choice then lasts until the page is closed. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** Call it before the first drawing, so that the other theme does not flash. */
export function applyChosenTheme(): void {
  const chosen = withStorage((storage) => storage.getItem(KEY));
  if (chosen === "light" || chosen === "dark") document.documentElement.style.colorScheme = chosen;
}

/** The page follows the system until this is pressed. */
export function ThemeSwitch() {
  const { style } = document.documentElement;
  const [isDark, setDark] = useState(() =>
    style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches,
  );

  function toggle() {
    style.colorScheme = isDark ? "light" : "dark";
    withStorage((storage) => storage.setItem(KEY, style.colorScheme));
    setDark(!isDark);
  }

  const label = `Use the ${isDark ? "light" : "dark"} theme`;
  return (
    <button type="button" class="theme" aria-label={label} title={label} onClick={toggle}>
      <svg viewBox="0 0 16 16" aria-hidden>
        <circle cx="8" cy="8" r="6.5" fill="none" stroke="currentColor" stroke-width="1.5" />
        <path d="M8 1.5a6.5 6.5 0 0 1 0 13z" fill="currentColor" />
      </svg>
    </button>
  );
}
