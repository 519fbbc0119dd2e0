import { unescape } from "node:querystring";
import type { Kit } from "@amk/core";
import { printable } from "@amk/core/output";
import { ResourceNotFoundError } from "@modelcontextprotocol/server";
import type { Resource, ResourceTemplateType, TextResourceContents } from "@modelcontextprotocol/server";
import type { Documents } from "./documents.js";

export interface Resources {
  list(): Resource[];
  templates(): ResourceTemplateType[];
  read(uri: string): Promise<TextResourceContents>;
}

const MARKDOWN = "text/markdown";

export function skillFileUri(skill: string, file: string): string {
  return `amk://skills/${skill}/${file.split("/").map(encodeURIComponent).join("/")}`;
}

/** Each SKILL.md, and the answers that skills offer for a user to attach, such as the map. */
export async function openResources(kit: Kit, documents: Documents): Promise<Resources> {
  const offered = (await kit.skills()).flatMap(({ name, serving }) =>
    (serving?.resources ?? []).map(({ operation, title, field }) => {
      const path = `${name}/${operation.replaceAll(" ", "-")}`;
      return {
        operation,
        field,
        resource: { uri: `amk://${path}`, name: path, title, mimeType: "text/plain" },
      };
    }),
  );
  const answers = offered.filter(({ field }) => field === undefined);
  const families = offered.flatMap(({ field, ...rest }) => (field === undefined ? [] : [{ ...rest, field }]));

  return {
    list: () => [
      ...answers.map(({ resource }) => resource),
      ...documents.skills().map(({ name, description }) => ({
        uri: skillFileUri(name, "SKILL.md"),
        name,
        description: printable(description),
        mimeType: MARKDOWN,
      })),
    ],

    templates() {
      const templates = families.map(({ field, resource: { uri, name, ...rest } }) => ({
        ...rest,
        uriTemplate: `${uri}/{+${field}}`,
        name: `${name}/${field}`,
      }));
      if (!documents.skills().some(({ files }) => files.length > 1)) return templates;
      const description = "A text file in the folder of one of the team's skills";
      return [...templates, { uriTemplate: "amk://skills/{skill}/{+file}", name: "skill-file", description }];
    },

    async read(uri) {
      const answer = answers.find(({ resource }) => resource.uri === uri);
      if (answer) return { uri, mimeType: "text/plain", text: (await kit.run(answer.operation, {})).text };

      const family = families.find(({ resource }) => uri.startsWith(`${resource.uri}/`));
      if (family) {
        const input = { [family.field]: unescape(uri.slice(family.resource.uri.length + 1)) };
        return { uri, mimeType: "text/plain", text: (await kit.run(family.operation, input)).text };
      }

      // Looked up among the files that exist, so a URI never becomes a path.
      for (const skill of documents.skills()) {
        const file = skill.files.find((each) => skillFileUri(skill.name, each) === uri);
        if (file === undefined) continue;
        return {
          uri,
          mimeType: file.endsWith(".md") ? MARKDOWN : "text/plain",
          text: printable(skill.read(file)),
        };
      }
      throw new ResourceNotFoundError(uri);
    },
  };
}
