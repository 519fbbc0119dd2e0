// The URLs that a task names. Tracing routes is slow, so a file's path or a link to another site must not count.

export interface NamedUrl {
  method: string | undefined;
  path: string;
}

const URL_IN_TEXT =
  /(?:\b(GET|POST|PUT|PATCH|DELETE)[ \t]+["'`]?|(?<![^\s"'`([=]))(https?:\/\/[^\s/]+|localhost(?::\d+)?)?(\/?[\w:{<$][\w/.:{}<>$%~@-]*)/g;
const OWN_HOST =
  /^(https?:\/\/)?(localhost|127\.0\.0\.1|0\.0\.0\.0|([\w-]+\.)*(example\.\w+|test|local))(:|$)/;
const OF_FILES =
  /^\/(usr|etc|var|tmp|opt|bin|lib|dev|proc|mnt|srv|root|src|Users|home\/[^/]+)\/|\.(?!(json|xml|csv|rss|atom|ics)$)[a-z]\w*(:\d+)*$/;
const MAX_URLS = 4;

export function urlsIn(task: string): NamedUrl[] {
  const urls = new Map<string, NamedUrl>();
  for (const [, method, host, written = ""] of task.matchAll(URL_IN_TEXT)) {
    const path = written.replace(/[.:]+$/, "");
    const isOwn = !host || OWN_HOST.test(host) || path.startsWith("/api/");
    const isLikely = /^\/[a-z]/i.test(path) && !OF_FILES.test(path) && isOwn;
    if (path.includes("/") && (method !== undefined || isLikely))
      urls.set(`${method} ${path}`, { method, path });
  }
  return [...urls.values()].slice(0, MAX_URLS);
}
