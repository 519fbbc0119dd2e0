import { expect, test } from "vitest";
import { runAmk } from "./support/run-amk.js";
import { scratchRepository } from "./support/scratch.js";

test(
  "notes, criteria and facts call code outside a sparse checkout unchecked, not gone",
  { tags: "slow" },
  async () => {
    const { root, git, commit } = scratchRepository({
      "app/test.js": "",
      "lib/cart.js": "export function total() {\n  return 1;\n}\n",
      ".agent/work/sum/PRD.md": "# Sum\n\n## Acceptance criteria\n\n- [ ] AC1: It adds up\n",
    });
    const amk = async (line: string, ...more: string[]) =>
      (await runAmk(root, [...line.split(" "), ...more])).stdout;
    await amk("notes add --kind decision --title Totals --anchor lib/cart.js#total");
    await amk("spec verify sum AC1 --anchor lib/cart.js#total --test app/test.js -- git --version");
    await amk("remember", "Rounding is done in lib/cart.js alone");
    commit();
    git("sparse-checkout", "set", "app", ".agent");

    expect(await amk("notes check")).toContain(
      "lib/cart.js#total was not checked: lib/cart.js is outside this sparse",
    );
    expect(await amk("spec status sum")).toMatch(/AC1 \[unchecked\].*outside this sparse checkout/);
    expect(await amk("recall rounding")).toContain("lib/cart.js may have changed (not checked out)");
  },
);
