import { defineConfig } from "tsup";
import { packageBuild, withBundled } from "../../tsup.base.js";

export default defineConfig({
  ...packageBuild,
  ...withBundled("pg"),
  entry: ["src/index.ts"],
  // pg can load a native add-on instead of its own protocol, which amk neither ships nor wants.
  define: { "process.env.NODE_PG_FORCE_NATIVE": "false" },
  esbuildPlugins: [
    ...packageBuild.esbuildPlugins,
    {
      name: "without-pg-native",
      setup(build) {
        build.onResolve({ filter: /^pg-native$/ }, ({ path }) => ({ path, namespace: "absent" }));
        build.onLoad({ filter: /./, namespace: "absent" }, () => ({ contents: "module.exports = null;" }));
      },
    },
  ],
});
