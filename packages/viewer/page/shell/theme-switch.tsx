import { useState } from "preact/hooks";

/** The page follows the system until this is pressed. */
export function ThemeSwitch() {
  const [isDark, setDark] = useState(() => matchMedia("(prefers-color-scheme: dark)").matches);

  function toggle() {
    document.documentElement.style.colorScheme = isDark ? "light" : "dark";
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
