// A hook loads this, so it imports next to nothing.
import type { PrivateData } from "@amk/core";
import { mainRoot, PRIVATE_FOLDERS } from "@amk/core/project";

export const FOLDER = PRIVATE_FOLDERS.learning;

/** Each is a folder of records. */
export const SHELVES = { recaps: "recaps", quizzes: "quizzes", familiarity: "familiarity" } as const;

/** What a developer knows stays out of a backup unless they ask for it. */
export function privateData(root: string): PrivateData[] {
  const shelf = (name: keyof typeof SHELVES, description: string, optional: boolean): PrivateData => ({
    name,
    description,
    scope: "project",
    root: mainRoot(root),
    folder: `${FOLDER}/${SHELVES[name]}`,
    kind: "files",
    optional,
  });
  return [
    shelf("recaps", "recorded recaps", false),
    shelf("quizzes", "quiz results", true),
    shelf("familiarity", "your familiarity with the repository", true),
  ];
}
