import { join } from "node:path";
import { isAmkError } from "@amk/core";
import { readText } from "@amk/core/text";
import type { Update } from "../../indexer/update-context.js";
import type { Language } from "../../languages/catalog.js";
import type { Project } from "../../languages/description.js";
import { identify } from "../../languages/identify.js";
import { filesWithSigns, writeSigns } from "../../store/routes.js";
import { DIALECTS, type Dialect } from "./dialects.js";
import { FRAMEWORKS } from "./frameworks/catalog.js";

export interface SignedFile {
  id: number;
  path: string;
  unit: string;
  language: Language;
  dialect: Dialect;
  /** The frameworks that it shows a sign of, and `ANY_FRAMEWORK` if it may add routes to some router. */
  signs: string[];
}

const ANY_FRAMEWORK = "*";

/** Every file that routes may depend on, which no test is. A file is searched for signs once for each edit. */
export function signedFiles(update: Update, project: Project): SignedFile[] {
  const { database } = update;
  const rows = filesWithSigns(database);
  const dialects: Dialect[] = Object.values(DIALECTS);

  return rows.flatMap((row) => {
    // No framework is in C, and to identify a header means to read it.
    const language = row.family === "c" ? undefined : identify(update.root, row.path);
    const dialect = language && dialects.find(({ grammars }) => grammars.includes(language.grammar));
    if (!dialect) return [];
    const frameworks = FRAMEWORKS.filter((framework) => framework.dialect === dialect);

    let { signs } = row;
    if (signs === null) {
      const text = textOf(update, row.path);
      const found = [...frameworks, { name: ANY_FRAMEWORK, sign: dialect.sign }].filter(({ sign }) =>
        sign?.test(text),
      );
      signs = found.map(({ name }) => name).join(" ");
      writeSigns(database, row.id, signs);
    }
    const owners = frameworks
      .filter((framework) => framework.owns?.(row.path, project))
      .map(({ name }) => name);
    return [{ ...row, language, dialect, signs: [...signs.split(" ").filter(Boolean), ...owners] }];
  });
}

function textOf({ root, settings }: Update, path: string): string {
  try {
    return readText(join(root, path), { maxBytes: settings.maxFileBytes });
  } catch (error) {
    // It has changed since it was parsed, which the next query will notice.
    if (isAmkError(error)) return "";
    throw error;
  }
}
