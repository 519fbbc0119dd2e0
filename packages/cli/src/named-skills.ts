// Other people's skills. Only the user names them, in their own home or environment, so a clone can load no code.
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { AmkError, systemErrorCode, type Skill } from "@amk/core";
import { amkHome } from "@amk/core/project";

/** No path and no URL: Node looks for a package beside amk, and never in the project that amk works on. */
const PACKAGE_NAME = /^(?:@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*$/i;
const HAS_NO_SUBPATH = ["ERR_PACKAGE_PATH_NOT_EXPORTED", "ERR_MODULE_NOT_FOUND"];

export const namesFile = () => join(amkHome(), "skills.txt");

/** The packages in `skills.txt` and in `AMK_SKILLS`. */
export async function namedPackages(): Promise<string[]> {
  const file = namesFile();
  // Every hook comes this way, and most users have no such file.
  const listed = existsSync(file) ? (await import("@amk/core/text")).readText(realpathSync(file)) : "";
  const words = `${listed.replace(/#.*/g, "")} ${process.env.AMK_SKILLS ?? ""}`.match(/[^\s,]+/g);
  return [...new Set(words)];
}

/** A package offers its skill at `./skill`, as amk's own do, or else from its main module. */
export async function importSkill(packageName: string): Promise<{ skill?: Skill }> {
  if (!PACKAGE_NAME.test(packageName)) {
    throw new AmkError("invalid_skill", `${JSON.stringify(packageName)} is not the name of a package.`, {
      hint: `Install the skill beside amk, and give its package's name in ${namesFile()} or AMK_SKILLS.`,
    });
  }
  const load = (subpath: string) => import(`${packageName}${subpath}`);
  try {
    return await load("/skill");
  } catch (error) {
    const isAboutSubpath = /[/\\]skill'/.test(String(error));
    if (isAboutSubpath && HAS_NO_SUBPATH.includes(systemErrorCode(error) ?? "")) return load("");
    throw error;
  }
}
