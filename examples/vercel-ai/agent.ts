import { skill as codebase } from "@amk/codebase-memory/skill";
import { briefSkill } from "@amk/core/brief";
import { openTools, type Tool } from "@amk/core/tools";
import { skill as session } from "@amk/session-memory/skill";
import { generateText, jsonSchema, stepCountIs, tool, type LanguageModel } from "ai";

function forVercel(amk: Tool) {
  return tool({
    description: amk.description,
    inputSchema: jsonSchema(amk.inputSchema),
    execute: async (input) => (await amk.execute(input)).text,
  });
}

/** Answers a question about the repository at `root`. */
export async function ask(model: LanguageModel, root: string, question: string): Promise<string> {
  const toolbox = await openTools({ root, skills: [briefSkill, codebase, session] });
  try {
    const tools = Object.fromEntries(toolbox.tools.map((each) => [each.name, forVercel(each)]));
    const { text } = await generateText({ model, tools, prompt: question, stopWhen: stepCountIs(10) });
    return text;
  } finally {
    await toolbox.close();
  }
}
