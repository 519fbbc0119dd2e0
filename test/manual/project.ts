import { SHOP } from "../support/shop.js";

/** The shop, with enough around it for every example in the manual. */
export const PROJECT = {
  ...SHOP,
  "package.json": '{ "type": "module", "scripts": { "test": "node --version" } }\n',
  "README.md": "# Shop\n\n## Use\n\nCall `checkout`.\n",
  "src/money.ts": `export function round(amount: number): number {
  return Math.round(amount * 100) / 100;
}

export function formatPrice(amount: number): string {
  return "$" + round(amount);
}

export function legacy(amount: number): string {
  return String(amount);
}
`,
  "src/cart.ts": `import { round } from "./money.js";

export interface Priced {
  total(): number;
}

export class Cart implements Priced {
  prices: number[] = [];

  total(): number {
    return round(this.prices.reduce((sum, price) => sum + price, 0));
  }
}

export function emptyCart(): Cart {
  return new Cart();
}
`,
  "src/pay.ts": `import type { Cart, Priced } from "./cart.js";
import { legacy } from "./money.js";

export const charge = (cart: Cart) => cart.total();
export const quote = (offer: Priced) => offer.total();
export const refund = (order) => legacy(order.total());
`,
  "src/cli.ts": `import type { Cart } from "./cart.js";
import { parseConfig } from "./config.js";
import { charge } from "./pay.js";

export function checkout(cart: Cart, settings: string): string {
  return charge(cart) + " " + parseConfig(settings).currency;
}
`,
  "test/cli.test.ts": `import { emptyCart } from "../src/cart.js";
import { checkout } from "../src/cli.js";

checkout(emptyCart(), "{}");
`,
  "src/upload.ts": "export function uploadFile(path) {\n  return retry(path, 3);\n}\n",
  "src/sync.ts":
    'import { uploadFile } from "./upload.js";\n\nexport const mirror = (path) => uploadFile(path);\n',
  "test/upload.test.ts": 'import { uploadFile } from "../src/upload.js";\nuploadFile("a");\n',
  "src/http/headers.ts": "export function parseAcceptHeader() {}\n",
  "src/http/users.ts": `import express from "express";

export const users = express.Router();
users.post("/", create);
users.get("/:id", show);
if (process.env.DEMO) users.delete("/:id", (request, response) => response.end());

function create() {}
function show() {}
`,
  "src/http/app.ts": `import express from "express";
import { users } from "./users.js";

const app = express();
app.use("/api/users", users);
app.get(process.env.ADMIN_PATH + "/users/export", exportUsers);

function exportUsers() {}
`,
};

/** Work in progress on that project. */
export const EDITS = {
  "README.md": `${PROJECT["README.md"]}It prints the total.\n`,
  "src/money.ts": PROJECT["src/money.ts"].replace(
    /export function legacy.*/s,
    'export function formatTotal(amount: number): string {\n  return "Total: " + round(amount);\n}\n',
  ),
  "src/cart.ts": PROJECT["src/cart.ts"]
    .replace("total(): number {", "total(tax = 0): number {")
    .replace("price, 0", "price, tax"),
};

export const SPEC = `# Retry uploads

## Problem

An upload fails if the connection drops once.

## Acceptance criteria

- [ ] AC1: A failed upload is tried again.

## Approach

Loop in \`src/upload.ts#uploadFile\`.
`;

/** A page with one line of text. Readers rebuild the table of offsets that it lacks. */
export const PDF = `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 200 50]/Contents 4 0 R>> endobj
4 0 obj <</Length 30>> stream
BT 10 20 Td (A report) Tj ET
endstream endobj
trailer
<</Root 1 0 R>>
%%EOF
`;
