/** Follows one test runner's lines in a command's output. */
export interface Reader {
  runner: string;
  /** Takes a line without its colours or outer spaces, and says whether it was the runner's. */
  read(line: string): boolean;
  /** Whether any test passed. It is `undefined` if the runner has not said. */
  anyPassed(): boolean | undefined;
}
