import type { Call } from "../../tracer/call.js";
import type { Router } from "../../tracer/table.js";
import { settingText, soleSetting, withDefaults } from "../../tracer/texts.js";
import { force, optionOf, type Known } from "../../tracer/values.js";

/**
 * Gives a setting such as `app.apiPrefix` the value that `registerAs("app", factory)` has for it. The factories are the
 * fields of `namespaces`.
 */
export function configured(text: string, namespaces: Router, call: Call): string {
  const setting = soleSetting(text);
  const [namespace = "", ...keys] = setting?.name.split(".") ?? [];
  if (!setting || !namespaces.fields.has(namespace)) return text;
  const value = keys.reduce<Known>(optionOf, force(call.invoke(namespaces.fields.get(namespace))));
  if (typeof value !== "string") return text;
  return soleSetting(value) ? value : settingText({ name: setting.name, default: withDefaults(value) });
}
