package mcpcall

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"toolcrib/toolcall/result"
)

// exitGrace is how long a child has to leave once its input is closed.
const exitGrace = time.Second

// inherited are the variables without which programs do not start.
var inherited = []string{
	"PATH", "HOME",
	"APPDATA", "COMSPEC", "LOCALAPPDATA", "PATHEXT", "PROGRAMFILES", "SYSTEMDRIVE", "SYSTEMROOT", "TEMP", "USERPROFILE",
}

// A child is a link to a server that runs as our own process, with a message on each line.
type child struct {
	name string
	endpoint

	cmd     *exec.Cmd
	stdin   io.WriteCloser
	stdout  *os.File
	lines   *bufio.Scanner
	writing chan struct{} // a lock that a context can give up on
	exited  chan struct{} // nil until it has started
	closing sync.Once

	mu       sync.Mutex
	awaited  map[jsonrpc.ID]*exchange
	lastLine string
	exit     error
}

func newChild(name string, e endpoint) *child {
	return &child{name: name, endpoint: e, writing: make(chan struct{}, 1), awaited: map[jsonrpc.ID]*exchange{}}
}

// Connect starts the process.
func (c *child) Connect(context.Context) (_ mcp.Connection, err error) {
	c.cmd = exec.Command(c.command, c.args...) //nolint:gosec,noctx // the operator's own command, which Close ends
	c.cmd.Dir, c.cmd.Env, c.cmd.WaitDelay = c.dir, []string{}, exitGrace
	for _, name := range inherited {
		if value, ok := os.LookupEnv(name); ok {
			c.cmd.Env = append(c.cmd.Env, name+"="+value)
		}
	}
	c.cmd.Env = append(c.cmd.Env, c.env...)
	isolate(c.cmd)

	// Unlike the command's own pipe, this one can be read to its end after the process has gone.
	stdout, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	c.cmd.Stdout, c.stdout, c.lines = theirs, stdout, bufio.NewScanner(stdout)
	c.lines.Buffer(nil, maxMessage)
	if c.stdin, err = c.cmd.StdinPipe(); err != nil {
		return nil, errors.Join(err, stdout.Close())
	}
	started := make(chan error)
	c.exited = make(chan struct{})
	go c.run(started)
	if err := <-started; err != nil {
		return nil, err
	}
	return c, nil
}

func (c *child) run(started chan<- error) {
	defer close(c.exited)
	// Linux signals a child when the thread that started it ends, so this one must stay ours.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	stderr, theirs := io.Pipe()
	c.cmd.Stderr = theirs
	err := c.cmd.Start()
	if started <- err; err != nil {
		return
	}
	var logging sync.WaitGroup
	logging.Go(func() { c.log(stderr) })
	err = c.cmd.Wait()
	kill(c.cmd.Process) // whatever it has left behind
	_ = theirs.Close()
	logging.Wait()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.exit = err
}

// log passes on a line at a time, and a long one in pieces.
func (c *child) log(stderr io.Reader) {
	for r := bufio.NewReaderSize(stderr, 64<<10); ; {
		line, _, err := r.ReadLine()
		if err != nil {
			return
		}
		if text := result.Redact(strings.TrimSpace(string(line)), c.secrets()); text != "" {
			slog.Debug("an MCP server wrote", "source", c.name, "line", text)
			c.mu.Lock()
			c.lastLine = text
			c.mu.Unlock()
		}
	}
}

// Read returns the next message. It passes over other lines, such as a banner.
func (c *child) Read(context.Context) (jsonrpc.Message, error) {
	for c.lines.Scan() {
		msg, err := jsonrpc.DecodeMessage([]byte(c.lines.Text()))
		if err != nil {
			continue
		}
		if response, ok := msg.(*jsonrpc.Response); ok {
			if x := c.take(response.ID); x != nil {
				x.record(func(o *outcome) { o.replied, o.result = true, response.Result })
			}
		}
		return msg, nil
	}
	if errors.Is(c.lines.Err(), bufio.ErrTooLong) {
		return nil, errors.New(errTooLarge.Error()) // not errTooLarge itself: it may be any call's reply
	}
	return nil, cmp.Or(c.lines.Err(), errors.New("the process has ended"))
}

func (c *child) take(id jsonrpc.ID) *exchange {
	c.mu.Lock()
	defer c.mu.Unlock()
	x := c.awaited[id]
	delete(c.awaited, id)
	return x
}

// Write heeds ctx even if the process has stopped reading.
func (c *child) Write(ctx context.Context, msg jsonrpc.Message) error {
	line, err := jsonrpc.EncodeMessage(msg)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	select {
	case c.writing <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	x, awaited := exchangeOf(ctx)
	if request, ok := msg.(*jsonrpc.Request); ok && awaited && request.IsCall() {
		x.record(func(o *outcome) { o.sent = true })
		c.mu.Lock()
		c.awaited[request.ID] = x
		c.mu.Unlock()
		context.AfterFunc(ctx, func() { c.take(request.ID) })
	}
	written := make(chan error, 1)
	go func() {
		_, err := c.stdin.Write(append(line, '\n'))
		<-c.writing
		written <- err
	}()
	select {
	case err := <-written:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Close asks the process to leave by closing its input, and kills it if it stays.
func (c *child) Close() error {
	c.closing.Do(func() {
		_ = c.stdin.Close()
		select {
		case <-c.exited:
		case <-time.After(exitGrace):
			kill(c.cmd.Process)
			<-c.exited
		}
		_ = c.stdout.Close()
	})
	return nil
}

func (*child) SessionID() string { return "" }

func (c *child) release() {
	if c.exited != nil {
		_ = c.Close()
	}
}

func (c *child) secrets() []string { return c.endpoint.secrets }

func (c *child) lastWords() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.exit == nil {
		return c.lastLine
	}
	return strings.TrimSuffix(c.exit.Error()+": "+c.lastLine, ": ")
}
