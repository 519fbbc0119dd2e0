import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { relative } from "node:path";
import { isGenerated, isMinified, isSecretFile, listProjectFiles } from "@amk/core/files";
import { describe, expect, test } from "vitest";
import { scratchFolder, scratchRepository } from "../../../../test/support/scratch.js";
import { empty, listed, reasons } from "./listing.js";

describe("folders", () => {
  test("tracked source is kept, whatever its folder or module is called", async () => {
    const folders = ["external", "obj", "build", "scripts", "vendor", "dist", "out", "target", "coverage"];
    const paths = [
      ...folders.map((folder) => `${folder}/a.ts`),
      "package.json",
      "src/.cache/a.ts",
      "src/node_modules/resolve.ts",
      "src/credentials.ts",
      "src/secrets/secret_store.py",
      "kubeconfig.go",
    ];
    expect((await listed(scratchRepository(empty(...paths)).root)).sort()).toEqual(paths.sort());
  });

  test.each([scratchRepository, scratchFolder])(
    "untracked packages, caches and output go (%#)",
    async (make) => {
      const project = make(empty("package.json"));
      project.write(empty("node_modules/a/i.js", "src/__pycache__/a.py", "dist/a.js", "src/build/plan.ts"));
      project.write(empty("env/pyvenv.cfg", "env/lib/a.py", "store/CACHEDIR.TAG", "a.egg-info/PKG-INFO"));

      expect(await listed(project.root)).toEqual(["package.json", "src/build/plan.ts"]);
      expect(await reasons(project.root)).toEqual({
        "a.egg-info/": "cache",
        "dist/": "generated",
        "env/": "dependency",
        "node_modules/": "dependency",
        "src/__pycache__/": "cache",
        "store/": "cache",
      });
    },
  );

  test("committed packages go when an installer left its mark", async () => {
    const { root } = scratchRepository(
      empty("package.json", "node_modules/a/i.js", "go/vendor/modules.txt", "php/vendor/autoload.php"),
    );
    expect(await listed(root)).toEqual(["package.json"]);
  });

  test("the caches in a home folder are left out, and so is what passes the limit", async () => {
    const home = scratchFolder(
      empty(".cargo/a.rs", ".npm/a.js", ".ssh/work", "a.py", "b.py", "c.py", "d/e.py"),
    );
    const { files, excluded } = await listProjectFiles(home.root, { maxFiles: 2 });
    expect(files.map(({ path }) => path)).toEqual(["a.py", "b.py"]);
    expect(excluded.map(({ path, reason }) => `${path} ${reason}`)).toEqual([
      ".cargo/ dependency",
      ".npm/ dependency",
      ".ssh/work secret",
      "c.py too-many-files",
      "d/ too-many-files",
    ]);
  });

  test("a root may be a relative path, but must exist", async () => {
    const project = scratchRepository({ ".gitignore": "*.log", ...empty("a.ts", "a.log") });
    const listing = await listProjectFiles(relative(process.cwd(), project.root));
    expect(listing.source).toBe("git");
    expect(listing.files).toContainEqual({ path: "a.ts", tracked: true, reincluded: false });
    await expect(listProjectFiles(project.path("gone"))).rejects.toMatchObject({ code: "root_not_found" });
  });
});

describe("files", () => {
  test("binaries, lockfiles, minified files and source maps go even when tracked", async () => {
    const { root } = scratchRepository(
      empty("a.PNG", "yarn.lock", "go.sum", "a.min.js", "a.js.map", "lock.ts"),
    );
    expect(await reasons(root)).toEqual({
      "a.PNG": "binary",
      "a.js.map": "generated",
      "a.min.js": "minified",
      "go.sum": "lockfile",
      "yarn.lock": "lockfile",
    });
  });

  test("links and named pipes are reported, never followed", async () => {
    const outside = scratchFolder(empty("private.ts"));
    const project = scratchRepository(empty("a.ts"));
    symlinkSync(outside.root, project.path("folder"));
    symlinkSync(outside.path("private.ts"), project.path("file.ts"));
    symlinkSync(".", project.path("loop"));
    execFileSync("mkfifo", [project.path("pipe.ts")]);

    expect(await listed(project.root)).toEqual(["a.ts"]);
    expect(await reasons(project.root)).toEqual({
      "file.ts": "link",
      folder: "link",
      loop: "link",
      "pipe.ts": "unreadable",
    });
  });

  test("secret files are known by name or place", () => {
    const secret = `.env .env.local api/prod.env tls/server.KEY server.key.bak id_ed25519 id_rsa_work app.jks
      terraform.tfstate.backup prod.tfvars kubeconfig kubeconfig-prod.yaml secrets.yaml aws_credentials.json
      .npmrc .kube/config .docker/config.json .ssh/deploy service-account.json
      secrets.yml.erb credentials.j2 .env.html.erb`;
    const ordinary = `credentials.ts secret_manager.py kubeconfig.go docs/secrets.md environment.ts key.ts
      keys.json packages/secrets/package.json docker/config.json id_rsa.go password.html.erb credentials.html.twig passwords.haml`;
    expect(secret.split(/\s+/).filter((path) => !isSecretFile(path))).toEqual([]);
    expect(ordinary.split(/\s+/).filter(isSecretFile)).toEqual([]);
  });
});

describe("content", () => {
  test.each([
    "// Code generated by stringer; DO NOT EDIT.\n\npackage a",
    "/*\nCopyright The Authors.\n\nLicensed as it says.\n*/\n\n// Code generated by gen. DO NOT EDIT.\npackage a",
    "#!/usr/bin/env python\n# -*- coding: utf-8 -*-\n# Generated by protoc.  DO NOT EDIT!\nimport a",
    "// This file is autogenerated.\n// Please do not modify it.\nexport {}",
    '"""\nDo not edit: generated from the schema.\n"""\nimport a',
    "/**\n * @generated\n */",
    "<?php\n// @generated\n",
  ])("generated: %j", (text) => expect(isGenerated(text)).toBe(true));

  test.each([
    "",
    "// Checks the generated ids.\nexport {}",
    'const banner = "// Code generated by us. DO NOT EDIT.";',
    "/* Writes files. */ const mark = '@generated';",
    "package a\n\n// Code generated by a tool. DO NOT EDIT.",
  ])("written by hand: %j", (text) => expect(isGenerated(text)).toBe(false));

  test("minified means packed code, not a long string or a long file", () => {
    const statement = "function a(b){return c(b)};";
    expect(isMinified(`/* licence */\n${statement.repeat(200)}`)).toBe(true);
    expect(isMinified(`${statement}\n`.repeat(200))).toBe(false);
    expect(isMinified(`export const logo = "${"A".repeat(50_000)}";`)).toBe(false);
    expect(isMinified("")).toBe(false);
  });
});
