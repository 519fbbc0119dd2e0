// What a test loads by its imports, however remotely.
import { linkedImports } from "../../model/imports.js";
import { cached } from "../../model/lists.js";
import { memoize } from "../../model/memoize.js";
import type { FileRow, Model } from "../../model/model.js";

interface Unit {
  /** The units that its code imports. */
  imports: Set<Unit>;
  importsOfTests: Set<Unit>;
  hasCode: boolean;
  /** Set once it is asked for. */
  loaded?: Set<Unit>;
}

const unitsByFile = memoize((model) => {
  const units = new Map<string, Unit>();
  const unitOf = ({ family, unit }: { family: string; unit: string | null }) =>
    cached(units, `${family} ${unit}`, (): Unit => ({
      imports: new Set(),
      importsOfTests: new Set(),
      hasCode: false,
    }));
  const byFile = new Map<number, Unit>();
  for (const file of model.files.all()) {
    const unit = unitOf(file);
    unit.hasCode ||= !file.isTest;
    byFile.set(file.id, unit);
  }
  for (const each of linkedImports(model)) {
    const importer = byFile.get(each.file);
    (model.files.withId(each.file)?.isTest ? importer?.importsOfTests : importer?.imports)?.add(unitOf(each));
  }
  return byFile;
});

function unitsLoadedBy(start: Unit): Set<Unit> {
  const loaded = new Set([start]);
  for (const unit of loaded) {
    for (const imported of unit.imports) loaded.add(imported);
    // The tests of an imported package are not built with it.
    if (unit === start || !unit.hasCode) for (const imported of unit.importsOfTests) loaded.add(imported);
  }
  return loaded;
}

/** Returns a function that tells whether the test loads a file. */
export function loadedBy(model: Model, test: FileRow): (file: FileRow) => boolean {
  const units = unitsByFile(model);
  const start = units.get(test.id);
  const loaded = start && (start.loaded ??= unitsLoadedBy(start));
  return ({ id }) => {
    const unit = units.get(id);
    return unit !== undefined && loaded !== undefined && loaded.has(unit);
  };
}

const END_TO_END =
  /(?<![a-z])(e2e|end.to.end|acceptance|functional|smoke|system|cy|cypress|playwright)(?![a-z])|(^|\/)(tests?\/integration|integration.tests?)\//i;

/** Whether a test may talk to a running program, which it need not import. */
export function isEndToEnd({ path }: FileRow): boolean {
  return END_TO_END.test(path);
}
