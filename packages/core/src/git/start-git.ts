import { spawn } from "node:child_process";
import { PassThrough } from "node:stream";
import { gitInvocation } from "./invocation.js";

/** A git that answers while it runs. The caller must stop it. */
export interface RunningGit {
  output: AsyncIterable<Buffer>;
  write(input: string): void;
  /** Writes the last of its input. */
  end(input: string): void;
  /** Resolves when git has ended: to false if it is missing, failed or was stopped. */
  succeeded: Promise<boolean>;
  stop(): void;
}

/** Starts git in `folder`, for a caller that may need only the start of a long answer. */
export function startGit(folder: string, args: readonly string[]): RunningGit {
  const { command, options } = gitInvocation(folder, args);
  const { env, cwd, windowsHide } = options;
  const git = spawn("git", command, { env, cwd, windowsHide, stdio: ["pipe", "pipe", "ignore"] });
  // A git that stops reading has failed, and says so by its exit status.
  git.stdin.on("error", () => {});
  // Node discards the output of a process that ends before anything reads it.
  const output = git.stdout.pipe(new PassThrough());
  return {
    output,
    write: (input) => void git.stdin.write(input),
    end: (input) => void git.stdin.end(input),
    succeeded: new Promise((answer) => {
      git.on("error", () => answer(false)).on("exit", (status) => answer(status === 0));
    }),
    stop() {
      git.stdin.destroy();
      git.kill();
      git.stdout.unpipe().destroy();
      output.end();
    },
  };
}
