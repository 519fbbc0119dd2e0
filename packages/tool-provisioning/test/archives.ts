import { gzipSync, strToU8, zipSync } from "fflate";

type Files = Record<string, string | Uint8Array>;

export interface Wheel {
  name: string;
  version: string;
  code?: string;
  metadata?: string;
  script?: string;
}

const BLOCK = 512;

export function tarball(folder: string, files: Files): Uint8Array {
  const blocks = Object.entries(files).flatMap(([path, content]) => {
    const body = Buffer.from(content);
    const header = Buffer.alloc(BLOCK);
    header.write(`${folder}/${path}`);
    header.write("0000755", 100);
    header.write(body.length.toString(8).padStart(11, "0"), 124);
    // Blanks stand for the checksum while it is summed. The 0 marks a plain file.
    header.write(`${" ".repeat(8)}0`, 148);
    header.write(
      `${header
        .reduce((sum, byte) => sum + byte)
        .toString(8)
        .padStart(6, "0")}\0`,
      148,
    );
    return [header, body, Buffer.alloc(-body.length & (BLOCK - 1))];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(2 * BLOCK)]));
}

export const wheelName = ({ name, version }: Wheel) => `${name}-${version}-py3-none-any.whl`;

export function wheel({ name, version, code = "", metadata = "", script }: Wheel): Uint8Array {
  const info = `${name}-${version}.dist-info`;
  const files = {
    [`${name.toLowerCase()}.py`]: code,
    [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}\n${metadata}\n`,
    [`${info}/WHEEL`]: "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    [`${info}/entry_points.txt`]: script ? `[console_scripts]\n${script} = ${name.toLowerCase()}:main\n` : "",
    [`${info}/RECORD`]: "",
  };
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));
}

/** Its build makes the file that `BUILD_MARK` names. */
export function sourcePackage(built: Wheel): Uint8Array {
  return tarball(`${built.name}-${built.version}`, {
    "pyproject.toml": '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]',
    "backend.py": `import os, shutil
open(os.environ["BUILD_MARK"], "w").close()
def build_wheel(folder, *_, **__): return os.path.basename(shutil.copy("${wheelName(built)}", folder))`,
    [wheelName(built)]: wheel(built),
  });
}
