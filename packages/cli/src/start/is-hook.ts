/** A hook holds up the user at every prompt, so it has an entry point that loads nothing else. */
export const isHook = (args: readonly string[]): boolean =>
  args[0] === "hook" && !args.includes("--help") && !args.includes("-h");
