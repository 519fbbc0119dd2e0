import { existsSync } from "node:fs";
import { join } from "node:path";
import { isAmkError, messageOf, type Check } from "@amk/core";
import { counted } from "@amk/core/output";
import { PRIVATE_FOLDERS, assertNoLinks, checkSettingsSection } from "@amk/core/project";
import { openDatabase, type Database } from "@amk/core/sqlite";
import { openCodebaseMemory } from "../engine/codebase-memory.js";
import { settingsSchema } from "../engine/settings.js";
import { stats } from "../features/stats.js";
import { Model } from "../model/model.js";
import { checkIntegrity, readRecord } from "../store/meta.js";
import { isDamage } from "../store/open-index.js";
import { FORMAT_VERSION } from "../store/schema.js";

type Finding = Omit<Check, "name">;

const INDEX = `${PRIVATE_FOLDERS.graph}/index.db`;
const BUILD = 'Run "amk index".';

export async function diagnose(root: string): Promise<Check[]> {
  return [
    ...(await checkSettingsSection(root, "codebase", settingsSchema)),
    { name: "parser", ...(await checkParser(root)) },
    { name: "index", ...checkIndex(root) },
  ];
}

/** Parses for real, which needs the worker and a grammar that an installer may have left out. */
async function checkParser(root: string): Promise<Finding> {
  const fix = "Install amk again.";
  const memory = await openCodebaseMemory({ root });
  try {
    const symbols = await memory.codeGraph.outline("sample.py", "def sample():\n    pass\n");
    if (symbols?.length === 1) return { status: "PASS", detail: "It reads a sample." };
    return { status: "FAIL", detail: "It cannot read a sample.", fix };
  } catch (error) {
    return { status: "FAIL", detail: messageOf(error), fix };
  } finally {
    await memory.close();
  }
}

/** Opens the file itself, since the engine would build or replace it. */
function checkIndex(root: string): Finding {
  if (!existsSync(join(root, INDEX))) return notBuilt("The project holds none yet");
  let database: Database | undefined;
  try {
    assertNoLinks(root, INDEX);
    database = openDatabase(join(root, INDEX));
    return describeIndex(database, root);
  } catch (error) {
    if (isDamage(error)) return notBuilt("It is damaged");
    const fix = isAmkError(error) ? error.hint : `Check that ${PRIVATE_FOLDERS.graph} can be written.`;
    return { status: "FAIL", detail: `It cannot be opened: ${messageOf(error)}`, fix };
  } finally {
    database?.close();
  }
}

function describeIndex(database: Database, root: string): Finding {
  if (database.version !== FORMAT_VERSION) return notBuilt("Another version of amk wrote it");
  checkIntegrity(database);
  if (!readRecord(database, "settings")) return notBuilt("Its first build did not finish");

  const { files, symbols, problems } = stats(new Model(database, root));
  const totals = `${counted(files, "file")}, ${counted(symbols, "symbol")}`;
  if (files > 0 && problems === 0) return { status: "PASS", detail: `${totals}.` };
  return {
    status: "WARN",
    detail:
      files === 0 ? "It holds no source file." : `${totals}; ${counted(problems, "file")} not read in full.`,
    fix: '"amk coverage" says what was left out, and why.',
  };
}

function notBuilt(why: string): Finding {
  return { status: "WARN", detail: `${why}, so the next query must build it first.`, fix: BUILD };
}
