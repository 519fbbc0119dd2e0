// A rule and a task seldom share words: "always use pnpm" bears on "install the dependencies". A topic joins them.

export interface Topic {
  /** Words that put a rule, or a prompt, on this topic. */
  words: string;
  /** Further words of a prompt whose work will probably touch it. */
  hints?: string;
  files?: RegExp;
  commands?: RegExp;
  /** Most tasks touch it, whatever their prompts say, so its rules are general. */
  isBroad?: boolean;
}

const TEST_FILE = /(?:^|[/._-])(?:tests?|specs?|e2e|conftest|snap)(?:[/._-]|$)/;

export const TOPICS: readonly Topic[] = [
  {
    words: `dependency deps package library lockfile npm pnpm yarn bun pip pipenv poetry uv conda crate gem
      virtualenv venv`,
    hints: "install reinstall uninstall upgrade bump outdated lib sdk",
    files:
      /(?:^|\/)(?:package\.json|[^/]*[.-]lock\b[^/]*|requirements[^/]*|pyproject\.toml|cargo\.toml|go\.mod|gemfile|podfile|pom\.xml|build\.gradle[^/]*|composer\.json|pubspec\.yaml)$/,
    commands:
      /^(?:npm|pnpm|yarn|bun|pip3?|uv|poetry|conda|cargo|go|gem|bundle|composer|pod|dotnet)\b.*\b(?:i|install|add|get|ci|update|upgrade|remove|require|sync)\b/,
    isBroad: true,
  },
  {
    words: "test spec jest vitest pytest unittest rspec mocha coverage",
    hints: "flaky suite",
    files: TEST_FILE,
    commands: /\b(?:test|jest|vitest|pytest|rspec|mocha|playwright|cypress|phpunit|tox)\b/,
    isBroad: true,
  },
  {
    words: "mock stub fixture snapshot playwright cypress e2e",
    hints: "test spec flaky suite coverage",
    files: TEST_FILE,
  },
  { words: "pr prs", hints: "pull request review ship", commands: /^(?:gh pr|glab mr)\b/ },
  { words: "commit amend squash", commands: /^git (?:.* )?(?:commit|add)\b/, isBroad: true },
  {
    words: "push branch rebase merge master",
    hints: "pull pr ship github conflict",
    commands: /^git (?:.* )?(?:push|pull|checkout|switch|branch|rebase|merge)\b|^(?:gh pr|glab mr)\b/,
    isBroad: true,
  },
  {
    words:
      "lint linter formatter prettier eslint biome ruff flake8 clippy rubocop gofmt rustfmt mypy typecheck",
    commands: /\b(?:lint|fmt|format|prettier|eslint|biome|ruff|black|flake8|clippy|rubocop|mypy|tsc)\b/,
    isBroad: true,
  },
  {
    words: "migration migrate alembic flyway liquibase",
    hints: "column table schema database db index constraint",
    files: /migrat|alembic|schema\.(?:prisma|rb|sql)$/,
    commands: /migrat|alembic|\bdb[: ]push\b/,
  },
  {
    words:
      "database db sql query orm postgres postgresql mysql sqlite prisma drizzle sqlalchemy activerecord column transaction psql",
    hints: "table row schema",
    files: /\.(?:sql|prisma)$|(?:^|[/._])(?:db|database|quer(?:y|ies)|repositor(?:y|ies)|dao|models?)[/._]/,
    commands: /\b(?:psql|mysql|sqlite3|mongosh|prisma|db)\b/,
  },
  {
    words: "deploy deployment prod production staging rollout",
    hints: "ship live hotfix",
    commands: /deploy|\bprod(?:uction)?\b|^(?:vercel|netlify|fly|heroku)\b/,
  },
  {
    words: "release publish changelog changeset semver",
    hints: "version ship",
    files: /changelog|\.changeset\//,
    commands: /\b(?:publish|release|changeset)\b|^git tag\b|^npm version\b/,
  },
  {
    words:
      "terraform infra infrastructure kubernetes k8s kubectl helm cluster aws gcp azure pulumi ansible iam",
    hints: "bucket s3 pod provision vpc replica",
    files: /\.tf(?:vars)?$|(?:^|\/)(?:infra|k8s|helm|charts)\//,
    commands: /^(?:terraform|tofu|kubectl|helm|aws|gcloud|az|pulumi|ansible)/,
  },
  {
    words: "docker dockerfile container podman",
    hints: "compose containerize dockerize",
    files: /dockerfile|compose\.ya?ml$/,
    commands: /^(?:docker|podman)/,
  },
  {
    words: "ci workflow jenkins",
    hints: "pipeline",
    files: /\.github\/workflows\/|\.gitlab-ci|jenkinsfile|\.circleci\//,
  },
  {
    words: "css scss tailwind styling stylesheet styled color colour theme font spacing",
    hints: "style restyle layout padding margin responsive dark button page component banner card modal ui",
    files: /\.(?:css|scss|sass|less|[jt]sx|vue|svelte)$/,
  },
  {
    words: "component react vue svelte jsx props ui frontend widget swiftui accessibility a11y aria",
    hints: "button page screen modal dialog form dropdown menu sidebar navbar card view banner tooltip icon",
    files: /\.(?:[jt]sx|vue|svelte|html)$/,
  },
  {
    words: "endpoint api apis route handler controller graphql resolver openapi swagger",
    hints: "webhook",
    files: /(?:^|[/._])(?:api|routes?|routers?|controllers?|handlers?|endpoints?|urls|openapi)[/._]/,
  },
  {
    words: "docs documentation readme markdown",
    hints: "document guide tutorial",
    files: /\.(?:mdx?|rst|adoc)$/,
  },
  {
    words: "i18n l10n translation translate locale localize localization",
    hints: "label text wording copy message button banner language",
    files: /(?:^|\/)(?:locales?|i18n|translations?)\/|\.(?:po|arb|xliff|strings)$/,
  },
  { words: "log logger logging println", hints: "debug trace print", isBroad: true },
  { words: "error exception panic unwrap throw", hints: "failure catch crash", isBroad: true },
  {
    words: "secret credential password env",
    hints: "token key login auth environment",
    files: /(?:^|\/)\.env|secret|credential/,
    isBroad: true,
  },
  {
    words: "date datetime timestamp timezone utc dayjs luxon",
    hints: "time schedule expiry expire deadline calendar day",
  },
  {
    words: "money price currency cents monetary",
    hints: "amount total discount tax invoice refund payment fee cost checkout billing charge balance",
  },
  { words: "bug bugfix regression", hints: "fix crash broken", isBroad: true },
  { words: "typescript ts tsx", files: /\.[cm]?tsx?$/, isBroad: true },
  { words: "python py docstring", files: /\.pyi?$/, isBroad: true },
  { words: "bash shell", hints: "script", files: /\.(?:ba|z)?sh$/ },
];

/** Words of a rule about how code is written. It bears on any source file. */
export const CODE_WORDS = `code comment function method variable class type interface enum import export const var semicolon quote
  indent indentation tabs spaces async await promise callback loop ternary null naming annotation hint return lambda`;
export const SOURCE_FILE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|py|rb|go|rs|java|kts?|swift|cs|php|c|cc|cpp|h|hpp|scala|dart|exs?|lua)$/;

/** Words that make a sentence a rule, and do not say what it is about. */
export const RULE_WORDS = `always never ever stop quit avoid prefer rather instead use must need want like let remember rule now going
  forward future next time every whenever anymore longer unless without actually ok okay sure please dont repo repository
  project codebase team told said switch change mind scratch directly anything everything one`;

/** Words that any task may have. Sharing one with a rule means little. */
export const COMMON_WORDS = `add new make run write put keep get set go fix update create remove delete edit touch check ask tell
  give show call file code function name first last work thing way line end start change hand old good take leave look
  see try find user app src lib module service layer type data value list return default instead main still mean break already`;
