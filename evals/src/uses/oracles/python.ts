import * as v from "valibot";
import { PositionSchema, findDefinitions, runPythonScript, type Target } from "../../compilers/python.js";
import type { Subject } from "../subjects.js";
import { KINDS, lineOf, pathFrom, type Report } from "../truth.js";

const named = { name: v.string(), position: PositionSchema };
const NamesSchema = v.object({
  declarations: v.array(v.object({ ...named, file: v.string(), kind: v.picklist(KINDS) })),
  names: v.record(v.string(), v.array(v.object({ ...named, isCall: v.boolean() }))),
});

const keyOf = ({ file, position }: Target) => `${file}:${position.line}:${position.character}`;

/** Asks Pyright where each name leads. All the assignments to one variable or attribute are one declaration. */
export async function askPyright(root: string, { corpus }: Subject): Promise<Report> {
  const { declarations, names } = v.parse(NamesSchema, runPythonScript("list_names.py", root));
  const placeOf = ({ file, position }: Target) => ({ path: pathFrom(root, file), line: position.line + 1 });

  const ids = new Map<string, string>();
  const byId = new Map<string, Report["declarations"][number]>();
  for (const declaration of declarations) {
    const { file, name, kind } = declaration;
    const id = `${pathFrom(root, file)}#${name}`;
    ids.set(keyOf(declaration), id);
    if (!byId.has(id)) byId.set(id, { ...placeOf(declaration), id, name, kind });
  }

  // The line that defines a name is not judged for it: `self.size = size` is neither a use nor a namesake.
  const defining = new Set(
    [...byId.values()].map((each) => `${lineOf(each)} ${each.name.split(".").at(-1)}`),
  );

  const found = await findDefinitions(root, corpus?.imports ?? [], names);
  const references = found.flatMap(({ file, site, targets }) => {
    const { name, isCall, position } = site;
    const place = placeOf({ file, position });
    if (targets.length === 0 || defining.has(`${lineOf(place)} ${name}`)) return [];
    return {
      ...place,
      name,
      isCall,
      targets: [...new Set(targets.flatMap((each) => ids.get(keyOf(each)) ?? []))],
    };
  });
  return { declarations: [...byId.values()], references };
}
