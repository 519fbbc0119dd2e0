export const cursor = { folder: ".cursor", files: [".cursorrules"] };
