// Swift's scanner takes its state from `calloc(0, 4)`, so each parse starts with whatever was left in the heap. That is
// nearly always a large number, but now and then it is zero, and a file with a `#` then gets another tree and other
// fingerprints. The scanner is made to start with a large number every time, because stored anchors were taken so.

/** The function that makes the state, after its length: `return calloc(0, 4)`. */
const PUBLISHED = Buffer.from("08" + "00" + "410041041000" + "0b", "hex");
/** `state = calloc(1, 4); *state = 0xffffffff; return state`. */
const MENDED = Buffer.from("13" + "01017f" + "4101410410002200" + "417f360200" + "2000" + "0b", "hex");

const HEADER_BYTES = 8;

export function mendGrammar(name: string, wasm: Buffer): Buffer {
  if (name !== "swift") return wasm;
  const at = wasm.indexOf(PUBLISHED);
  if (at < 0 || at !== wasm.lastIndexOf(PUBLISHED))
    throw new Error("The Swift grammar has changed. Update its patch in build/mend-grammar.ts.");

  // Each section is an id, a size and a body. The one that holds the function grows.
  let section = sectionAt(wasm, HEADER_BYTES);
  while (section.end <= at) section = sectionAt(wasm, section.end);
  return Buffer.concat([
    wasm.subarray(0, section.start + 1),
    encodeSize(section.end - section.body + MENDED.length - PUBLISHED.length),
    wasm.subarray(section.body, at),
    MENDED,
    wasm.subarray(at + PUBLISHED.length),
  ]);
}

/** A size is written seven bits to a byte, lowest first. The top bit says that another byte follows. */
function sectionAt(wasm: Buffer, start: number) {
  let [body, size] = [start + 1, 0];
  for (let shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
    byte = wasm.readUInt8(body++);
    size |= (byte & 0x7f) << shift;
  }
  return { start, body, end: body + size };
}

function encodeSize(size: number): Buffer {
  return Buffer.from([0, 7, 14, 21, 28].map((shift) => ((size >>> shift) & 0x7f) | (shift < 28 ? 0x80 : 0)));
}
