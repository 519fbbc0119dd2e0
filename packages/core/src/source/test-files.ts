// The one rule for what a test file is. It weighs where the file is, its text, and the project's runner.
import { posix } from "node:path";
import { runnerMatcher, type ListedProject } from "./runner-patterns.js";
import { testSignIn, type TestSign } from "./test-signs.js";

/** A file that is `probably-test` counts as a test, unless the code graph finds that the product imports it. */
export type TestVerdict = "test" | "probably-test" | "code";
export type TestRule = (path: string, sign?: TestSign) => TestVerdict;

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join("|"));

/** Runners and build tools reserve these paths for tests. */
const RESERVED = anyOf(
  /\.(test|spec)\.\w+$|\.cy\.[jt]sx?$|_test\.(go|dart|exs)$|\.t\.sol$|\.Tests\.ps1$|_SUITE\.erl$/,
  /(^|\/)(conftest\.py|runtests\.jl|tests\.rs)$/,
  /(^|\/)(__(tests?|specs?|e2e|mocks)__|testdata|[^/]*\.(Unit|Integration|Functional|Acceptance|E2E)?Tests?)\//,
  /(^|\/)src\/(test|testFixtures|[a-z\d]+(Test|-tests?)|it|e2e)\/(java|kotlin|scala|groovy|resources)\/|(^|\/)src\/(.*\/)?tests?\/.*\.rs$/,
);

/** Frameworks reserve these paths for the product, whatever the folders and files below are called. */
const PRODUCT =
  /(?<=^|\/)(src\/main\/|app\/(controllers|models|views|helpers|jobs|mailers|Http|Models)\/.*\.(e?rb|php)$|app\/.*\/(route|page|layout)\.[jt]sx?$|routes\/.*\/\+[^/]+$|Controllers\/.*Controller\.cs$)/;
/** Some frameworks serve every file in these folders, and other projects use the same names freely. */
const OFTEN_SERVED = /(^|\/)(pages|server\/api|server\/routes)\//;

/** The kinds of tests that projects keep apart from those which their runner finds by itself. */
const KIND =
  "(?:e2e|end[_-]to[_-]end|unit|integration|functional|acceptance|smoke|system|browser|regression)";

/** The product may have such a folder too, as a school's application has for its exams. */
const TEST_FOLDER = anyOf(
  /(?<=^|\/)([Tt]ests?|fixtures|e2e|[\w.-]+[_-]e2e)\//,
  new RegExp(`(?<=^|/)((tests?|specs?)[_-]${KIND}|${KIND}[_-]?([Tt]ests|specs)|e2e[_-]test)/`),
  /(?<=^|\/)cypress\/(?=(e2e|integration|component|support|fixtures|plugins)\/)/,
  /(?<=^|\/)(spec\/(?=.*\.(rb|lua)$)|step_definitions\/|x?t\/(?=.*\.(t|p[lm])$)|(integration_test|test_driver)\/)/,
  /(?<=^|\/)[^/]*Tests\/(?=.*\.(swift|mm?)$)/,
);

/** These are the usual names of tests, but `BloodTest.java` and `ab_test.py` have them too. */
const TEST_NAME = anyOf(
  /_(test|spec)\.\w+$|(^|\/)(test_[^/]*|tests)\.py$|(^|\/|_)tests?\.rs$|[a-z]Tests?\.(java|kt|cs|php)$/,
  /((^|\/)test_[^/]*|[_-](unit)?tests?|[a-z]Tests?)\.(c|cc|cpp|cxx)$/,
  /(Tests?|Spec|Suite)\.(swift|mm?|scala|groovy|hs)$|_tests\.erl$|(^|\/)test[-_][^/]*\.([rR]|lua|ml|sh)$/,
);
/** These names mark a test only if the file declares one. */
const POSSIBLE_NAME = anyOf(
  /(^|[/._-])(tests?|specs?|e2e)[._-][^/]*$|[a-z](Tests?|Spec|IT)\.\w+$/,
  new RegExp(`(^|/)(${KIND}|specs?|playwright|cypress)/`),
);
/** Each of these marks the top folder of a package. */
const PACKAGE_FILE =
  /(^|\/)(package\.json|pyproject\.toml|setup\.py|go\.mod|Cargo\.toml|composer\.json|Gemfile|pom\.xml|CMakeLists\.txt)$/;

