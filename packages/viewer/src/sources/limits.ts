/** The most that one page holds. Wherever a list is cut, the page gives its true total. */
export const LIMITS = {
  symbols: 30_000,
  routes: 3_000,
  skipped: 500,
  builds: 200,
  changed: 3_000,
  gaps: 500,
  /** Characters of a test command. A longer one gives way to one that names folders. */
  command: 3_000,
  notes: 2_000,
  findings: 10_000,
  specs: 200,
  entries: 2_000,
  rules: 500,
  /** Characters of one note or entry. */
  text: 4_000,
  days: 90,
};
