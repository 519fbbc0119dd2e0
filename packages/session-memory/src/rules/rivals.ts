/** Ways of doing one thing, of which a project takes one. */
export interface Rivals {
  names: string;
  /** Words that say no more than the choice does: "use pnpm to install packages" is "use pnpm". */
  implied?: string;
  /** To choose one is to rule out running the others. */
  arePrograms?: boolean;
}

const INSTALLING = "install installs package dependency deps manage manager management script command run";
const TESTING = "test testing runner framework unit run";

export const RIVALS: readonly Rivals[] = [
  { names: "npm pnpm yarn bun", implied: `${INSTALLING} node js javascript`, arePrograms: true },
  { names: "pip poetry uv pipenv conda pdm", implied: `${INSTALLING} python`, arePrograms: true },
  { names: "jest vitest mocha", implied: TESTING, arePrograms: true },
  { names: "playwright cypress", implied: `${TESTING} e2e browser`, arePrograms: true },
  { names: "docker podman", implied: "container run build", arePrograms: true },
  { names: "terraform tofu pulumi", implied: "infra infrastructure", arePrograms: true },
  { names: "pytest unittest", implied: `${TESTING} python` },
  { names: "prettier biome dprint", implied: "format formatter code run" },
  { names: "black ruff yapf", implied: "format formatter code run python" },
  { names: "tabs spaces", implied: "indent indentation code two four" },
  { names: "single double", implied: "string" },
  { names: "merge rebase squash", implied: "branch" },
  { names: "camel snake kebab pascal", implied: "case name" },
  { names: "axios fetch ky", implied: "http request call client native" },
  { names: "moment dayjs luxon temporal", implied: "date library" },
  { names: "redux zustand jotai mobx", implied: "state management" },
  { names: "zod yup valibot joi", implied: "validation schema" },
  { names: "prisma drizzle typeorm knex", implied: "orm database query" },
  { names: "british american", implied: "english spelling" },
  {
    names:
      "english german french spanish portuguese italian dutch polish russian turkish chinese japanese korean",
  },
  { names: "short brief concise terse detailed verbose long", implied: "give" },
];
