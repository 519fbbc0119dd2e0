import { realpathSync } from "node:fs";
import { AmkError, messageOf } from "@amk/core";
import { readText } from "@amk/core/text";
import { importIfInstalled } from "../import-if-installed.js";

/** Encrypts or decrypts a stream. */
export type Cipher = (input: ReadableStream<Uint8Array>) => Promise<ReadableStream<Uint8Array>>;

/** How an encrypted archive may be opened. */
export interface Keys {
  identityFiles: readonly string[];
  passphrase(): Promise<string>;
}

export const AGE_HEADER = "age-encryption.org/v1\n";

const PUBLIC_KEY = /^age1[a-z0-9]+$/;
const SECRET_KEY = /^AGE-SECRET-KEY-/;

/** An optional peer: with its ciphers it is many times the size of the CLI. */
async function loadAge() {
  const age = await importIfInstalled("age-encryption", () => import("age-encryption"));
  if (age) return age;
  throw new AmkError("age_not_installed", "Encrypted backups need age-encryption, which is not installed.", {
    hint: "Install it beside @amk/cli: npm install age-encryption",
  });
}

export async function encryptWithPassphrase(passphrase: () => Promise<string>): Promise<Cipher> {
  const encrypter = new (await loadAge()).Encrypter();
  encrypter.setPassphrase(await passphrase());
  return (input) => encrypter.encrypt(input);
}

/** Each recipient is a public key, or a file of keys. A secret key in a file stands for its public one. */
export async function encryptTo(recipients: readonly string[]): Promise<Cipher> {
  const { Encrypter, identityToRecipient } = await loadAge();
  const encrypter = new Encrypter();
  for (const recipient of recipients) {
    const isKey = PUBLIC_KEY.test(recipient);
    for (const key of isKey ? [recipient] : keysIn(recipient)) {
      try {
        encrypter.addRecipient(SECRET_KEY.test(key) ? await identityToRecipient(key) : key);
      } catch {
        throw invalidKey(
          isKey ? `${key} is not a valid age key.` : `${recipient} holds something other than age keys.`,
        );
      }
    }
  }
  return (input) => encrypter.encrypt(input);
}

/** `header` is the start of the archive, which says whether a passphrase or a key opens it. */
export async function decryptWith(keys: Keys, archive: string, header: string): Promise<Cipher> {
  const decrypter = new (await loadAge()).Decrypter();
  const needsPassphrase = header.startsWith(`${AGE_HEADER}-> scrypt `);
  if (needsPassphrase) decrypter.addPassphrase(await keys.passphrase());
  else if (keys.identityFiles.length === 0) {
    throw new AmkError("key_required", `${archive} is encrypted.`, {
      kind: "usage",
      hint: "Name the file that holds its secret key with --identity.",
    });
  }

  for (const file of keys.identityFiles) {
    for (const key of keysIn(file)) {
      try {
        decrypter.addIdentity(key);
      } catch {
        throw invalidKey(`${file} holds something other than secret age keys.`);
      }
    }
  }

  return (input) =>
    decrypter.decrypt(input).catch((error: unknown) => {
      if (!messageOf(error).startsWith("no identity matched")) throw error;
      const what = needsPassphrase ? "passphrase" : "key";
      throw new AmkError("wrong_key", `That ${what} does not open ${archive}.`, {
        hint: `Nothing was changed. Give the ${what} that it was encrypted with.`,
      });
    });
}

// No message here, or in a caller, may repeat what a key file holds.
function keysIn(file: string): string[] {
  if (file.includes("AGE-SECRET-KEY-"))
    throw invalidKey("A secret key must be in a file, not on the command line.");
  let text: string;
  try {
    text = readText(realpathSync(file));
  } catch (error) {
    throw invalidKey(`The key file ${file} cannot be read (${messageOf(error)}).`);
  }
  const keys = text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "" && !line.startsWith("#"));
  if (keys.length === 0) throw invalidKey(`${file} holds no key.`);
  return keys;
}

function invalidKey(message: string): AmkError {
  return new AmkError("invalid_key", message, {
    kind: "usage",
    hint: 'Use keys as "age-keygen" writes them, one a line. SSH keys and plugins are not supported.',
  });
}
