import { skill as codebase } from "@amk/codebase-memory/skill";
import { briefSkill } from "@amk/core/brief";
import { openTools, type Tool } from "@amk/core/tools";
import { skill as session } from "@amk/session-memory/skill";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { createAgent, tool } from "langchain";

function forLangChain(amk: Tool) {
  return tool(async (input) => (await amk.execute(input)).text, {
    name: amk.name,
    description: amk.description,
    schema: amk.inputSchema,
  });
}

/** Answers a question about the repository at `root`. */
export async function ask(model: BaseChatModel, root: string, question: string): Promise<string> {
  const toolbox = await openTools({ root, skills: [briefSkill, codebase, session] });
  try {
    const agent = createAgent({ model, tools: toolbox.tools.map(forLangChain) });
    const { messages } = await agent.invoke({ messages: [{ role: "user", content: question }] });
    return messages.at(-1)?.text ?? "";
  } finally {
    await toolbox.close();
  }
}
