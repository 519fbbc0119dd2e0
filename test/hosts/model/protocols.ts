import { randomUUID } from "node:crypto";

/** One answer of the scripted model: words, a call of a tool, or both. */
export interface Answer {
  text?: string;
  tool?: string;
  args?: object;
  /** For a tool that takes free text instead of `args`. */
  input?: string;
  namespace?: string;
  /** The input tokens to report. A large count makes a host compact the conversation. */
  used?: number;
}

/** Either one JSON body, or server-sent events. */
export type Response = { json: object } | { events: { name?: string; data: object | string }[] };
type Protocol = (answer: Answer, request: { model?: string; stream?: boolean }, url: string) => Response;

const id = (prefix: string) => `${prefix}_${randomUUID().replaceAll("-", "")}`;
const typed = (type: string, rest = {}) => ({ name: type, data: { type, ...rest } });

const messages: Protocol = ({ text, tool, args, used = 100 }, { model, stream }) => {
  const content = [
    ...(text ? [{ type: "text", text }] : []),
    ...(tool ? [{ type: "tool_use", id: id("toolu"), name: tool, input: args }] : []),
  ];
  const stop_reason = tool ? "tool_use" : "end_turn";
  const usage = { input_tokens: used, output_tokens: 10 };
  const message = { id: id("msg"), type: "message", role: "assistant", model, content, stop_reason, usage };
  if (!stream) return { json: message };

  const blocks = content.flatMap((block, index) => {
    const [empty, delta] =
      block.type === "text"
        ? [{ text: "" }, { type: "text_delta", text }]
        : [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(args) }];
    return [
      typed("content_block_start", { index, content_block: { ...block, ...empty } }),
      typed("content_block_delta", { index, delta }),
      typed("content_block_stop", { index }),
    ];
  });
  return {
    events: [
      typed("message_start", { message: { ...message, content: [], stop_reason: null } }),
      ...blocks,
      typed("message_delta", { delta: { stop_reason }, usage }),
      typed("message_stop"),
    ],
  };
};

const responses: Protocol = ({ text, tool, args, input, namespace, used = 100 }) => {
  const content = [{ type: "output_text", text, annotations: [] }];
  const call =
    input === undefined
      ? { type: "function_call", arguments: JSON.stringify(args) }
      : { type: "custom_tool_call", input };
  const output = [
    ...(text ? [{ type: "message", id: id("msg"), role: "assistant", content }] : []),
    ...(tool ? [{ id: id("fc"), call_id: id("call"), name: tool, namespace, ...call }] : []),
  ].map((item) => ({ ...item, status: "completed" }));
  const response = { id: id("resp") };
  const usage = { input_tokens: used, output_tokens: 10, total_tokens: used + 10 };
  return {
    events: [
      typed("response.created", { response }),
      ...output.map((item, output_index) => typed("response.output_item.done", { item, output_index })),
      typed("response.completed", { response: { ...response, status: "completed", output, usage } }),
    ],
  };
};

const chat: Protocol = ({ text, tool, args, used = 100 }, { model, stream }) => {
  const call = { name: tool, arguments: JSON.stringify(args) };
  const tool_calls = tool && [{ index: 0, id: id("call"), type: "function", function: call }];
  const message = { role: "assistant", content: text ?? null, tool_calls };
  const finish_reason = tool ? "tool_calls" : "stop";
  const usage = { prompt_tokens: used, completion_tokens: 10, total_tokens: used + 10 };
  const base = { id: id("chat"), created: 1, model };
  if (!stream)
    return {
      json: { ...base, object: "chat.completion", choices: [{ index: 0, message, finish_reason }], usage },
    };

  const chunk = { ...base, object: "chat.completion.chunk" };
  return {
    events: [
      { data: { ...chunk, choices: [{ index: 0, delta: message, finish_reason: null }] } },
      { data: { ...chunk, choices: [{ index: 0, delta: {}, finish_reason }], usage } },
      { data: "[DONE]" },
    ],
  };
};

const generateContent: Protocol = ({ text, tool, args, used = 100 }, _request, url) => {
  const parts = [...(text ? [{ text }] : []), ...(tool ? [{ functionCall: { name: tool, args } }] : [])];
  const data = {
    candidates: [{ index: 0, content: { role: "model", parts }, finishReason: "STOP" }],
    usageMetadata: { promptTokenCount: used, candidatesTokenCount: 10, totalTokenCount: used + 10 },
  };
  return url.includes("stream") ? { events: [{ data }] } : { json: data };
};

const ROUTES: [RegExp, Protocol][] = [
  [/\/messages(\?|$)/, messages],
  [/\/responses$/, responses],
  [/\/chat\/completions/, chat],
  [/generateContent/i, generateContent],
];

export const protocolAt = (url: string) => ROUTES.find(([path]) => path.test(url))?.[1];
