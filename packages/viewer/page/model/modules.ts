// Dependencies between the parts of one folder, in an order that shows their cycles.
import { filesIn, isFolder, type Atlas, type CodeFile, type Region } from "./atlas.js";

export interface Module {
  /** Relative to the folder that is drawn. */
  name: string;
  /** Where it is on the map. */
  region: Region;
  /** Whether it is a whole folder, and so has an inside to draw. */
  isWhole: boolean;
  files: CodeFile[];
  lines: number;
}

export interface Dependency {
  from: Module;
  to: Module;
  /** The files of the one that use the other, each with the first line that does, and the file that it leads to. */
  users: { path: string; line: number; used: string }[];
  /** Whether it points up the order. Without these, there would be no cycle. */
  closesCycle: boolean;
}

export interface ModuleGraph {
  /** Each comes before what it uses, as far as cycles allow. */
  modules: Module[];
  /** How many smaller ones are not drawn. */
  leftOut: number;
  dependencies: Dependency[];
  /** Groups in which each module reaches all the others. */
  cycles: Module[][];
}

const MOST_MODULES = 48;
/** With fewer than this, a folder that holds much of the code is drawn as its parts. */
const FEW_MODULES = 12;
const LARGE_SHARE = 1 / 3;

export function moduleGraph(atlas: Atlas, folder: Region): ModuleGraph {
  const all = divide(folder);
  const drawn = all.slice(0, MOST_MODULES);
  const links = linksAmong(atlas, drawn);
  const groups = layered(drawn, links);
  const modules = groups.flatMap((group) => untangled(group, links));
  return {
    modules,
    leftOut: all.length - drawn.length,
    dependencies: links.map((link) => ({
      ...link,
      closesCycle: modules.indexOf(link.to) < modules.indexOf(link.from),
    })),
    cycles: groups.filter((group) => group.length > 1),
  };
}

/** The largest first. */
function divide(folder: Region): Module[] {
  const nameOf = ({ path }: Region) => path.slice(folder.path.length).replace(/^\//, "");
  const moduleOf = (name: string, region: Region, members: readonly Region[]): Module => {
    const files = members.flatMap(filesIn).filter(({ isTest }) => !isTest);
    const lines = files.reduce((sum, file) => sum + file.lines, 0);
    return { name, region, isWhole: members[0] === region && isFolder(region), files, lines };
  };
  const whole = (region: Region) => moduleOf(nameOf(region) + (region.file ? "" : "/"), region, [region]);

  function partsOf(region: Region): Module[] {
    const members = region.children.filter(({ isAside }) => !isAside);
    const [folders, loose] = [members.filter(isFolder), members.filter((each) => each.file)];
    const showsFiles = loose.length < 2 || (region === folder && folders.length < FEW_MODULES / 2);
    if (showsFiles) return members.map(whole);
    return [...folders.map(whole), moduleOf(region === folder ? "*" : `${nameOf(region)}/*`, region, loose)];
  }

  const largestFirst = (modules: Module[]) => modules.sort((a, b) => b.lines - a.lines);
  let modules = largestFirst(partsOf(folder));
  const total = modules.reduce((sum, { lines }) => sum + lines, 0);
  for (;;) {
    const [largest, ...rest] = modules;
    const isLarge = largest?.isWhole && largest.lines > total * LARGE_SHARE;
    if (!isLarge || modules.length >= FEW_MODULES || !largest.region.children.some(isFolder)) return modules;
    modules = largestFirst([...rest, ...partsOf(largest.region)]);
  }
}

type Link = Omit<Dependency, "closesCycle">;

function linksAmong({ code }: Atlas, modules: readonly Module[]): Link[] {
  const homes = new Map<CodeFile | undefined, Module>(
    modules.flatMap((module) => module.files.map((file) => [file, module] as const)),
  );
  const numbers = new Map(code.files.map((file, number) => [file, number]));
  return modules.flatMap((from) => {
    const links = new Map<Module, Link>();
    for (const file of from.files) {
      const lines = code.details?.lines[numbers.get(file) ?? -1];
      const uses = file.uses.map((number, at) => ({ used: code.files[number], line: lines?.[at] ?? 0 }));
      for (const { used, line } of uses.sort((a, b) => a.line - b.line)) {
        const to = homes.get(used);
        if (!used || !to || to === from || links.get(to)?.users.at(-1)?.path === file.path) continue;
        const link = links.get(to) ?? { from, to, users: [] };
        link.users.push({ path: file.path, line, used: used.path });
        links.set(to, link);
      }
    }
    return [...links.values()];
  });
}

/** The strongly connected groups. One that reaches another reaches more in all, which gives their order. */
function layered(modules: readonly Module[], links: readonly Link[]): Module[][] {
  const reach = new Map(modules.map((module) => [module, new Set([module])]));
  for (const reached of reach.values()) {
    // A set's iterator also visits what is added on the way.
    for (const module of reached) for (const { from, to } of links) if (from === module) reached.add(to);
  }
  const reaches = (from: Module, to: Module) => reach.get(from)?.has(to);
  const size = (module: Module) => reach.get(module)?.size ?? 0;
  const isAlone = (module: Module) => Number(!links.some(({ from, to }) => from === module || to === module));

  const groups: Module[][] = [];
  for (const module of modules.toSorted((a, b) => size(b) - size(a) || isAlone(a) - isAlone(b))) {
    const group = groups.find(([member]) => member && reaches(member, module) && reaches(module, member));
    if (group) group.push(module);
    else groups.push([module]);
  }
  return groups;
}

/** Takes first whichever mostly uses and is least used, so that the links which point back are few and thin. */
function untangled(group: readonly Module[], links: readonly Link[]): Module[] {
  if (group.length < 2) return [...group];
  const inside = links.filter(({ from, to }) => group.includes(from) && group.includes(to));
  const weight = (end: "from" | "to", module: Module) =>
    inside.reduce((sum, link) => sum + (link[end] === module ? link.users.length : 0), 0);
  const lean = (module: Module) => (weight("from", module) + 1) / (weight("to", module) + 0.001);
  const first = group.reduce((best, module) => (lean(module) > lean(best) ? module : best));
  return [
    first,
    ...untangled(
      group.filter((module) => module !== first),
      inside,
    ),
  ];
}
