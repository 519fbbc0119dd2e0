import type { Call } from "./script.js";

const JAVASCRIPT = ["install", "i", "add", "ci"];

/** Each package manager's commands that install. */
const INSTALLS = new Map(
  Object.entries({
    npm: JAVASCRIPT,
    pnpm: JAVASCRIPT,
    bun: JAVASCRIPT,
    yarn: ["", "install", "add", "global add"],
    deno: ["install", "add"],
    pip: ["install"],
    pipx: ["install", "inject"],
    pipenv: ["install"],
    poetry: ["install", "add"],
    uv: ["add", "sync", "pip install", "tool install"],
    conda: ["install", "create"],
    mamba: ["install", "create"],
    micromamba: ["install", "create"],
    cargo: ["install", "add"],
    go: ["install", "get"],
    gem: ["install"],
    bundle: ["install", "add"],
    composer: ["install", "require"],
    dotnet: ["add package", "tool install"],
    apk: ["add"],
    ...Object.fromEntries(
      ["apt", "apt-get", "brew", "choco", "dnf", "scoop", "snap", "winget", "yum", "zypper"].map((name) => [
        name,
        ["install"],
      ]),
    ),
  }),
);

/** Options that may come before the command, and take their value as the next word. */
const VALUED = [
  "-C",
  "-F",
  "-o",
  "--cwd",
  "--dir",
  "--directory",
  "--filter",
  "--prefix",
  "--project",
  "--workspace",
];

export function isInstall({ program, args }: Pick<Call, "program" | "args">): boolean {
  if (/^(python[\d.]*|py)$/.test(program) && args[0] === "-m")
    return isInstall({ program: args[1] ?? "", args: args.slice(2) });
  if (args.some((argument) => ["--help", "-h", "--version", "--dry-run"].includes(argument))) return false;

  const valued = program === "npm" ? [...VALUED, "-w"] : VALUED;
  const words = args.filter(
    (argument, index) => !/^[-+]/.test(argument) && !valued.includes(args[index - 1] ?? ""),
  );
  const commands = INSTALLS.get(program.replace(/^pip[\d.]+$/, "pip")) ?? [];
  const isBare = words.length === 0 && !args.includes("-v");
  return commands.some((command) =>
    command === "" ? isBare : `${words.join(" ")} `.startsWith(`${command} `),
  );
}
