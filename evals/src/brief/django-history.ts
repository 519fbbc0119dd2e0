import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { commitEverything, git } from "../corpora/fetch.js";
import { cached, withScratchFolder } from "../support/cache.js";
import { execute } from "../support/execute.js";

const PACKAGE = "python-django";
const VERSION = "3:3.2.25-0+deb12u3";

/**
 * Django 3.2.25 with its tests, and then the later commits that Debian carries as patches, each with its own
 * message. No registry serves a repository's history, and this is real history that one does serve.
 */
export function fetchDjangoHistory(): Promise<string> {
  return cached(`corpora/django-history-${VERSION.replace(":", "_")}`, (root) =>
    withScratchFolder((scratch) => {
      console.error(`Fetching the source of ${PACKAGE} ${VERSION}`);
      downloadSource(scratch);
      const unpack = (part: string, ...options: string[]) => {
        const archive = readdirSync(scratch).filter((name) => name.includes(part));
        execute({ program: "tar", args: ["-xf", ...archive, ...options], cwd: scratch });
      };
      mkdirSync(root);
      unpack(".orig.tar", "-C", root, "--strip-components=1");
      unpack(".debian.tar");
      git(root, "init", "--quiet", "--initial-branch", "main");
      commitEverything(root);

      const patches = join(scratch, "debian", "patches");
      for (const name of readFileSync(join(patches, "series"), "utf8").match(/^[^#\s]+/gm) ?? []) {
        execute({
          program: "patch",
          args: ["-p1", "--no-backup-if-mismatch", "-i", join(patches, name)],
          cwd: root,
        });
        git(root, "add", "--all", "--force");
        git(
          root,
          "commit",
          "--quiet",
          "--allow-empty-message",
          "--message",
          messageOf(readFileSync(join(patches, name), "utf8")),
        );
      }
    }),
  );
}

/** Asks the mirror that apt already uses, with lists of its own, so that the system's stay as they are. */
function downloadSource(scratch: string): void {
  const apt = (...args: string[]) => execute({ program: "apt-get", args, cwd: scratch });
  const [mirror] = apt("indextargets", "--format", "$(REPO_URI)", "Release: bookworm").split("\n");
  const keyring = "/usr/share/keyrings/debian-archive-keyring.gpg";
  writeFileSync(join(scratch, "sources.list"), `deb-src [signed-by=${keyring}] ${mirror} bookworm main\n`);
  mkdirSync(join(scratch, "lists", "partial"), { recursive: true });
  const settings = [
    `Dir::Etc::sourcelist=${join(scratch, "sources.list")}`,
    "Dir::Etc::sourceparts=-",
    `Dir::State::lists=${join(scratch, "lists")}`,
    `Dir::Cache=${scratch}`,
  ].flatMap((setting) => ["-o", setting]);
  apt(...settings, "update");
  apt(...settings, "source", "--download-only", `${PACKAGE}=${VERSION}`);
}

/** The subject and the body, without the list of changed files that follows them. Empty if it has no subject. */
function messageOf(patch: string): string {
  const [header = ""] = patch.split(/^(?:---|diff |Index: )/m, 1);
  const mail = /^Subject: (.*(?:\n[ \t].*)*)[^]*?\n\n([^]*)/m.exec(`${header}\n\n`);
  const subject = mail?.[1]?.replace(/\s+/g, " ").replace(/^\[PATCH[^\]]*\] /, "");
  return subject === undefined ? "" : `${subject}\n\n${mail?.[2]?.replace(/^ \S+ +\| +\d+.*$/gm, "")}`.trim();
}
