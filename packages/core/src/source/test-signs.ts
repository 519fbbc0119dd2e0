// What a file's text shows about whether it is a test. Patterns are enough, so no parser is needed.

/**
 * - `suite`: it declares a test, and imports a test runner or extends a test case.
 * - `declares`: it declares a test, but imports no runner, or also uses a web framework.
 * - `imports`: it imports a runner or a library that only tests use, but declares no test.
 * - `server`: it does none of these, and it uses a web framework.
 */
export type TestSign = "suite" | "declares" | "imports" | "server" | "none";

const IMPORT_KEYWORD = String.raw`(?:import|from|\} from|using|use|require|#include|(?:const|let|var) [^=\n]{1,200}= require)`;
const IMPORT_LINE = new RegExp(String.raw`^${IMPORT_KEYWORD}\b.*`, "gm");

/** Matches a line that imports one of these modules, in any language's syntax. */
function importOf(...modules: RegExp[]): RegExp {
  const name = String.raw`(?<![\w./-])(?:${modules.map(({ source }) => source).join("|")})(?![\w-])`;
  return new RegExp(String.raw`^${IMPORT_KEYWORD}\b.{0,200}?${name}`, "m");
}

const RUNNER = importOf(
  /(?:vitest|node:test|bun:test|@jest\/globals|@playwright\/test|mocha|ava)(?=["'])/,
  /pytest|unittest|django\.test|org\.junit|org\.testng|kotlin\.test|Xunit|NUnit|PHPUnit|minitest|XCTest|gtest/,
  /Microsoft\.VisualStudio\.TestTools/,
);
const TEST_LIBRARY = importOf(
  /supertest|chai|sinon|msw|nock|@testing-library|@nestjs\/testing|(?:fastapi|starlette)\.testclient/,
  /rest_framework\.test|factory|org\.mockito|org\.assertj|Moq/,
);
const TEST_DECLARATION =
  /^(?:describe|it|test|suite)(?:\.\w+)?\(|^[ \t]{0,20}(?:(?:async |public )?(?:def|func|function|void) test(?![a-z])|#\[(?:\w+::)?(?:test|rstest)\b|@(?:Parameterized)?Test\b|\[(?:Fact|Theory|Test|TestCase|TestMethod)\b|TEST(?:_[FP])?\(|test ["'].*["'] do\b)|\*testing\.[TB]\b/m;

/** A project's own base class hides the runner, and a test of views imports their web framework. */
const TEST_CASE =
  /^(?:final |public )?class \w+(?:\([^)]{0,300}| extends [\w\\.]*| < [\w:]*)(?:TestCase|Minitest::Test|::IntegrationTest)\b/m;

const WEB_FRAMEWORK = importOf(
  /(?:express|fastify|hono|koa|@nestjs\/common)(?=["'])/,
  /flask|fastapi|django\.urls|org\.springframework\.web|Microsoft\.AspNetCore\.Mvc|Illuminate\\Support\\Facades\\Route/,
);

export function testSignIn(text: string): TestSign {
  if (text.includes("RSpec.") && /^RSpec\.describe\b/m.test(text)) return "suite";
  // One pass over the text finds the few lines that the other patterns can match.
  const imports = text.match(IMPORT_LINE)?.join("\n") ?? "";
  // A server may import a mock library and have a handler named `test_connection`, so its text alone makes it no test.
  if (TEST_DECLARATION.test(text))
    return (RUNNER.test(imports) && !WEB_FRAMEWORK.test(imports)) || TEST_CASE.test(text)
      ? "suite"
      : "declares";
  if (RUNNER.test(imports) || TEST_LIBRARY.test(imports)) return "imports";
  return WEB_FRAMEWORK.test(imports) ? "server" : "none";
}
