import { EditPlan } from "@amk/core/edits";
import { HOSTS } from "../hosts/all.js";
import { AGENTS_FILE, contractIn } from "../hosts/host.js";
import { isPluginHost, PLUGIN_HOSTS } from "../hosts/plugins.js";

/**
 * What a conversation lacks when a plugin serves it: the contract, if the project was set up only for other hosts,
 * and how to run amk, if `script` is the only way.
 */
export function pluginOpening(id: string, root: string, script: string): string {
  const files = new EditPlan(root);
  const obstacle = HOSTS.find((host) => host.id === id)?.contractProblem?.(files);
  const isRead = isPluginHost(id) && PLUGIN_HOSTS[id].fallsBackOnAgentsFile?.(root);
  const contract = obstacle && !obstacle.fix && !isRead ? contractIn(files, AGENTS_FILE) : undefined;
  return [contract, script && `On this machine, run \`amk\` as \`node "${script}"\`.`]
    .filter(Boolean)
    .join("\n\n");
}
