import { expect } from "vitest";
import { mutate, seeded } from "./mutate.js";
import type { Files } from "./scratch.js";

export const IS_THOROUGH = process.env.AMK_TEST_THOROUGH === "1";
export const SEED = Number(process.env.AMK_FUZZ_SEED ?? 1);
export const SCALE = Number(process.env.AMK_FUZZ_SCALE ?? (IS_THOROUGH ? 5 : 1));

/** What JavaScript says of a program's own mistake, and must not be passed off as a fault in the input. */
const SLIP =
  /Cannot (read|destructure|convert|use 'in') .{0,40}|\w+ is not (a function|iterable)|Maximum call stack|Invalid (time value|string length|array length)|\[object Object\]|\[native code\]|\bNaN\b/;

/** The result of `work`, or `undefined` if it was refused as amk refuses: with a code, a cause and a fix. */
export async function orRefused<Result>(work: () => Result | Promise<Result>): Promise<Result | undefined> {
  try {
    const result = await work();
    expect(SLIP.exec(JSON.stringify(result) ?? "")?.[0]).toBeUndefined();
    return result;
  } catch (error) {
    if (error.name !== "AmkError" || !error.code || !error.hint || SLIP.test(error.message)) throw error;
    return undefined;
  }
}

/**
 * Gives `check` each sample as it is, which it must take, and then `runs` seeded mutations of them, which it may also
 * refuse. `AMK_FUZZ_SEED` and `AMK_FUZZ_SCALE` search further.
 */
export async function fuzz(
  samples: readonly string[],
  runs: number,
  check: (text: string, sample: number) => unknown,
) {
  const random = seeded(SEED);
  for (const [index, sample] of samples.entries()) await check(sample, index);

  const failures = new Map<string, string>();
  for (let run = 0; run < runs * SCALE; run++) {
    const index = random(samples.length);
    const text = mutate(random, samples[index]);
    await orRefused(() => check(text, index)).catch((error) => {
      const cause = String(error.stack).split("\n").slice(0, 2).join("").slice(0, 300);
      if (!failures.has(cause)) failures.set(cause, `${cause} on ${difference(samples[index], text)}`);
    });
  }
  expect([...failures.values()], `Seed ${SEED}`).toEqual([]);
}

/** As `fuzz`, with one of `files` mutated at a time, in a folder that holds the others whole. */
export function fuzzFiles(
  folder: { write(files: Files): void },
  files: Record<string, string>,
  runs: number,
  check: (path: string, text: string) => unknown,
) {
  const paths = Object.keys(files);
  folder.write(files);
  return fuzz(Object.values(files), runs, async (text, index) => {
    const path = paths[index];
    folder.write({ [path]: text });
    try {
      return await check(path, text.toWellFormed());
    } finally {
      folder.write({ [path]: files[path] });
    }
  });
}

/** As `fuzzFiles`, but with every file mutated at once, for a check that costs much and reads them all. */
export async function fuzzEachFile(
  folder: { write(files: Files): void },
  files: Record<string, string>,
  runs: number,
  check: (files: Record<string, string>) => unknown,
) {
  const random = seeded(SEED);
  for (let run = 0; run < runs * SCALE; run++) {
    const mutated = Object.fromEntries(
      Object.entries(files).map(([path, text]) => [path, mutate(random, text)]),
    );
    folder.write(mutated);
    const result = await check(mutated);
    expect(SLIP.exec(JSON.stringify(result))?.[0], `Seed ${SEED}, run ${run}`).toBeUndefined();
  }
}

/** The part of `text` that is not the sample's, short enough to read. */
function difference(sample: string, text: string) {
  let start = 0;
  while (start < text.length && text[start] === sample[start]) start++;
  const shown = text.slice(Math.max(0, start - 40)).replace(/(.{1,4}?)\1{50,}/gs, "$1$1…");
  return JSON.stringify(shown.slice(0, 240));
}
