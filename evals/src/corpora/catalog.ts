import { AmkError } from "@amk/core";

export type Language =
  "typescript" | "python" | "go" | "rust" | "c" | "cpp" | "java" | "kotlin" | "csharp" | "php" | "ruby";

export interface Corpus {
  name: string;
  language: Language;
  /** With `checkout`, the package is a folder in a git repository on this machine, and the version is a commit. */
  registry: "npm" | "pypi" | "debian" | "go" | "crates" | "maven" | "checkout";
  package: string;
  version: string;
  /** The folder to take from the unpacked package, which keeps its last name. Defaults to everything. */
  folder?: string;
  /** Python: the packages that the oracle may follow imports into, pinned. */
  imports?: string[];
  /** Go: the packages whose calls are judged. Defaults to all of a module's. */
  judgedPackages?: string[];
  /** The `.agentignore` of amk's copy. */
  agentIgnore?: string;
}

export const CORPORA: readonly Corpus[] = [
  npm("rxjs", "rxjs", "7.8.2"),
  npm("effect", "effect", "3.22.6"),
  npm("zod", "zod", "4.6.7"),
  npm("query-core", "@tanstack/query-core", "5.108.9"),
  npm("mobx", "mobx", "7.1.8"),
  npm("trpc", "@trpc/server", "11.25.2"),
  {
    name: "django",
    language: "python",
    registry: "debian",
    package: "python3-django",
    version: "3:3.2.25-0+deb12u7",
    folder: "usr/lib/python3/dist-packages/django",
    imports: ["docutils==0.19", "jinja2==3.1.6", "markupsafe==3.0.3", "pyyaml==6.0.3"],
  },
  pypi("flask", "3.1.3", [
    "blinker==1.9.0",
    "click==8.5.1",
    "itsdangerous==2.2.0",
    "jinja2==3.1.6",
    "markupsafe==3.0.3",
    "werkzeug==3.1.8",
  ]),
  pypi("click", "8.5.1"),
  pypi("requests", "2.34.2"),
  pypi("rich", "15.0.0", ["markdown-it-py==4.0.0", "pygments==2.20.0"]),
  {
    name: "gostd",
    language: "go",
    registry: "debian",
    package: "golang-1.19-src",
    version: "1.19.8-2",
    folder: "usr/share/go-1.19/src",
    judgedPackages: [
      "crypto/tls",
      "database/sql",
      "encoding/json",
      "go/types",
      "net/http",
      "os",
      "text/template",
    ],
    // amk skips vendored modules by default, but the whole two million lines are the point here.
    agentIgnore: "!vendor/\n",
  },
  { name: "gin", language: "go", registry: "go", package: "github.com/gin-gonic/gin", version: "v1.10.1" },
  crate("regex-automata", "0.4.19"),
  crate("toml_edit", "0.25.22+spec-1.1.0"),
  crate("h2", "0.4.21"),
  crate("clap_builder", "4.6.10"),
  { ...crate("libgit2-sys", "0.18.9+1.9.8"), name: "libgit2", language: "c", folder: "libgit2" },
  { ...crate("lua-src", "551.1.1"), name: "lua", language: "c", folder: "lua-5.4.9" },
  { ...crate("leveldb-sys", "2.0.9"), name: "leveldb", language: "cpp", folder: "deps/leveldb-1.22" },
  {
    name: "googletest",
    language: "cpp",
    registry: "debian",
    package: "googletest",
    version: "1.12.1-0.2",
    folder: "usr/src/googletest",
  },
  maven("gson", "java", "com.google.code.gson:gson", "2.11.0"),
  maven("jsoup", "java", "org.jsoup:jsoup", "1.18.1"),
  maven("okhttp", "kotlin", "com.squareup.okhttp3:okhttp", "4.12.0"),
  maven("kotlinpoet", "kotlin", "com.squareup:kotlinpoet-jvm", "1.18.1"),
  maven("commons-collections", "java", "org.apache.commons:commons-collections4", "4.4"),
  {
    ...npm("react-native-windows", "react-native-windows", "0.57.2"),
    language: "csharp",
    folder: "ReactWindows",
  },
  debian("composer", "php", "2.5.5-1+deb12u5", "usr/share/php/Composer"),
  debian("wordpress", "php", "6.1.17+dfsg1-0+deb12u1", "usr/share/wordpress"),
  debian("redmine", "ruby", "5.0.4-5+deb12u1", "usr/share/redmine"),
  debian("jekyll", "ruby", "4.3.1+dfsg-3+deb12u1", "usr/share/rubygems-integration/all/gems/jekyll-4.3.1"),
];

function debian(name: string, language: Language, version: string, folder: string): Corpus {
  // The scripts that a web application serves would count among its calls.
  return { name, language, registry: "debian", package: name, version, folder, agentIgnore: "*.js\n" };
}

function npm(name: string, packageName: string, version: string): Corpus {
  return { name, language: "typescript", registry: "npm", package: packageName, version, folder: "src" };
}

function pypi(name: string, version: string, imports: string[] = []): Corpus {
  return { name, language: "python", registry: "pypi", package: name, version, folder: name, imports };
}

function crate(name: string, version: string): Corpus {
  return { name, language: "rust", registry: "crates", package: name, version };
}

function maven(name: string, language: Language, artifact: string, version: string): Corpus {
  return { name, language, registry: "maven", package: artifact, version };
}

export function corpusNamed(name: string): Corpus {
  const corpus = CORPORA.find((candidate) => candidate.name === name);
  if (corpus) return corpus;
  throw new AmkError("unknown_corpus", `There is no corpus named "${name}".`, {
    hint: `Choose from ${CORPORA.map((known) => known.name).join(", ")}.`,
    kind: "usage",
  });
}

/** Names whatever the cache keeps for this version of the corpus. */
export function cacheKey({ name, version }: Corpus): string {
  return `${name}-${version.replaceAll(":", "_")}`;
}
