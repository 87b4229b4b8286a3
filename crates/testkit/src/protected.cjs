// An MCP server behind oidc-provider, whose access tokens last four seconds. Its one tool, `whoami`,
// names the client or the user. Whoever visits the issuer's page is signed in as "minji".
//
// The client "machine" has the secret "s3cret +/=". Each grant is noted in `.grants`. A token is
// refused once it is written into `.revoked`, and each one that is accepted goes into `.accepted`.

const fs = require("node:fs");
const http = require("node:http");
const { McpServer } = require("@modelcontextprotocol/sdk/server/mcp.js");
const {
  StreamableHTTPServerTransport,
} = require("@modelcontextprotocol/sdk/server/streamableHttp.js");

const METADATA = "/.well-known/oauth-protected-resource/mcp";

function issuer(Provider, origin) {
  const provider = new Provider(origin, {
    clients: [
      {
        client_id: "machine",
        client_secret: "s3cret +/=",
        grant_types: ["client_credentials"],
        redirect_uris: [],
        response_types: [],
      },
    ],
    scopes: ["openid", "offline_access", "tools"],
    features: {
      clientCredentials: { enabled: true },
      devInteractions: { enabled: false },
      registration: { enabled: true },
      resourceIndicators: {
        enabled: true,
        getResourceServerInfo: () => ({ scope: "tools", accessTokenFormat: "opaque" }),
      },
    },
    rotateRefreshToken: true,
    clockTolerance: 0,
    ttl: { AccessToken: 4, ClientCredentials: 4 },
  });
  provider.on("grant.success", (context) => {
    fs.appendFileSync(".grants", `${context.oidc.params.grant_type}\n`);
  });
  return provider;
}

async function consent(provider, request, response) {
  const { params } = await provider.interactionDetails(request, response);
  const grant = new provider.Grant({ accountId: "minji", clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  grant.addResourceScope(params.resource, "tools");
  const result = { login: { accountId: "minji" }, consent: { grantId: await grant.save() } };
  await provider.interactionFinished(request, response, result);
}

async function serve(provider, origin, request, response) {
  const value = request.headers.authorization?.replace("Bearer ", "") ?? "";
  const token =
    (await provider.AccessToken.find(value)) ?? (await provider.ClientCredentials.find(value));
  const revoked = fs.existsSync(".revoked") ? fs.readFileSync(".revoked", "utf8") : "";
  if (token?.aud !== `${origin}/mcp` || revoked.includes(value)) {
    const challenge = `Bearer resource_metadata="${origin}${METADATA}"`;
    return response.writeHead(401, { "WWW-Authenticate": challenge }).end();
  }
  fs.appendFileSync(".accepted", `${value}\n`);
  const server = new McpServer({ name: "protected", version: "1" });
  const content = [{ type: "text", text: token.accountId ?? token.clientId }];
  server.registerTool("whoami", {}, () => ({ content }));
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
  await server.connect(transport);
  await transport.handleRequest(request, response);
}

async function main() {
  const { default: Provider } = await import(require.resolve("oidc-provider"));
  const server = http.createServer().listen(0);
  const origin = `http://127.0.0.1:${server.address().port}`;
  const provider = issuer(Provider, origin);
  const issue = provider.callback();
  const metadata = {
    resource: `${origin}/mcp`,
    authorization_servers: [origin],
    scopes_supported: ["tools"],
  };
  server.on("request", (request, response) => {
    if (request.url === "/mcp") return serve(provider, origin, request, response);
    if (request.url === METADATA) return response.end(JSON.stringify(metadata));
    if (request.url.startsWith("/interaction/")) return consent(provider, request, response);
    return issue(request, response);
  });
}

main();
