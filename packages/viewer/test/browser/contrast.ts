import { expect, test } from "vitest";
import { openMarket } from "./market.js";

/** Runs in the page. It draws a tile in every state that the style sheet knows, and a pin in every tone. */
function ratiosOfEveryTile() {
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  function luminanceOf(...layers: [color: string, opacity: number][]) {
    for (const [color, opacity] of layers) {
      Object.assign(pixel, { fillStyle: color, globalAlpha: opacity });
      pixel.fillRect(0, 0, 1, 1);
    }
    const [red, green, blue] = [...pixel.getImageData(0, 0, 1, 1).data]
      .map((value) => value / 255)
      .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  }

  const map = document.querySelector(".treemap");
  const real = [...map.querySelectorAll(".tile")].find((tile) => tile.querySelector(".size"));
  const rules = [...document.styleSheets[0].cssRules].map(({ selectorText }) => selectorText);
  const tones = rules.flatMap((selector) => /^\[data-tone="?(\w+)"?\]$/.exec(selector)?.[1] ?? []);
  const drawn = [];
  const draw = (name: string, isMuted: boolean, element: HTMLElement, tone?: string) => {
    const holder = map.appendChild(document.createElement("div"));
    holder.className = isMuted ? "muted" : "";
    if (tone) element.dataset.tone = tone;
    drawn.push({ name: `${name} ${tone ?? ""} ${isMuted ? "muted" : ""}`, box: holder.appendChild(element) });
  };
  for (const classes of ["tile", "tile open", "tile aside", "tile open aside"]) {
    for (const isCurrent of [false, true]) {
      const tile = (hue: number) => {
        const copy = Object.assign(real.cloneNode(true), {
          className: classes,
          ariaCurrent: String(isCurrent),
        });
        copy.style.setProperty("--hue", hue);
        return copy;
      };
      const name = `${classes} ${isCurrent ? "selected" : ""}`;
      for (let hue = 0; hue < 360; hue += 15) draw(`${name} ${hue}`, false, tile(hue));
      for (const tone of [undefined, ...tones]) draw(name, true, tile(0), tone);
    }
  }
  for (const tone of ["bad", "warn", "good", "plain"])
    draw(
      "pin",
      false,
      Object.assign(document.createElement("span"), { className: "pin", textContent: "2" }),
      tone,
    );

  const paper = getComputedStyle(document.body).backgroundColor;
  const ratios = drawn.flatMap(({ name, box }) =>
    (box.children.length > 0 ? [...box.children] : [box]).map((text) => {
      const behind = [
        [paper, 1],
        [getComputedStyle(box).backgroundColor, 1],
      ];
      const { color, opacity } = getComputedStyle(text);
      const pair = [luminanceOf(...behind), luminanceOf(...behind, [color, Number(opacity)])];
      return {
        name: `${name} ${text.className}`,
        ratio: (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05),
      };
    }),
  );
  return { tones: tones.length, ratios };
}

export function contrastTests() {
  test.each(["light", "dark"])(
    "all text on the map has WCAG's 4.5 to 1 in the %s theme",
    async (colorScheme) => {
      const { page } = await openMarket("map", { colorScheme });
      await page.locator(".tile .size").first().waitFor();
      const { tones, ratios } = await page.evaluate(ratiosOfEveryTile);
      expect([tones, ratios.length > 500]).toEqual([9, true]);
      expect(ratios.filter(({ ratio }) => ratio < 4.5)).toEqual([]);
    },
  );
}
