import { ensureBuilt } from "./ensure-built.mjs";

// npm runs this to pack the kit or install it from git. pnpm runs it in the middle of our own install.
if (!process.env.npm_config_user_agent?.startsWith("pnpm/")) ensureBuilt();
