// A hook loads this, so it imports next to nothing.

/** The kind of private data that holds the developer's own records. */
export const LEARNING = "learning";

/** Each is a folder of records. */
export const SHELVES = { recaps: "recaps", quizzes: "quizzes", familiarity: "familiarity" } as const;
