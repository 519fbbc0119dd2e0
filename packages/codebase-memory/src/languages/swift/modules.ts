import { words } from "../words.js";

/**
 * A package's target is a folder in `Sources` or `Tests`. Only an Xcode project says which target any other file is in,
 * so those are searched together, the nearest first.
 */
export function moduleOf(path: string): string {
  return /^(?:.*\/)?Sources\/[^/]+(?=\/)|^(?:.*?\/)?\w*Tests(?:\/\w+Tests)?(?=\/)/.exec(path)?.[0] ?? "";
}

export function isTestModule(path: string): boolean {
  return moduleOf(path).endsWith("Tests");
}

export const extensionName = (type: string) => `extension ${type}`;

/** The system's types whose names projects often use for their own. A project's needs an import, and arguments that fit. */
export const SYSTEM_TYPES = words(`
  Alert Animation App Binding Bundle Button Calendar Color Context Data Date Environment Error Font Form Gauge Grid Group
  Host Image Label Link List Locale Logger Material Measurement Menu Notification Operation Path Picker Process Progress
  Query Result Scene Section Settings State Stream Tab Table Tag Task Test Text Thread Timeline Timer Toggle Transaction
  Unit View Visibility Widget Window`);
