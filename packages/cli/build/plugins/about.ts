import manifest from "../../package.json" with { type: "json" };

const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: slug } = process.env;
const repository =
  server && slug ? `${server}/${slug}` : manifest.repository.url.replace(/^git\+|\.git$/g, "");

/** What every manifest says. In a fork's workflow, the repository is the fork. */
export const ABOUT = {
  name: "amk",
  version: manifest.version,
  description: "A local code graph and memory for coding agents, which knows when it is out of date.",
  author: { name: "The amk project" },
  homepage: repository,
  license: manifest.license,
};

export const NODE_VERSIONS = manifest.engines.node;

/** Files by their paths. An object is written as JSON. */
export type Files = Record<string, string | object>;
