import type { Options } from "tsup";
import { thirdPartyNotices } from "./build/third-party-notices.js";

/** Only some users want them. amk finds them by Node's own resolution, if they are installed beside it. */
export const ADD_ONS = ["@amk/semantic-search", "@amk/session-postgres"];

/**
 * A package's `types` script writes its declarations, and its `build` script the rest. Declarations take most of the
 * time, and neither running amk nor testing it needs them.
 */
export function declarations(entry?: Record<string, string>): Options["dts"] {
  if (process.env.npm_lifecycle_event !== "types") return false;
  // tsup sets `baseUrl`, which TypeScript 6 deprecates. What is tagged as internal serves only its own package.
  return { only: true, entry, compilerOptions: { ignoreDeprecations: "6.0", stripInternal: true } };
}

/** How every package is built: a flat ESM `dist/`, so that files beside a chunk are found the same way in the kit. */
export const packageBuild = {
  format: "esm",
  target: "node20",
  clean: true,
  removeNodeProtocol: false,
  esbuildPlugins: [thirdPartyNotices()],
  dts: declarations(),
} satisfies Options;

/**
 * Takes in CommonJS dependencies that require Node's own modules. Left outside, they would crash a user's bundle if it
 * is an ES module, which has no `require`.
 */
export const withBundled = (...names: string[]) =>
  ({
    noExternal: names,
    banner: { js: "const require = (name) => process.getBuiltinModule(name);" },
  }) satisfies Options;
