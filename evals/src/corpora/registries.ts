import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import * as v from "valibot";
import { execute } from "../support/execute.js";
import type { Corpus } from "./catalog.js";

/** Downloads a package with its registry's own client, and returns where it was unpacked. */
export function download(corpus: Corpus, scratch: string): string {
  const { registry, package: name, version } = corpus;
  const run = (program: string, ...args: string[]) => execute({ program, args, cwd: scratch });
  const unpacked = join(scratch, "unpacked");
  mkdirSync(unpacked);
  const downloaded = (ending: string) => readdirSync(scratch).filter((file) => file.endsWith(ending));

  switch (registry) {
    case "checkout":
      run("git", "-C", name, "archive", `--output=${join(scratch, "tree.tar")}`, version);
      run("tar", "-xf", "tree.tar", "-C", unpacked);
      return unpacked;
    case "npm":
      run("npm", "pack", `${name}@${version}`, "--ignore-scripts");
      run("tar", "-xzf", ...downloaded(".tgz"), "-C", unpacked, "--strip-components=1");
      return unpacked;
    case "pypi":
      run("python3", "-m", "pip", "download", "--no-deps", "--only-binary=:all:", `${name}==${version}`);
      run("python3", "-m", "zipfile", "--extract", ...downloaded(".whl"), unpacked);
      return unpacked;
    case "debian":
      run("apt-get", "download", `${name}=${version}`);
      run("dpkg-deb", "--extract", ...downloaded(".deb"), unpacked);
      return unpacked;
    case "crates":
      run("cargo", "init", "--name", "scratch", "--vcs", "none");
      run("cargo", "add", `${name}@=${version.replace(/\+.*/, "")}`);
      run("cargo", "vendor", "--versioned-dirs", unpacked);
      return join(unpacked, `${name}-${version}`);
    case "maven":
      run(
        "mvn",
        "--quiet",
        "dependency:copy",
        `-Dartifact=${name}:${version}:jar:sources`,
        "-DoutputDirectory=.",
      );
      execute({ program: "jar", args: ["xf", join(scratch, ...downloaded(".jar"))], cwd: unpacked });
      return unpacked;
    case "go": {
      const report = execute({
        program: "go",
        args: ["mod", "download", "-json", "-modcacherw", `${name}@${version}`],
        cwd: scratch,
        // The user's own module cache is read-only, and its files could not be moved out.
        env: { ...process.env, GOMODCACHE: unpacked },
      });
      return v.parse(v.object({ Dir: v.string() }), JSON.parse(report)).Dir;
    }
  }
}
