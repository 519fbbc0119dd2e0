import { round } from "./round.js";

/** Adds up the basket. */
export const total = (prices: number[]): number => round(prices.reduce((sum, price) => sum + price, 0));
