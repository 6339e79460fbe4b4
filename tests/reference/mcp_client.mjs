// Drives `spoor mcp` through the protocol's own client. usage: node mcp_client.mjs protocol|budget SPOOR-ARGUMENT...
import assert from "node:assert/strict";
import { createRequire } from "node:module";

const load = createRequire(`${process.env.SPOOR_NODE_MODULES}/`);
const { Client } = load("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = load("@modelcontextprotocol/sdk/client/stdio.js");

const [scene, ...words] = process.argv.slice(2);
const client = new Client({ name: "test-client", version: "1" });
const troubles = [];
client.onerror = (error) => troubles.push(error.message);
await client.connect(new StdioClientTransport({ command: "spoor", args: ["mcp", ...words], env: process.env }));

async function call(name, args = {}, options = { timeout: 300000 }) {
  const result = await client.callTool({ name, arguments: args }, undefined, options);
  return { ...JSON.parse(result.content[0].text), result };
}

async function act(...lines) {
  const answer = await call("act", { commands: lines.join("\n") });
  assert.ok(answer.ok, JSON.stringify(answer.result));
  return answer;
}

function selectorOf(screen, label) {
  const widget = screen.widgets.find((each) => each.label === label);
  assert.ok(widget, `no ${label} in ${JSON.stringify(screen.result)}`);
  return widget.selector;
}

const scenes = {
  async protocol() {
    assert.equal(client.getServerVersion().name, "spoor");
    await client.ping();
    const names = (await client.listTools()).tools.map((tool) => tool.name);
    for (const name of "look act explore screenshot pages paths findings ticket replay shrink".split(" "))
      assert.ok(names.includes(name), name);
    await assert.rejects(call("fly"), { code: -32602 });
    assert.ok((await call("act", { commands: "set guard off" })).result.isError);

    await act(`tap ${selectorOf(await call("look"), "Log in")}`, "expect activity=.LoginUI", "save to-login");
    assert.equal((await call("paths")).paths[0].name, "to-login");
    assert.ok((await call("replay", { target: "to-login" })).ok);
    assert.ok((await call("pages")).pages.some((page) => page.untried > 0));

    const stop = new AbortController();
    const seen = [];
    const onprogress = ({ progress }) => seen.push(progress) < 3 || stop.abort();
    await assert.rejects(call("explore", { time: "9000d" }, { signal: stop.signal, onprogress }));
    assert.ok(seen[0] < seen[1] && seen[1] < seen[2]);
    assert.ok((await call("look")).ok);
  },

  async budget() {
    const tap = async (label) => act(`tap ${selectorOf(await act(`expect text="${label}"`), label)}`);
    await tap("Try the demo");
    await tap("Transaction");
    // The form opens with the focus in its amount, and stays disabled until that has gone.
    await act('expect text="Select account"', 'type "12.34"', 'expect text="12.34"', "tap text=Amount");
    for (const label of ["Select an account", "Ally Savings", "Add transaction", "Accounts", "Ally Savings"])
      await tap(label);
    await act('expect text="Uncleared"', 'expect text="-12.34" index=0', "save add-transaction");
    const picture = (await call("screenshot")).result.content[1];
    assert.equal(Buffer.from(picture.data, "base64").toString("latin1", 1, 4), "PNG");
  },
};

await scenes[scene]();
await client.close();
// A notification may cross the cancelling of its request.
assert.deepEqual(troubles.filter((message) => !message.includes("unknown token")), []);
