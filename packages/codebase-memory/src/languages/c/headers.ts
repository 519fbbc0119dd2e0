export function isHeaderPath(path: string): boolean {
  return !/\.(?:c(?!uh$)[^./]*|hip)$/i.test(path);
}
