// What a test loads by its imports, however remotely.
import { groupBy } from "../../model/lists.js";
import { memoize } from "../../model/memoize.js";
import type { FileRow, Model } from "../../model/model.js";

const unitKey = ({ family, unit }: { family: string; unit: string | null }) => `${family} ${unit}`;

const importsByUnit = memoize((model) =>
  groupBy(
    model.imports.linked().flatMap((each) => {
      const importer = model.files.withId(each.file);
      return importer ? { importer, imported: unitKey(each) } : [];
    }),
    ({ importer }) => unitKey(importer),
  ),
);

const unitsWithCode = memoize(
  (model) =>
    new Set(
      model.files
        .all()
        .filter(({ isTest }) => !isTest)
        .map(unitKey),
    ),
);

const unitsLoadedBy = memoize((model, start: string) => {
  const loaded = new Set([start]);
  for (const unit of loaded) {
    // The tests of an imported package are not built with it.
    const withTests = unit === start || !unitsWithCode(model).has(unit);
    for (const { importer, imported } of importsByUnit(model).get(unit) ?? [])
      if (withTests || !importer.isTest) loaded.add(imported);
  }
  return loaded;
});

export function loads(model: Model, test: FileRow, file: FileRow): boolean {
  return unitsLoadedBy(model, unitKey(test)).has(unitKey(file));
}

const END_TO_END =
  /(?<![a-z])(e2e|end.to.end|acceptance|functional|smoke|system|cy|cypress|playwright)(?![a-z])|(^|\/)(tests?\/integration|integration.tests?)\//i;

/** Whether a test may talk to a running program, which it need not import. */
export function isEndToEnd({ path }: FileRow): boolean {
  return END_TO_END.test(path);
}
