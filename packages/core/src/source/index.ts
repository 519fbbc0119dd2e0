export { dialectOf } from "./comments.js";
export { isTestFile, testRuleOf } from "./test-files.js";
export { testSignIn, type TestSign } from "./test-signs.js";
