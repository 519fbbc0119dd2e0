export { dialectOf } from "./comments.js";
export { holdsTests, isTestFile, testRuleOf } from "./test-files.js";
export { testSignIn, type TestSign } from "./test-signs.js";
export { pytestFilesIn } from "./runner-patterns.js";
