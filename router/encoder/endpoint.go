package encoder

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v7"
	openai "github.com/sashabaranov/go-openai"
	"github.com/tphakala/simd/f32"
)

const (
	// Many servers refuse an input of over 512 tokens instead of cutting it, llama.cpp among them, and
	// Text Embeddings Inference takes 32 inputs.
	maxInputBytes = 1200
	maxBatch      = 32
	maxReply      = 64 << 20

	batchTimeout = time.Minute
	batchTries   = 6
	queryTimeout = 2 * time.Second
	restPeriod   = 5 * time.Second // how long queries fail at once after an outage
)

// endpoint asks an OpenAI-compatible API for vectors.
type endpoint struct {
	id, model, key string
	prefixes       prefixes
	client         *openai.Client
	http           *http.Client
	dimension      atomic.Int64 // of the last reply
	outage         atomic.Pointer[outage]
}

type outage struct {
	cause error
	until time.Time
}

func openEndpoint(cfg Config) (Encoder, error) {
	base, err := url.Parse(strings.TrimSuffix(strings.TrimRight(cfg.URL, "/"), "/embeddings"))
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, errors.New("the embedding URL must look like https://host/v1")
	}
	if cfg.Model == "" {
		return nil, errors.New("an embedding URL needs the name of a model too")
	}
	// Servers give one name to different models, so the address is part of the ID.
	sum := sha256.Sum256([]byte(base.Host + base.Path + " " + cfg.Model))
	e := &endpoint{
		id:    fmt.Sprintf("%s@endpoint-%x", shortName(cfg.Model), sum[:8]),
		model: cfg.Model, key: cfg.Key, prefixes: familyPrefixes(cfg.Model),
		http: &http.Client{Transport: cmp.Or[http.RoundTripper](cfg.Transport, http.DefaultTransport.(*http.Transport).Clone())},
	}
	config := openai.DefaultConfig(cfg.Key)
	config.BaseURL, config.HTTPClient = base.String(), limitedClient{e.http}
	e.client = openai.NewClientWithConfig(config)
	return e, nil
}

func (e *endpoint) ID() string { return e.id }

func (e *endpoint) Close() error {
	e.http.CloseIdleConnections()
	return nil
}

func (e *endpoint) Documents(ctx context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, 0, len(texts))
	for some := range slices.Chunk(texts, maxBatch) {
		var batch []string
		for _, text := range some {
			batch = append(batch, input(e.prefixes.Document, text))
		}
		got, err := backoff.Retry(ctx, func() ([][]float32, error) {
			got, err := e.embed(ctx, batch, batchTimeout)
			if f, ok := errors.AsType[*failure](err); ok && !f.passing {
				return nil, backoff.Permanent(err)
			}
			return got, err
		}, backoff.WithMaxTries(batchTries), backoff.WithMaxElapsedTime(5*time.Minute))
		if err != nil {
			return nil, backoff.LastError(err)
		}
		vectors = append(vectors, got...)
	}
	return vectors, nil
}

// Query tries once, and briefly: its caller has a request waiting and can rank by words instead.
func (e *endpoint) Query(ctx context.Context, text string, parts []Span, _ Filler) (*Encoding, error) {
	if err := e.resting(); err != nil {
		return nil, err
	}
	inputs := []string{input(e.prefixes.Query, text)}
	which := make([]int, 1+len(parts)) // the input behind each vector
	for i, part := range parts {
		start, end := max(part.Start, 0), min(part.End, len(text))
		if start < end && strings.TrimSpace(text[start:end]) != "" && len(inputs) < maxBatch {
			which[1+i] = len(inputs)
			inputs = append(inputs, input(e.prefixes.Query, text[start:end]))
		}
	}
	// An outage must be noticed even if every caller gives up before the timeout.
	got, err := e.embed(context.WithoutCancel(ctx), inputs, queryTimeout)
	if f, ok := errors.AsType[*failure](err); ok && f.passing {
		e.outage.Store(&outage{err, time.Now().Add(restPeriod)})
	} else {
		e.outage.Store(nil)
	}
	if err != nil {
		return nil, err
	}
	vectors := make([][]float32, len(which))
	for i, at := range which {
		vectors[i] = got[at]
	}
	return &Encoding{Whole: vectors[0], Parts: vectors[1:]}, nil
}

