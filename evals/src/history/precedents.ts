import { basename, dirname, resolve } from "node:path";
import { parseArgs } from "node:util";
import * as v from "valibot";
import { execute } from "../support/execute.js";
import { formatTable } from "../support/table.js";
import { amkCommand } from "../tools/amk.js";
import { git, linesOf, withClone } from "./past.js";
import { percent, requireFolders } from "./shared.js";

const HELP = `Usage: npm run eval -- precedents FOLDER... [--commits N]

Each folder is a clone with its history. This goes back at least 40 commits, and asks for a brief with the subject of
each later one. A precedent is useful if it touched a file that the later commit did.`;

const BriefSchema = v.object({
  sections: v.array(
    v.object({ items: v.array(v.object({ place: v.string(), heading: v.optional(v.string()) })) }),
  ),
});

export async function run(args: string[]): Promise<boolean> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { help: { type: "boolean" }, commits: { type: "string", default: "40" } },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }
  requireFolders(positionals, HELP);

  const rows: string[][] = [];
  for (const folder of positionals) {
    const cells = await withClone(folder, async (root) => replay(root, Number(values.commits)));
    rows.push([`${basename(resolve(folder))} ${git(folder, "rev-parse", "--short=8", "HEAD")}`, ...cells]);
  }
  console.log(formatTable(["Repository", "Names a precedent", "One is useful"], rows));
  return true;
}

function replay(root: string, count: number): string[] {
  const head = git(root, "rev-parse", "HEAD");
  git(root, "checkout", "--quiet", "--detach", `HEAD~${count}`);
  const later = linesOf(git(root, "rev-list", "--no-merges", "--reverse", `HEAD..${head}`)).slice(0, count);
  const filesOf = (id: string) => linesOf(git(root, "show", "--name-only", "--format=", id));

  let [spoken, useful] = [0, 0];
  for (const id of later) {
    const task = git(root, "log", "-1", "--format=%s", id).replace(/^-+/, "");
    const output = execute(amkCommand(root, dirname(root), "brief", task, "--json"));
    const named = v
      .parse(BriefSchema, JSON.parse(output))
      .sections.flatMap(({ items }) => items)
      .filter(({ heading }) => heading === "Similar commits");
    const touched = new Set(named.flatMap(({ place }) => filesOf(place.split(" ")[0] ?? "")));
    spoken += Number(named.length > 0);
    useful += Number(filesOf(id).some((path) => touched.has(path)));
  }
  return [percent(spoken, later.length), percent(useful, spoken)];
}
