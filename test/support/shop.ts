/** The small project that the examples in the READMEs and the manual speak of. */
export const SHOP = {
  "src/cart.ts": `export class Cart {
  prices: number[] = [];

  total(): number {
    return this.prices.reduce((sum, price) => sum + price, 0);
  }
}
`,
  "src/config.ts": `export function parseConfig(text: string): { currency: string } {
  return JSON.parse(text);
}
`,
  "src/cli.ts": `import { Cart } from "./cart.js";
import { parseConfig } from "./config.js";

export function checkout(cart: Cart, settings: string): string {
  return cart.total() + " " + parseConfig(settings).currency;
}
`,
  "src/refunds.py": `def can_refund(days_since_order):
    return days_since_order <= 90
`,
};
