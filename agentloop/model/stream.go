package model

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"

	"toolcrib/catalog/schema/tree"
)

// An assembler builds a reply from the events of a stream.
type assembler interface {
	// add reports whether the event is the stream's last.
	add(event *tree.Node) (last bool, err error)
	// reply returns nil if the provider has not said that the reply is finished.
	reply() *tree.Node
}

// assemble reads server-sent events, each of which has its data on one line.
func (x *exchange) assemble(lines *bufio.Reader) (*tree.Node, error) {
	for last, ended := false, false; !last && !ended; {
		line, err := lines.ReadBytes('\n')
		if ended = errors.Is(err, io.EOF); err != nil && !ended {
			return nil, x.broken(err)
		}
		data, ok := bytes.CutPrefix(bytes.TrimSpace(line), []byte("data:"))
		if data = bytes.TrimSpace(data); !ok || len(data) == 0 {
			continue
		}
		if string(data) == "[DONE]" {
			break
		}
		event, err := tree.Parse(data, replyLimits)
		if err != nil {
			return nil, &failure{message: "the stream has a broken event: " + err.Error(), passing: true}
		}
		if !event.Get("error").Is(tree.Null) || event.Get("type").Str() == "error" {
			return nil, reported(event)
		}
		if last, err = x.assembler.add(event); err != nil {
			return nil, err
		}
	}
	if reply := x.assembler.reply(); reply != nil {
		return reply, nil
	}
	return nil, &failure{message: "the reply ended before it was finished", passing: true}
}

// fragments joins the pieces in which a stream sends strings, in linear time.
type fragments map[*tree.Node]*strings.Builder

// extend adds piece to a string member of object.
func (f fragments) extend(object *tree.Node, key, piece string) {
	n := object.Ensure(key, tree.String)
	if f[n] == nil {
		f[n] = new(strings.Builder)
		f[n].WriteString(n.Text)
	}
	f[n].WriteString(piece)
	n.Text = f[n].String()
}
