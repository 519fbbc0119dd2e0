import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, vi } from "vitest";

// Test files share a process, so each leaves the environment and the clock as it found them.
const before = { ...process.env };

// No test, and no process that a test starts, may see the developer's own settings or data.
const home = realpathSync(mkdtempSync(join(tmpdir(), "amk-home-")));
process.env.REAL_HOME ??= process.env.HOME;
Object.assign(process.env, {
  HOME: home,
  USERPROFILE: home,
  XDG_CONFIG_HOME: join(home, ".config"),
  AMK_HOME: join(home, "amk"),
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "amk tests",
  GIT_AUTHOR_EMAIL: "tests@example.com",
  GIT_COMMITTER_NAME: "amk tests",
  GIT_COMMITTER_EMAIL: "tests@example.com",
});

for (const name of Object.keys(process.env)) {
  if (
    /^(?:CLAUDE_CONFIG_DIR$|(?:CODEX|COPILOT|GEMINI_CLI|XDG_DATA)_HOME$|AMK_SESSION_|AMK_SKILLS$|AGENT_MEMORY_KIT_)/.test(
      name,
    )
  )
    delete process.env[name];
}

afterAll(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  for (const name of Object.keys(process.env)) if (!(name in before)) delete process.env[name];
  Object.assign(process.env, before);
  rmSync(home, { recursive: true, force: true });
});
