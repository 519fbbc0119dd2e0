import { isDeepStrictEqual } from "node:util";
import { AmkError } from "@amk/core";
import { isRecord } from "../codec.js";

const isAmong = (value: unknown, list: unknown) =>
  Array.isArray(list) && list.some((item) => isDeepStrictEqual(value, item));

const OPERATORS: Record<string, (value: unknown, operand: unknown) => boolean> = {
  $eq: isDeepStrictEqual,
  $ne: (value, operand) => !isDeepStrictEqual(value, operand),
  $gt: (value, operand) => Number(value) > Number(operand),
  $gte: (value, operand) => Number(value) >= Number(operand),
  $lt: (value, operand) => Number(value) < Number(operand),
  $lte: (value, operand) => Number(value) <= Number(operand),
  $in: isAmong,
  $nin: (value, operand) => !isAmong(value, operand),
};

/** Whether an item's value meets a filter of `BaseStore.search`. */
export function passes(value: Record<string, unknown>, filter: Record<string, unknown>): boolean {
  return Object.entries(filter).every(([field, condition]) => {
    const names = isRecord(condition) ? Object.keys(condition) : [];
    if (!isRecord(condition) || names.length === 0 || !names.every((name) => name.startsWith("$")))
      return isDeepStrictEqual(value[field], condition);
    return names.every((name) => operator(name)(value[field], condition[name]));
  });
}

function operator(name: string) {
  const found = OPERATORS[name];
  if (found) return found;
  throw new AmkError("invalid_input", `${JSON.stringify(name)} is not an operator of a filter.`, {
    kind: "usage",
    hint: `Use one of: ${Object.keys(OPERATORS).join(", ")}.`,
  });
}
