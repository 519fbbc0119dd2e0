import { systemErrorCode } from "@amk/core";

export async function importIfInstalled<Module>(
  packageName: string,
  load: () => Promise<Module>,
): Promise<Module | undefined> {
  try {
    return await load();
  } catch (error) {
    // A package that is present but lacks a dependency of its own is broken, not absent.
    const isAbsent =
      systemErrorCode(error) === "ERR_MODULE_NOT_FOUND" && String(error).includes(`'${packageName}'`);
    if (isAbsent) return undefined;
    throw error;
  }
}