/** What is known of the folders that are named like tests. */
interface Layout {
  /** The top folders of packages. A folder named `test` in one of these is surely for tests. */
  packages: ReadonlySet<string>;
  /** The test folders that hold a file with a test's name. No framework serves such a folder. */
  withTests: ReadonlySet<string>;
}

/** The outermost folder of a path that is named like tests. */
function testFolderOf(path: string): string | undefined {
  const found = TEST_FOLDER.exec(path);
  return found ? path.slice(0, found.index + found[0].length - 1) : undefined;
}

function verdictOf(path: string, sign: TestSign, { packages, withTests }: Layout): TestVerdict {
  if (RESERVED.test(path)) return "test";
  const folder = testFolderOf(path);
  // A whole application can be a fixture, so a test folder above the product's own still counts.
  const product = path.search(PRODUCT);
  if (product >= 0 && product < (folder?.length ?? Infinity) && sign !== "suite") return "code";

  if (folder === undefined && !TEST_NAME.test(path))
    return sign === "suite" || (sign === "declares" && POSSIBLE_NAME.test(path)) ? "probably-test" : "code";
  const showsTests = sign !== "server" && sign !== "none";
  if (showsTests || (folder !== undefined && packages.has(posix.dirname(folder)))) return "test";

  // A server with a test's name may be the product's entry point. One in a test folder is a mock, unless it is imported.
  const isServed =
    folder === undefined ? sign === "server" : OFTEN_SERVED.test(folder) && !withTests.has(folder);
  return isServed ? "code" : "probably-test";
}

/** The rule for one project, which knows its runner's settings and where its packages keep their tests. */
export async function testRuleOf(project: ListedProject): Promise<TestRule> {
  const isNamedByRunner = await runnerMatcher(project);
  const layout = { packages: new Set(["."]), withTests: new Set<string>() };
  for (const path of project.paths) {
    if (PACKAGE_FILE.test(path)) layout.packages.add(posix.dirname(path));
    const [folder, name] = [testFolderOf(path), posix.basename(path)];
    if (folder !== undefined && (RESERVED.test(name) || TEST_NAME.test(name))) layout.withTests.add(folder);
  }
  const included = includedByProduct(project, layout);
  return (path, sign = "none") => {
    const verdict = isNamedByRunner(path) ? "test" : verdictOf(path, sign, layout);
    return verdict === "probably-test" && included.has(path) ? "code" : verdict;
  };
}

/** Django imports a module of routes by its name in a string, which the code graph does not count as an import. */
function includedByProduct(project: ListedProject, layout: Layout): Set<string> {
  const modules = [...project.paths].filter((path) => path.endsWith("/urls.py") || path === "urls.py");
  const judged = (verdict: TestVerdict) =>
    modules.filter((path) => verdictOf(path, "none", layout) === verdict);
  const doubtful = judged("probably-test");
  // A set's loop also visits what is added to it, so this follows one include after another.
  const product = new Set(doubtful.length > 0 ? judged("code") : []);
  for (const path of product) {
    for (const [, name = ""] of (project.read(path) ?? "").matchAll(/\binclude\([\s(]*["']([\w.]+)["']/g)) {
      const file = `/${name.replaceAll(".", "/")}.py`;
      for (const other of doubtful) if (`/${other}`.endsWith(file)) product.add(other);
    }
  }
  return product;
}

const UNKNOWN_LAYOUT: Layout = { packages: new Set(["."]), withTests: new Set() };

/** The rule as far as it goes without the project, as for a file that is gone. */
export function isTestFile(path: string, text?: string): boolean {
  return verdictOf(path, text === undefined ? "none" : testSignIn(text), UNKNOWN_LAYOUT) !== "code";
}

/** Whether a test file has tests of its own, and is not only a helper of others. */
export function holdsTests(path: string, text: () => string): boolean {
  const name = posix.basename(path);
  if (name === "conftest.py") return false;
  const isNamedSo = RESERVED.test(name) || TEST_NAME.test(name) || /\w(Tests?|IT|Spec)\.\w+$/.test(name);
  return isNamedSo || ["suite", "declares"].includes(testSignIn(text()));
}
