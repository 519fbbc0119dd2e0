import type { ForgetRequest, PrivateCopy, PrivateData } from "@amk/core";
import { erasePhrase } from "@amk/core/forget";
import { PrivateFiles } from "@amk/core/project";
import { LEARNING, SHELVES } from "./location.js";

/** What a developer knows stays out of a backup unless they ask for it. */
export function privateData(root: string): PrivateData[] {
  const shelf = (name: keyof typeof SHELVES, description: string, optional: boolean): PrivateData => ({
    name,
    description,
    scope: "private",
    folder: `${LEARNING}/${SHELVES[name]}`,
    kind: "files",
    optional,
    collect: () => PrivateFiles.collect(root, LEARNING),
    copyTo: (folder) => new PrivateFiles(root, LEARNING).copy(SHELVES[name], folder),
  });
  return [
    shelf("recaps", "recorded recaps", false),
    shelf("quizzes", "quiz results", true),
    shelf("familiarity", "your familiarity with the repository", true),
  ];
}

export function forget(request: ForgetRequest): PrivateCopy[] {
  const files = new PrivateFiles(request.root, LEARNING);
  return [
    ...erasePhrase(files.everyCopy(SHELVES.recaps), "a recap", request),
    ...erasePhrase(files.everyCopy(SHELVES.quizzes), "a quiz result", request),
  ];
}
