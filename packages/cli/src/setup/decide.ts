import { isUserLevel, titlesOf } from "../hosts/all.js";
import type { HostId } from "../hosts/ids.js";
import { FEATURES, hostUnion, type Choices, type Feature } from "./choices.js";

/** What the command line says. A feature that it leaves out stays as it is. */
export interface Wishes extends Partial<Record<Feature, boolean>> {
  hosts?: readonly HostId[];
}

export interface Situation {
  /** Absent the first time. */
  recorded?: Choices;
  detected: readonly HostId[];
  /** Present when there is someone to ask. */
  ask?: (question: string, usual: boolean) => Promise<boolean>;
}

/** Joins what was asked before to what is asked now. `unserved` are the features for which no host was found. */
export async function decide(earlier: Choices, wishes: Wishes, { recorded, detected, ask }: Situation) {
  const targets = hostUnion(wishes.hosts ?? [...earlier.hosts, ...detected.filter((id) => !isUserLevel(id))]);
  const choices = { ...earlier, hosts: hostUnion(earlier.hosts, wishes.hosts ?? (recorded ? [] : targets)) };
  const unserved: Feature[] = [];

  for (const feature of FEATURES) {
    const able = targets.filter((id) => feature === "mcp" || !isUserLevel(id));
    let isWanted = wishes[feature];
    if (isWanted === undefined && ask && !recorded && able.length > 0 && feature !== "guard")
      isWanted = await ask(`${QUESTIONS[feature]} ${titlesOf(able)}?`, true);

    if (isWanted) {
      choices[feature] = hostUnion(choices[feature], able);
      choices.hosts = hostUnion(choices.hosts, able);
      if (able.length === 0 && !wishes.hosts) unserved.push(feature);
    } else if (isWanted === false) {
      choices[feature] = choices[feature].filter((id) => wishes.hosts && !wishes.hosts.includes(id));
    }
  }

  const mayOffer = ask && !wishes.hosts && wishes.mcp !== false && (wishes.mcp || !recorded);
  for (const id of mayOffer
    ? detected.filter((each) => isUserLevel(each) && !choices.mcp.includes(each))
    : []) {
    if (await ask?.(`Add the MCP server to your user-level settings for ${titlesOf([id])}?`, false))
      choices.mcp = hostUnion(choices.mcp, [id]);
  }
  return { choices, unserved: unserved.filter((feature) => choices[feature].length === 0) };
}

const QUESTIONS = {
  hooks: "Wire hooks, which record conversations on this machine and recall them, into",
  mcp: "Register the MCP server with",
};
