// V8 lets a heap grow to four times its live size before it collects. A server that drops its caches at each edit
// would then hold hundreds of megabytes of garbage, for as long as the conversation lasts.

const MAX_GROWTH_BYTES = 32_000_000;

let liveBytes = 0;
let collect: (() => void) | undefined;

/** Collects garbage if the heap has grown much. It takes tens of milliseconds, so call it between answers. */
export function trimHeap(): void {
  const { heapUsed } = process.memoryUsage();
  if (heapUsed < Math.max(liveBytes, MAX_GROWTH_BYTES) + MAX_GROWTH_BYTES) return;
  (collect ??= collector())();
  liveBytes = process.memoryUsage().heapUsed;
}

/** The flag is put back, because V8 refuses cached code that was compiled under other flags. */
function collector(): () => void {
  const v8 = process.getBuiltinModule("node:v8");
  try {
    v8.setFlagsFromString("--expose-gc");
    const gc: () => void = process.getBuiltinModule("node:vm").runInNewContext("gc");
    v8.setFlagsFromString("--no-expose-gc");
    return gc;
  } catch {
    // Another runtime keeps its own policy.
    return () => {};
  }
}
