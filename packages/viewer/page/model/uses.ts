// Unpacks the lists of numbers in which the page is given each symbol's uses.
import type { Atlas, Region, Spot } from "./atlas.js";

export interface UseList {
  items: (Spot & { role: string })[];
  total: number;
}

export interface Uses {
  callers: UseList;
  callees: { items: Region[]; total: number };
  certain: UseList;
  possible: UseList;
  /** `undefined` where the text was not searched. There may then be more possible uses too. */
  mentions: UseList | undefined;
}

const NUMBERS_OF_A_USE = 4;

/** `number` is the symbol's position in the atlas. */
export function usesOf({ code: { details }, symbols }: Atlas, number: number): Uses | undefined {
  const packed = details?.uses[number];
  if (!packed) return undefined;
  const nameAt = (position = -1) => details.names[position];
  function unpack([total = 0, ...numbers]: readonly number[] = []): UseList {
    const items = Array.from({ length: numbers.length / NUMBERS_OF_A_USE }, (_, row) => {
      const [path, line, from, role] = numbers.slice(row * NUMBERS_OF_A_USE, (row + 1) * NUMBERS_OF_A_USE);
      return { path: nameAt(path) ?? "", line, symbol: nameAt(from), role: nameAt(role) ?? "" };
    });
    return { items, total };
  }
  const [total = 0, ...callees] = packed.callees ?? [];
  return {
    callers: unpack(packed.callers),
    callees: { items: callees.flatMap((each) => symbols[each] ?? []), total },
    certain: unpack(packed.certain),
    possible: unpack(packed.possible),
    mentions: packed.isSearched ? unpack(packed.mentions) : undefined,
  };
}

export const callerCount = ({ code }: Atlas, number: number): number =>
  code.details?.uses[number]?.callers?.[0] ?? 0;
