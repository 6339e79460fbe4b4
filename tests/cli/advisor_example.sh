#!/bin/bash
# The example advisor, against a mock of an OpenAI-compatible endpoint on loopback.
# shellcheck source=../support/lib.sh
source "$SPOOR_SOURCE/tests/support/lib.sh"
command -v curl >/dev/null && command -v python3 >/dev/null || exit 77

python3 - <<'END' &
import http.server, json, os

class Endpoint(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        allowed = self.path == "/v1/chat/completions" and self.headers["Authorization"] == "Bearer sesame"
        screen = json.loads(request["messages"][1]["content"])["screen"]
        answer = "done" if screen["activity"].endswith("LoginUI") else 'tap text="Log in"'
        self.send_response(200 if allowed and request["model"] == "small" else 401)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": {"role": "assistant", "content": answer}}]}).encode())

server = http.server.HTTPServer(("127.0.0.1", 0), Endpoint)
with open("port.new", "w") as file:
    file.write(str(server.server_port))
os.rename("port.new", "port")
server.serve_forever()
END
mock=$!
stop_mock() { kill "$mock"; }
at_exit stop_mock
until [[ -f port ]]; do
    kill -0 "$mock"
    sleep 0.05
done
export no_proxy=127.0.0.1
echo "advisor run \"$SPOOR_SOURCE/examples/advisor.sh\" http://127.0.0.1:$(<port)/v1/ small" >rc

OPENAI_API_KEY=wrong exits 4 spoor explore com.example.chat -s sim: --rc rc --goal 'open the login'
has err 401
OPENAI_API_KEY=sesame exits 0 spoor explore com.example.chat -s sim: --rc rc --goal 'open the login'
exits 0 spoor export goal-open-the-login
has out 'tap text="Log in"'
