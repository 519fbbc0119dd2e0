// Only the user's environment can move session memory to a server. A repository's settings could send it anywhere.
import { AmkError, type PostgresStore, type Skill } from "@amk/core";
import { importIfInstalled } from "./import-if-installed.js";

export const SERVER_VARIABLE = "AMK_SESSION_POSTGRES_URL";
const PROJECT_VARIABLE = "AMK_SESSION_POSTGRES_PROJECT";
const ADD_ON = "@amk/session-postgres";

export const sessionServerUrl = (): string | undefined => process.env[SERVER_VARIABLE]?.trim() || undefined;

interface SessionModule {
  skill?: Skill;
  skillWith(store: (root: string) => Promise<PostgresStore>): Skill;
}

/** Session memory's skill, on the server that the environment names, if it names one. */
export function onNamedServer(module: SessionModule): { skill?: Skill } {
  const url = sessionServerUrl();
  return url === undefined ? module : { skill: module.skillWith((root) => storeFor(url, root)) };
}

async function storeFor(url: string, root: string): Promise<PostgresStore> {
  const addOn = await importIfInstalled(ADD_ON, () => import("@amk/session-postgres"));
  if (!addOn) {
    throw new AmkError("skill_not_installed", `${SERVER_VARIABLE} needs ${ADD_ON}, which is not installed.`, {
      hint: `Install it beside amk (npm install ${ADD_ON}), or unset the variable.`,
    });
  }
  const project = process.env[PROJECT_VARIABLE]?.trim() || (await addOn.projectAt(root));
  return addOn.postgresStore({ url, project });
}
