import { createServer, type RequestListener } from "node:http";
import { onTestFinished } from "vitest";

/** A model hub on this machine, and the paths that it was asked for. */
export async function hub(answer: RequestListener) {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    answer(request, response);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => {
    server.closeAllConnections();
    return new Promise<void>((resolve) => server.close(() => resolve()));
  };
  onTestFinished(close);
  return { endpoint: `http://127.0.0.1:${server.address().port}`, requests, close };
}

/** A home in which search by meaning is on, whatever has become of the model. */
export const SWITCHED_ON = { "semantic/enabled.json": '{"version":1}' };
