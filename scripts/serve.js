// Serves a directory on the loopback interface. Port 0 selects a free port.
// Usage: node scripts/serve.js DIRECTORY PORT [BASE_PATH]

import { createServer } from "node:http";
import sirv from "sirv";

const [directory, port, basePath = "/"] = process.argv.slice(2);
const serveFile = sirv(directory, { dev: true });

const server = createServer((request, response) => {
  if (!request.url.startsWith(basePath)) return response.writeHead(404).end();
  request.url = request.url.slice(basePath.length - 1);
  serveFile(request, response);
});
server.on("error", (error) => {
  console.error(`robots-tester: ${error.message}. Choose another port with make serve PORT=8081.`);
  process.exitCode = 1;
});
server.listen(Number(port), "127.0.0.1", () =>
  console.log(`The tester is at http://127.0.0.1:${server.address().port}${basePath}`),
);
