// Code for several systems defines one name several times. Calls lead to the definition for Linux.
import { words } from "../words.js";

/** POSIX's headers define these macros. Portable code defines them again under `#ifndef` for systems that lack them. */
export const SYSTEM_MACROS = words(`
  S_ISBLK S_ISCHR S_ISDIR S_ISFIFO S_ISLNK S_ISREG S_ISSOCK WEXITSTATUS WIFEXITED WIFSIGNALED WIFSTOPPED WSTOPSIG
  WTERMSIG FD_CLR FD_ISSET FD_SET FD_ZERO INT64_C UINT64_C assert isinf isnan offsetof va_copy`);

const OTHER_SYSTEM =
  /^\W*(?:defined\W*)?(?:\w*_)?(?:WIN(?:32|64|DOWS)?|MSC|MSVC|MINGW\d*|CYGWIN|APPLE|DARWIN)(?![A-Z])/;
const USUALLY_SET =
  /^__(?:GNUC|STDC|cplusplus|x86_64)|(?:^|_)(?:HAVE|HAS|SUPPORTS?|P?THREADS|LINUX|POSIX|UNIX)(?:_|$)/i;
const WINDOWS_PATH = /(?:^|[/_-])(?:win|win32|win64|w32|windows|msvc|mingw)(?=[/_.-])/i;

const [POSIX, WINDOWS] = [1, 2];

/** A bit for the one system that a file's path names; `undefined` if it names none. */
export function platformsOf(path: string): number | undefined {
  if (WINDOWS_PATH.test(path)) return WINDOWS;
  return /(?:^|[/_-])(?:unix|posix|linux)(?=[/_.-])/i.test(path) ? POSIX : undefined;
}

/** Whether the condition of an `#if` or `#ifdef` is likely false where this file is built. */
export function isUnlikely(condition: string, path = ""): boolean {
  if (/^\s*0\b/.test(condition)) return true;
  return !condition.trimStart().startsWith("!") && OTHER_SYSTEM.test(condition) && !WINDOWS_PATH.test(path);
}

export function isUsuallySet(flag: string): boolean {
  return (
    USUALLY_SET.test(flag) &&
    !/(?:^|_)(?:NO|WITHOUT|DISABLE)_|cplusplus/i.test(flag) &&
    !OTHER_SYSTEM.test(flag)
  );
}

/** Whether a condition depends only on flags that a usual build does not set. */
export function isOptIn(condition: string, isSet: (name: string) => boolean): boolean {
  // If a condition has no negation and no comparison, it is false when all of its flags are unset.
  if (/[!<>=]/.test(condition.replace(/!=\s*0\b/g, ""))) return false;
  const names = condition.match(/\b(?!defined\b)[a-z_]\w*/gi) ?? [];
  const mayBeSet = (name: string) =>
    isSet(name) || name === "__cplusplus" || isUsuallySet(name) || OTHER_SYSTEM.test(name);
  return names.length > 0 && !names.some(mayBeSet);
}

/** Whether a condition compares values, other than those that say which system or compiler this is. */
export function isUndecided(condition: string): boolean {
  const names = condition.match(/\b[a-z_]\w*/gi) ?? [];
  const isKnown = (name: string) => name.startsWith("__") || isUsuallySet(name) || OTHER_SYSTEM.test(name);
  return /[<>]|[=!]=(?!\s*0\b)/.test(condition) && !names.some(isKnown);
}
