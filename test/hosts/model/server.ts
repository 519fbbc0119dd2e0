import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import * as zlib from "node:zlib";
import { protocolAt, type Answer, type Response } from "./protocols.js";
import { ModelRequest } from "./request.js";

export interface Step extends Answer {
  /** By this, a check finds the requests around the step. */
  name?: string;
  /** Runs before the answer is sent. */
  before?: () => unknown;
}

/** A request that offers tools takes the next step of the last script that matches it. */
export interface Script {
  steps: Step[];
  /** Words in a user's message, such as a subagent's task. Without them, the script matches any request. */
  when?: string | RegExp;
  /** It also answers a request that offers no tools. */
  isSide?: boolean;
}

export interface Exchange {
  request: ModelRequest;
  /** Both are absent for a side request, such as one for a title. */
  script?: Script;
  step?: Step;
}

/** A scripted model on loopback, which speaks the protocols of all the hosts. */
export async function startModel() {
  let scripts: Script[] = [];
  let exchanges: Exchange[] = [];

  function nextExchange(request: ModelRequest): Exchange {
    for (const script of scripts.toReversed()) {
      const step = script.steps[exchanges.filter((earlier) => earlier.script === script).length];
      const matches =
        (script.isSide || request.tools.length > 0) && request.userText.match(script.when ?? "");
      if (step && matches) return { request, script, step };
    }
    return { request };
  }

  async function answer(incoming: IncomingMessage): Promise<Response | undefined> {
    const { url = "" } = incoming;
    const protocol = incoming.method === "POST" && protocolAt(url);
    if (!protocol)
      return /count_?tokens/i.test(url) ? { json: { input_tokens: 100, totalTokens: 100 } } : undefined;
    const exchange = nextExchange(new ModelRequest(await bodyOf(incoming)));
    exchanges.push(exchange);
    await exchange.step?.before?.();
    return protocol(exchange.step ?? { text: "An answer on the side." }, exchange.request.body, url);
  }

  const server = createServer((incoming, outgoing) => {
    void answer(incoming).then((response) => send(response, outgoing));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** Starts a conversation. The list that is returned grows with each request. */
    play(next: Script[]): Exchange[] {
      scripts = next;
      exchanges = [];
      return exchanges;
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

async function bodyOf(incoming: IncomingMessage) {
  const raw = await buffer(incoming);
  const unpack = { gzip: zlib.gunzipSync, zstd: zlib.zstdDecompressSync }[
    incoming.headers["content-encoding"]
  ];
  return JSON.parse(unpack ? unpack(raw) : raw);
}

function send(response: Response | undefined, outgoing: ServerResponse): void {
  if (response && "events" in response) {
    outgoing.writeHead(200, { "content-type": "text/event-stream" });
    for (const { name, data } of response.events) {
      if (name) outgoing.write(`event: ${name}\n`);
      outgoing.write(`data: ${typeof data === "string" ? data : JSON.stringify(data)}\n\n`);
    }
    outgoing.end();
    return;
  }
  outgoing.writeHead(response ? 200 : 404, { "content-type": "application/json" });
  outgoing.end(
    JSON.stringify(response?.json ?? { error: { message: "The scripted model has no such path." } }),
  );
}
