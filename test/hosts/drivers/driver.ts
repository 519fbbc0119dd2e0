import type { Script, Step } from "../model/server.js";

/** What the suite knows about one real host. */
export interface Driver {
  /** Its key in `versions.json`. */
  name: string;
  title: string;
  /** What `amk init --host` calls it. */
  id: string;
  /** Its program, within the `node_modules` of its installation. */
  program: string;
  /** The variables and the files in the home folder that lead it to the model at `url`, and make it trust `root`. */
  settings(url: string, root: string): { variables: Record<string, string>; files?: Record<string, string> };
  /** The arguments for one headless conversation. */
  args(prompt: string): string[];
  /** The arguments that run one of the project's commands, if it can do so headless. */
  commandArgs?: (name: string, words: string) => string[];
  /** If it cannot: the arguments that open it in a terminal, and enter `line`. */
  terminalArgs?: (line: string) => string[];

  shell(command: string): Step;
  read(path: string): Step;
  mcp(tool: string, args: object): Step;
  /** Starts a subagent and waits for it. */
  delegate(task: string): Step[];
  /** A subagent's last step, if plain words do not end it. */
  report?(text: string): Step;
  /** The count of input tokens at which it compacts, and the script that writes the summary. */
  compaction: {
    used: number;
    summary: (text: string) => Script;
    /** For a host that compacts only between turns: the arguments that resume the last conversation. */
    resumeArgs?: string[];
  };
}

export const KEY = "made-up-key";
