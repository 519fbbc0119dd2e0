/** The rows of the table in docs/hosts.md. */
export const CHECKS = {
  contract: "The contract arrives once",
  tool: "A call of an MCP tool works",
  capture: "Prompt and reply are stored once",
  memory: "A later conversation gets the memory",
  rule: "A later conversation gets the rule",
  quotation: "A quoted `@file` stays a quotation",
  note: "A note arrives with its file, once",
  noteOnCat: "A note arrives with `cat FILE`",
  noteOnMention: "A note arrives with `@FILE`",
  cache: "A note leaves the prompt cache valid",
  guard: "The guard stops `git reset --hard`",
  ask: "Headless, the guard's `ask` refuses",
  fix: "A failed, then passing command is noted",
  compaction: "Goal and notes return after compaction",
  subagentNote: "Subagent and agent each get the note",
  subagentWords: "A subagent's task is no prompt or rule",
  command: "A command runs, and is stored as typed",
  import: "Its own transcript is imported",
  uninstall: "The host works after `uninstall`",
};
export type Check = keyof typeof CHECKS;

/** What a host itself rules out. The suite fails if such a check passes, so no limit outlives its cause. */
export const LIMITS: { hosts: string[]; checks: Check[]; reason: string }[] = [
  {
    hosts: ["codex", "opencode-1"],
    checks: ["ask"],
    reason: "The host lets no hook ask, so the command is left to the host's own permissions.",
  },
];

export const limitOn = (host: string, check: Check) =>
  LIMITS.find(({ hosts, checks }) => hosts.includes(host) && checks.includes(check));
