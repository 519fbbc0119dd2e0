import { existsSync, statSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { IgnoreFile } from "./ignore-file.js";

/** What lies around a root that may be one package of a larger repository. */
export class RulesAbove {
  /** The paths whose coming, going or changing would change what has been read. */
  readonly dependsOn: string[] = [];
  /** From the top of the repository down to the root; without a repository, the root alone. */
  readonly #folders: string[];

  constructor(private readonly root: string) {
    const climbed: string[] = [];
    for (let folder = root; !climbed.includes(folder); folder = dirname(folder)) {
      climbed.push(folder);
      this.dependsOn.push(repositoryMark(folder));
      if (existsSync(join(folder, ".git"))) break;
    }
    const inRepository = existsSync(join(climbed.at(-1) ?? root, ".git"));
    this.#folders = inRepository ? climbed.reverse() : [root];
  }

  /** The files called `name` in the folders above the root, outermost first. */
  async read(name: string): Promise<IgnoreFile[]> {
    return this.#read(this.#folders.slice(0, -1), name);
  }

  /** The rules that git would bring from outside the root, for when it cannot be asked. */
  async readGitRules(): Promise<IgnoreFile[]> {
    const top = this.#folders.slice(0, 1).filter((folder) => isFolder(join(folder, ".git")));
    const groups = [this.#read(top, ".git/info/exclude"), this.read(".gitignore")];
    // git, too, carries on without a file that it cannot read.
    return (await Promise.all(groups.map((group) => group.catch(() => [])))).flat();
  }

  async #read(folders: readonly string[], name: string): Promise<IgnoreFile[]> {
    const files: IgnoreFile[] = [];
    for (const folder of folders) {
      const file = join(folder, name);
      this.dependsOn.push(file);
      if (!existsSync(file)) continue;
      const scope = { prefix: "", descent: folder === this.root ? "" : `${between(folder, this.root)}/` };
      files.push(await IgnoreFile.read(folder, name, scope, between(this.root, file)));
    }
    // A root inside an excluded folder was chosen on purpose, as a project of its own.
    return files.some((file) => file.excludesRoot()) ? [] : files;
  }
}

/** The path that changes when `folder` becomes a repository. A `.git` folder itself changes all the time. */
export function repositoryMark(folder: string): string {
  const git = join(folder, ".git");
  return isFolder(git) ? join(git, "config") : git;
}

const isFolder = (path: string) => existsSync(path) && statSync(path).isDirectory();
const between = (from: string, to: string) => relative(from, to).split(sep).join("/");
