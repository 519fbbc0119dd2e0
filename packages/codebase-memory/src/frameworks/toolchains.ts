// What the languages' tools are called, and where they declare versions. Instruction files speak of these.

export const SHELLS =
  /^(|sh|bash|zsh|fish|shell|console|terminal|shell-?session|powershell|pwsh|cmd|bat|text|txt)$/;

/** Programs that run the rest of their line. */
export const WRAPPER =
  /^(?:(?:[A-Z_][A-Z\d_]*=(?:"[^"]*"|'[^']*'|\S*)|sudo|time|env|corepack|(?:uv|poetry|pdm|pipenv) run(?= (?:python|pytest|make))|bundle exec)\s+)+/;

/** Programs whose names are not those of their packages. */
export const PROGRAMS =
  /^(tsc|tsserver|ng|nest|nuxi|sb|changeset|svelte-kit|run-[ps]|biome|ava|sls|cdk|rw|bunx|npx)$/;

export const INTERPRETER = /^(node|tsx|ts-node|bun|deno|python3?|ruby|php|bash|sh|zsh|pwsh|source|go|dart)$/;

/** Other files that declare versions. Each match has the groups `version`, and `name` unless the row gives it. */
export const PINS: readonly [file: RegExp, pattern: RegExp, name?: string][] = [
  [/^\.(nvmrc|node-version)$/, /^v?(?<version>\d[\d.]*)/g, "node"],
  [/^\.python-version$/, /^(?<version>\d[\d.]*)/gm, "python"],
  [/^\.ruby-version$/, /(?<version>\d[\d.]*)/g, "ruby"],
  [/^\.tool-versions$/, /^(?<name>\w+) +(?<version>\d[\d.]*)/gm],
  [/^package\.json$/, /"(?<name>node)": *"(?<version>[\d^~>][^"]*)"/g],
  [/^package\.json$/, /"packageManager": *"(?<name>\w+)@(?<version>[\d.]+)/g],
  [/^pyproject\.toml$/, /^(?:requires-)?python *= *["'](?<version>[^"']+)/gm, "python"],
  [/^go\.mod$/, /^go (?<version>[\d.]+)/gm, "go"],
  [/^composer\.json$/, /"(?<name>php)": *"(?<version>[^"]+)"/g],
  [/^pom\.xml$/, /<(?:java\.version|maven\.compiler\.(?:release|source))>(?:1\.)?(?<version>\d+)/g, "java"],
  [/\.gradle(\.kts)?$/, /(?:JavaLanguageVersion\.of\(|jvmToolchain\()(?<version>\d+)/g, "java"],
  [/\.(csproj|props)$/, /<TargetFramework>net(?<version>\d+\.\d+)/g, ".net"],
];

export const LIBRARY_PINS: typeof PINS = [
  [/^pubspec\.yaml$/, /^ {2}(?!sdk|flutter:)(?<name>\w+): *["']?(?<version>[\d^>][^"'#\n]*)/gm],
  [/^pnpm-workspace\.yaml$/, /^ +["']?(?<name>[@\w./-]+)["']?: *["']?(?<version>[\d^~][^"'#\n]*)/gm],
  [/^pom\.xml$/, /spring-boot-starter-parent<\/artifactId>\s*<version>(?<version>[\d.]+)/g, "spring-boot"],
  [/\.gradle(\.kts)?$/, /org\.springframework\.boot["']\)? version ["'](?<version>[\d.]+)/g, "spring-boot"],
];

/** What a package is known as, where that is not its name. */
export const KNOWN_AS = new Map([
  ["ai", "aisdk"],
  ["tailwindcss", "tailwind"],
  ["golang", "go"],
  ["@sveltejs/kit", "sveltekit"],
  ["@tanstack/react-query", "reactquery"],
  ["@mui/material", "mui"],
  ["drizzle-orm", "drizzle"],
  ["flutter_riverpod", "riverpod"],
]);

/** The labels of the blocks of code that may set variables. */
export const VARIABLE_BLOCKS = /^(|sh|bash|zsh|shell|console|env|dotenv|ini|properties|text)$/;

/** Those that a runtime, a shell, a common tool or an agent's host reads. */
export const READ_BY_TOOLS =
  /^(?:NODE|NPM|PNPM|YARN|BUN|DENO|COREPACK|PYTHON\w*|PYTEST|PIP|UV|POETRY|VIRTUAL|CONDA|RUST\w*|CARGO|CGO|GO\w*|JAVA|JDK|GRADLE|MAVEN|ANDROID|DOTNET|ASPNETCORE|RAILS|RACK|BUNDLE|MIX|DOCKER|COMPOSE|GIT|GITHUB|GH|CI|AWS|AZURE|GOOGLE|XDG|LC|LD|DYLD|HTTPS?|NO|FORCE|SSL|SSH|OTEL|CMAKE|CUDA|HF|TF|SPRING|DEVELOPER|PKG)_/;

/** Runtimes whose manifests give the oldest version that will do, with no sign before it. */
export const MINIMUM_ONLY: ReadonlySet<string> = new Set(["go"]);
