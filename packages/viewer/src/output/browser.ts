import { messageOf, type Reporter } from "@amk/core";

/** Opens a file in `BROWSER`, or else the default one, where there is a screen. Says whether one was started. */
export async function openInBrowser(path: string, { onWarning }: Reporter): Promise<boolean> {
  const { BROWSER, CI, DISPLAY, WAYLAND_DISPLAY, WSL_DISTRO_NAME } = process.env;
  const hasScreen = !CI && (process.platform !== "linux" || DISPLAY || WAYLAND_DISPLAY || WSL_DISTRO_NAME);
  if (BROWSER === "none" || !(BROWSER || hasScreen)) return false;
  try {
    const { default: open } = await import("open");
    await open(path, BROWSER ? { app: { name: BROWSER } } : {});
    return true;
  } catch (error) {
    onWarning?.(`No browser could be started: ${messageOf(error)}`);
    return false;
  }
}
