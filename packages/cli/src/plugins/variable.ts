/**
 * Set by a plugin for the amk that it starts. It holds the path by which an agent can run amk, where the project's
 * launcher would find none, and is otherwise empty.
 */
export const PLUGIN_VARIABLE = "AMK_PLUGIN";
