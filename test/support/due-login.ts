// A subscription whose token is due for a refresh, and a proxy on loopback that plays the token endpoint.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { onTestFinished } from "vitest";
import { waitUntil } from "./sandbox.mjs";

const HOST = "platform.claude.com";

/** The endpoint holds its reply back until `reply()`. Other tabs keep the dummy key, and an account of their own. */
export async function dueLogin(shell) {
  const [key, certificate, home] = ["key.pem", "certificate.pem", "subscriber"].map((name) => shell.sandbox.path(name));
  const subject = ["-subj", "/CN=test", "-addext", `subjectAltName=DNS:${HOST}`];
  const files = ["-keyout", key, "-out", certificate];
  execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", ...subject, ...files], { stdio: "ignore" });

  let waiting;
  const endpoint = https.createServer(
    { key: readFileSync(key), cert: readFileSync(certificate) },
    (_request, response) => (waiting = response),
  );
  const proxy = http.createServer().on("connect", ({ url }, socket) => {
    socket.on("error", () => {});
    if (url !== `${HOST}:443`) return socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    endpoint.emit("connection", socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());

  const scopes = ["user:inference", "user:profile"];
  const claudeAiOauth = { accessToken: "old", refreshToken: "first", expiresAt: Date.now() + 200_000, scopes };
  const credentials = shell.write(`${home}/.credentials.json`, JSON.stringify({ claudeAiOauth }));
  delete shell.env.ANTHROPIC_API_KEY;
  Object.assign(shell.env, {
    CLAUDE_CONFIG_DIR: home,
    HTTPS_PROXY: `http://127.0.0.1:${proxy.address().port}`,
    NODE_EXTRA_CA_CERTS: certificate,
  });
  const tokens = { access_token: "new", refresh_token: "second", expires_in: 28_800, scope: scopes.join(" ") };
  return {
    refreshBegun: () => waitUntil(() => waiting),
    reply: () => waiting.setHeader("content-type", "application/json").end(JSON.stringify(tokens)),
    savedToken: () => JSON.parse(readFileSync(credentials, "utf8")).claudeAiOauth.refreshToken,
  };
}
