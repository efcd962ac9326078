package mcpcall

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

func TestReadConfigTakesFilesAsTheyAreSaved(t *testing.T) {
	t.Setenv("TOKEN", "s3cret!")
	const servers = `{
		"files": {"command": "npx", "args": ["-y", 80, "$HOME"], "env": {"T": "${env:TOKEN}"}, "cwd": "/srv"},
		"web": {"type": "http", "url": "https://example.com/mcp", "headers": {"X-Id": "a ${TOKEN}"}},
		"off": {"command": "${UNSET}", "disabled": true}}}`
	want := map[string]endpoint{
		"files": {command: "npx", dir: "/srv", args: []string{"-y", "80", "$HOME"}, env: []string{"T=s3cret!"}, secrets: []string{"s3cret!"}},
		"web":   {url: "https://example.com/mcp", private: true, headers: map[string]string{"X-Id": "a s3cret!"}, secrets: []string{"s3cret!"}},
	}
	for _, head := range []string{`{"mcpServers":`, `{"servers":`, "\ufeff{\r\n\"mcpServers\":"} {
		if c, err := ReadConfig([]byte(head + servers)); err != nil || !reflect.DeepEqual(c.servers, want) {
			t.Errorf("%q: got %+v, %v", head, c.servers, err)
		}
	}
}

func TestReadConfigNamesTheFault(t *testing.T) {
	for entry, want := range map[string]string{
		`{}`:                                   `server "a": line 2: give either`,
		`{"command":"x","url":"http://h"}`:     `server "a": line 2: give either`,
		`{"command":"x","args":"-y"}`:          `server "a": line 2: args: want`,
		`{"command":"x","env":{"A":"${NOT}"}}`: `server "a": line 2: the environment variable NOT is not set`,
		`{"url":"example.com"}`:                `server "a": line 2: give a url`,
		`{"url":"http://h","type":"sse"}`:      `server "a": line 2: the HTTP+SSE transport`,
		`{"command":}`:                         `line 2`,
	} {
		if _, err := ReadConfig([]byte("{\"mcpServers\":{\n\"a\":" + entry + "}}")); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", entry, err, want)
		}
	}
}

func FuzzReadConfig(f *testing.F) {
	f.Add(`{"mcpServers":{"a":{"command":"x","args":["${PATH}"],"env":{"A":1}},"b":{"url":"http://u:p@h/?k=1","headers":{"A":"b"}}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		c, _ := ReadConfig([]byte(text))
		for name, e := range c.servers {
			if (e.command == "") == (e.url == "") || strings.Contains(e.baseURL(), "?") {
				t.Errorf("%s: %+v", name, e)
			}
		}
	})
}