// resting returns the cause of an outage. After each rest, it lets one caller find out if that is over.
func (e *endpoint) resting() error {
	o := e.outage.Load()
	if o == nil || time.Now().After(o.until) && e.outage.CompareAndSwap(o, &outage{o.cause, time.Now().Add(restPeriod)}) {
		return nil
	}
	return o.cause
}

// input makes text acceptable to an endpoint: never blank, and cut to its two ends if long.
func input(prefix, text string) string {
	if text = strings.TrimSpace(text); len(text) > maxInputBytes {
		text = text[:maxInputBytes/2] + " " + text[len(text)-maxInputBytes/2:]
	}
	return prefix + cmp.Or(strings.ToValidUTF8(text, ""), ".")
}

// embed makes one request. Its error is a *failure, unless ctx ended.
func (e *endpoint) embed(ctx context.Context, inputs []string, timeout time.Duration) ([][]float32, error) {
	attempt, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	reply, err := e.client.CreateEmbeddings(attempt, openai.EmbeddingRequestStrings{Input: inputs, Model: openai.EmbeddingModel(e.model)})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, e.classify(err, reply.Header())
	}
	vectors, err := e.unitVectors(reply.Data, len(inputs))
	if err != nil {
		return nil, &failure{message: err.Error()}
	}
	return vectors, nil
}

// unitVectors puts a reply in the order of its inputs, and refuses one that makes no sense.
func (e *endpoint) unitVectors(data []openai.Embedding, want int) ([][]float32, error) {
	if len(data) != want {
		return nil, fmt.Errorf("%d vectors came back for %d texts", len(data), want)
	}
	vectors := make([][]float32, want)
	numbered := slices.ContainsFunc(data, func(item openai.Embedding) bool { return item.Index != 0 })
	for i, item := range data {
		if !numbered { // some servers give only their order
			item.Index = i
		}
		v := item.Embedding
		if item.Index < 0 || item.Index >= want || vectors[item.Index] != nil {
			return nil, fmt.Errorf("index %d is repeated or out of range", item.Index)
		}
		length := math.Sqrt(float64(f32.SumOfSquares(v)))
		if length == 0 || math.IsNaN(length) || math.IsInf(length, 0) {
			return nil, fmt.Errorf("vector %d is empty, zero or not finite", item.Index)
		}
		// Only a change is refused, not what follows it: the odd one may have been the first.
		if was := int(e.dimension.Swap(int64(len(v)))); was != 0 && was != len(v) {
			return nil, fmt.Errorf("the dimension changed from %d to %d", was, len(v))
		}
		f32.Scale(v, v, float32(1/length))
		vectors[item.Index] = v
	}
	return vectors, nil
}

// A failure keeps only the words of its cause, since a server may echo the key in them.
type failure struct {
	message string
	passing bool  // trying again may help
	wait    error // the server's Retry-After, for backoff to find
}

func (f *failure) Error() string { return "embeddings endpoint: " + f.message }
func (f *failure) Unwrap() error { return f.wait }

func (e *endpoint) classify(err error, header http.Header) *failure {
	status, message := 0, err.Error() // no whole reply
	if request, ok := errors.AsType[*openai.RequestError](err); ok {
		status, message = request.HTTPStatusCode, fmt.Sprintf("%s: %s", request.HTTPStatus, request.Body)
	} else if api, ok := errors.AsType[*openai.APIError](err); ok {
		status = api.HTTPStatusCode
	}
	if status == http.StatusUnauthorized {
		message = "check its key (TOOLCRIB_EMBEDDING_KEY, or the one it was added with): " + message
	}
	if e.key != "" {
		message = strings.ReplaceAll(message, e.key, "[key]")
	}
	f := &failure{
		message: fmt.Sprintf("%.400s", message),
		passing: status >= 500 || slices.Contains([]int{0, http.StatusRequestTimeout, http.StatusTooManyRequests}, status),
	}
	if seconds, err := strconv.ParseUint(header.Get("Retry-After"), 10, 31); err == nil {
		f.wait = backoff.RetryAfter(time.Duration(seconds)*time.Second, errors.New(f.Error()))
	} else if at, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		f.wait = backoff.RetryAfter(max(time.Until(at), 0), errors.New(f.Error()))
	}
	return f
}

// limitedClient keeps a faulty server from filling memory.
type limitedClient struct{ client *http.Client }

func (c limitedClient) Do(req *http.Request) (*http.Response, error) {
	resp, err := c.client.Do(req)
	if err == nil {
		resp.Body = http.MaxBytesReader(nil, resp.Body, maxReply)
	}
	return resp, err
}
