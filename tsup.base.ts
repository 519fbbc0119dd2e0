import type { Options } from "tsup";

/** How every package is built: a flat ESM `dist/`, so that files beside a chunk are found the same way in the kit. */
export const packageBuild = {
  format: "esm",
  target: "node20",
  clean: true,
  removeNodeProtocol: false,
  // tsup sets `baseUrl`, which TypeScript 6 deprecates.
  dts: { compilerOptions: { ignoreDeprecations: "6.0" } },
} satisfies Options;
