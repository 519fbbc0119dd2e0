export { dialectOf, separateComments } from "./comments.js";
export { isTestFile, testRuleOf, type TestRule, type TestVerdict } from "./test-files.js";
export { testSignIn, type TestSign } from "./test-signs.js";
