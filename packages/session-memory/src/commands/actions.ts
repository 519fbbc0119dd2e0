import type { Purpose } from "../command.js";

/** What a simple command does, apart from how it was spelt. */
export interface Action {
  /**
   * `look` only shows something. `set-up` prepares the shell for what follows. `edit` changes files. `work` is
   * everything else, and only its failures are worth remembering.
   */
  role: "look" | "set-up" | "edit" | "work";
  /** Without its folder and wrappers. Programs that stand in for one another have one name. */
  program: string;
  /** The arguments that say what to work on, as opposed to how. */
  operands: string[];
  purpose: Purpose | undefined;
}

const anyOf = (words: string) => new RegExp(`^(?:${words.trim().split(/\s+/).join("|")})$`);

const LOOKS =
  anyOf(String.raw`\[ ag amk awk basename bat cat column curl cut date df diff dir dirname du echo egrep env
  false fd file find get-\w+ grep head hostname id jq less ls lsof more netstat nl printenv printf ps pwd readlink realpath
  rg sed select-\w+ sleep sort ss stat tail tee test tr tree true type uname uniq wait wc where which whoami xargs exit`);
const SETS_UP = anyOf(String.raw`\. cd export nvm popd pushd set source ulimit unset`);
const EDITS = anyOf("apply_patch chmod chown cp kill killall ln mkdir mv patch pkill rm rmdir touch");
const LOOKING_VERBS =
  anyOf(`blame branch describe diff freeze grep help images info inspect list log logs ls ls-files
  outdated ps rev-parse search show status tree version view why`);
const LOOKING_FLAGS = anyOf("--help --version --collect-only --dry-run --list --listTests");
/** A script that is given on the command line is an experiment. */
const INLINE_SCRIPT = /^(?:node|python|ruby|php|perl|deno) (?:-[cepr]?|--eval)$/;

/** Programs that run the rest of their arguments. */
const WRAPPER = anyOf("bunx command corepack cross-env env exec nice nohup npx pnpx sudo time timeout uvx");
const TWO_WORD_WRAPPER = /^(?:(?:uv|poetry|pdm|pipenv|hatch) run|(?:bundle|npm) exec|npm dlx|python -m)$/;

const SAME_PROGRAM: [RegExp, string][] = [
  [/^(?:pnpm|yarn|bun)$/, "npm"],
  [/^(?:python[\d.]+|py)$/, "python"],
  [/^pip[\d.]+$/, "pip"],
  [/^gradlew$/, "gradle"],
  [/^mvnw$/, "mvn"],
];

/** Options whose value says how to work. Any other word may narrow the work, so it counts as an operand. */
const TAKES_SETTING =
  anyOf(`-c -j -n --config --env --env-file --environment --features --host --index-url --platform
  --pool --port --profile --python --registry --reporter --settings --timeout`);
/** Options that leave work out. A command that passes with one has not shown that the error is gone. */
const NARROWS =
  /^-+(?:D(?:it\.)?test|DskipTests|Dmaven\.test\.skip|changed|deselect|exclude|filter|grep|ignore|k|lf|no-verify|onlyChanged|package|passWithNoTests|project|skip|t|testNamePattern|testPathPatterns?|tests?|workspace)(?:=|$)|^-run=/;

const TASK_RUNNER =
  anyOf(`bazel cargo cmake composer dart deno dotnet flutter go gradle just lein make manage.py mage mix mvn
  ng npm nx python rails rake sbt stack swift task turbo vite next nuxt xcodebuild zig php bash sh`);
const PURPOSE_NAMES: [Purpose, RegExp][] = [
  [
    "test",
    anyOf(
      String.raw`ava ctest e2e jest mocha nextest nox pest phpunit playwright py\.test pytest rspec specs? tests? tox unittest verify vitest`,
    ),
  ],
  ["build", anyOf("assemble build bundle compile package tsup webpack")],
  [
    "check",
    anyOf(
      String.raw`analy[sz]e biome check checks clippy eslint flake8 golangci lint mypy oxlint phpstan pylint pyright rubocop ruff tsc typecheck types vet`,
    ),
  ],
];
const BUILDS_BY_DEFAULT = anyOf("make ninja msbuild");
const INSTALLS = anyOf("add create get i init install new remove require uninstall update upgrade");

