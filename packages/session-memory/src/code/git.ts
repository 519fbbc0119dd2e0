/** Core's `runGit`, loaded on first use: a prompt hook seldom needs it, and `node:child_process` is slow to load. */
export async function runGit(root: string, args: readonly string[]): Promise<string | undefined> {
  return (await import("@amk/core/git")).runGit(root, args);
}
