import type { Call } from "./script.js";

const JAVASCRIPT = ["install", "i", "add", "ci", "update", "up"];

/** Each package manager's commands that install. */
const INSTALLS = new Map(
  Object.entries({
    npm: JAVASCRIPT,
    pnpm: JAVASCRIPT,
    bun: JAVASCRIPT,
    yarn: ["", "install", "add", "global add", "up", "upgrade"],
    deno: ["install", "add"],
    pip: ["install"],
    pipx: ["install", "inject"],
    pipenv: ["install"],
    poetry: ["install", "add"],
    pdm: ["install", "add"],
    uv: ["add", "sync", "pip install", "tool install"],
    conda: ["install", "create", "env create"],
    mamba: ["install", "create"],
    micromamba: ["install", "create"],
    cargo: ["install", "add"],
    go: ["install", "get"],
    gem: ["install"],
    bundle: ["", "install", "add"],
    composer: ["install", "require"],
    dotnet: ["add package", "tool install"],
    apk: ["add"],
    ...Object.fromEntries(
      ["apt", "apt-get", "brew", "choco", "dnf", "scoop", "snap", "winget", "yum", "zypper"].map((name) => [
        name,
        ["install", "reinstall", "upgrade"],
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
  "--index-url",
  "--prefix",
  "--project",
  "--registry",
  "--workspace",
];

export function isInstall({ program, args }: Pick<Call, "program" | "args">): boolean {
  if (/^(python[\d.]*|py)$/.test(program)) {
    const at = args.findIndex((argument) => !argument.startsWith("-"));
    return args[at - 1] === "-m" && isInstall({ program: args[at] ?? "", args: args.slice(at + 1) });
  }
  if (program === "yarn" && args[0] === "workspace" && args.length > 2)
    return isInstall({ program, args: args.slice(2) });
  if (program === "pacman") return args.some((argument) => /^-S[yu]*$/.test(argument));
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
