import { createInterface } from "node:readline";
import { objectAt, parseObject } from "../hosts/payload.js";

/** An MCP server with no tools and no instructions. One that exited would be shown to the user as broken. */
export function serveNothing(): void {
  createInterface({ input: process.stdin }).on("line", (line) => {
    const request = parseObject(line) ?? {};
    const { id, method } = request;
    if (id === undefined || method === undefined) return;
    const { protocolVersion } = objectAt(request, "params");
    const results = new Map<unknown, object>([
      ["initialize", { protocolVersion, capabilities: {}, serverInfo: { name: "amk (idle)", version: "0" } }],
      ["tools/list", { tools: [] }],
      ["ping", {}],
    ]);
    const result = results.get(method);
    const reply = result ? { result } : { error: { code: -32601, message: "Method not found" } };
    console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
  });
}