export function classify(given: readonly string[], { writesFile = false } = {}): Action {
  const [name = "", ...args] = unwrapped(given);
  const program = programOf(name);
  const operands = args.filter((word, index) => isOperand(word, args[index - 1] ?? ""));
  // `npm run test` is `npm test`, and `npm i` is `npm install`.
  if (program === "npm" && operands[0] === "run") operands.shift();
  if (program === "npm" && operands[0] === "i") operands[0] = "install";

  const role = roleOf(program, args, operands, writesFile);
  return { role, program, operands, purpose: role === "work" ? purposeOf(program, operands) : undefined };
}

function programOf(word: string): string {
  const name = word
    .replace(/^.*[\\/]/, "")
    .replace(/\.(?:exe|cmd|bat)$/i, "")
    .toLowerCase();
  return SAME_PROGRAM.find(([pattern]) => pattern.test(name))?.[1] ?? name;
}

function unwrapped(words: readonly string[]): readonly string[] {
  const [first = "", second = ""] = words;
  const program = programOf(first);
  const length = TWO_WORD_WRAPPER.test(`${program} ${second}`)
    ? 2
    : Number(WRAPPER.test(program) && second !== "-v");
  // Options, variables and durations belong to the wrapper.
  const start = words.findIndex((word, index) => index >= length && !/^(?:-|\w+=|[\d.]+[smh]?$)/.test(word));
  return length === 0 || start < 0 ? words : unwrapped(words.slice(start));
}

function isOperand(word: string, before: string): boolean {
  if (word.startsWith("-")) return NARROWS.test(word);
  const isMessage = /^(?:-a?m|--message)$/.test(before) && /\s/.test(word);
  return !TAKES_SETTING.test(before) && !isMessage && !/^(?:\d+|\w+=.*)$/.test(word);
}

function roleOf(
  program: string,
  args: readonly string[],
  operands: readonly string[],
  writesFile: boolean,
): Action["role"] {
  if (program === "" || SETS_UP.test(program)) return "set-up";
  if (EDITS.test(program) || (program === "sed" && args.some((word) => /^(?:-i|--in-place)/.test(word))))
    return "edit";
  if (LOOKS.test(program)) return writesFile ? "edit" : "look";
  const verb = operands[0] === "compose" ? operands[1] : operands[0];
  const onlyLooks =
    program === "command" ||
    LOOKING_VERBS.test(verb ?? "") ||
    INLINE_SCRIPT.test(`${program} ${args[0] ?? "-"}`) ||
    (args.length === 1 && /^-[vVh]$/.test(args[0] ?? "") && purposeOf(program, []) === undefined) ||
    args.some((word) => LOOKING_FLAGS.test(word));
  return onlyLooks ? "look" : "work";
}

function purposeOf(program: string, operands: readonly string[]): Purpose | undefined {
  if (operands.slice(0, 2).some((word) => INSTALLS.test(word)) && program !== "mvn") return undefined;
  if (program === "node") return operands.includes("--test") ? "test" : undefined;
  if (program === "bundle") return undefined;
  // A name such as `test:unit`, `run-tests.sh` or `:app:assembleDebug` says it in one of its parts.
  const names = [program, ...(TASK_RUNNER.test(program) ? operands : [])].filter(
    (name) => !name.startsWith("-"),
  );
  const parts = names.map((name) => name.replace(/^.*\//, "").split(/[-_:.]|(?=[A-Z])/));
  for (const words of parts) {
    const [purpose] = PURPOSE_NAMES.find(([, pattern]) => words.some((word) => pattern.test(word))) ?? [];
    if (purpose) return purpose;
  }
  return BUILDS_BY_DEFAULT.test(program) && operands.every((word) => word === "all") ? "build" : undefined;
}
