package router

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/tphakala/simd/f32"
	"github.com/tphakala/simd/i8"
)

const (
	maxPiecesPerTool = 256
	maxPieces        = 50_000
)

// A Piece of feedback says that a tool served a request, of which only the vector is kept.
type Piece struct {
	ID       int64
	Tool     string
	KeyID    string
	Toolset  string // the key's
	KeyLimit int    // how many pieces the key could keep when it gave this one
	Vector   []float32
}

// A Cursor is a place in the log of feedback.
type Cursor struct{ Epoch, ID int64 }

// A memory holds the latest feedback of one encoder. Every server replays the same log under the
// same bounds, so they all evict the same pieces without telling each other.
type memory struct {
	following sync.Mutex // held to read the log
	cursor    Cursor
	evicted   []int64 // still in storage

	sync.RWMutex
	all     queue
	byTool  map[string]queue
	byKey   map[string]queue
	lessons map[string][]*lesson // by tool. A list is replaced, never changed.
}

type piece struct {
	id                 int64
	tool, key, toolset string
	coarse
}

// A queue holds pieces, oldest first.
type queue []*piece

func (q queue) without(p *piece) queue {
	i, _ := slices.BinarySearchFunc(q, p.id, func(p *piece, id int64) int { return cmp.Compare(p.id, id) })
	return slices.Delete(q, i, i+1)
}

// catchUp takes in the feedback that has been stored since it last ran.
func (s *space) catchUp(ctx context.Context) error {
	m := s.memory
	m.following.Lock()
	defer m.following.Unlock()
	pieces, cursor, err := s.storage.Feedback(ctx, s.encoder.ID(), m.cursor)
	if err != nil {
		return fmt.Errorf("reading feedback: %w", err)
	}
	if cursor == m.cursor {
		return nil
	}

	m.Lock()
	defer m.Unlock()
	if cursor.Epoch != m.cursor.Epoch {
		m.all, m.evicted = nil, nil
		m.byTool, m.byKey, m.lessons = map[string]queue{}, map[string]queue{}, map[string][]*lesson{}
	}
	m.cursor = cursor
	changed := map[string]bool{}
	for _, p := range pieces {
		m.add(p, changed)
	}
	for tool := range changed {
		m.lessons[tool] = m.byTool[tool].lessons()
	}
	return nil
}

// add takes in a piece, evicts the oldest beyond each bound, and notes the tools that changed.
func (m *memory) add(stored Piece, changed map[string]bool) {
	p := &piece{stored.ID, stored.Tool, stored.KeyID, stored.Toolset, coarsen(stored.Vector)}
	m.all = append(m.all, p)
	m.byTool[p.tool], m.byKey[p.key] = append(m.byTool[p.tool], p), append(m.byKey[p.key], p)
	changed[p.tool] = true
	for {
		var oldest *piece
		switch {
		case len(m.byTool[p.tool]) > maxPiecesPerTool:
			oldest = m.byTool[p.tool].oldestOfLargestGiver()
		case len(m.byKey[p.key]) > stored.KeyLimit:
			oldest = m.byKey[p.key][0]
		case len(m.all) > maxPieces:
			oldest = m.all[0]
		default:
			return
		}
		m.all = m.all.without(oldest)
		m.byTool[oldest.tool], m.byKey[oldest.key] = m.byTool[oldest.tool].without(oldest), m.byKey[oldest.key].without(oldest)
		m.evicted, changed[oldest.tool] = append(m.evicted, oldest.id), true
	}
}

// oldestOfLargestGiver is the piece to evict, so that one key's flood cannot push out the others'.
func (q queue) oldestOfLargestGiver() *piece {
	given := map[string]int{}
	for _, p := range q {
		given[p.key]++
	}
	return slices.MaxFunc(q, func(a, b *piece) int { return given[a.key] - given[b.key] })
}

// A lesson is the requests that one tool served in one toolset.
type lesson struct {
	tool, toolset string
	rows          [][]int8
	scales        []float32
	sum           []float32
	direction     coarse // of the sum
}

func (q queue) lessons() (lessons []*lesson) {
	var vector []float32
	for _, p := range q {
		i := slices.IndexFunc(lessons, func(l *lesson) bool { return l.toolset == p.toolset })
		if i < 0 {
			vector = make([]float32, len(p.row))
			i, lessons = len(lessons), append(lessons, &lesson{tool: p.tool, toolset: p.toolset, sum: make([]float32, len(p.row))})
		}
		l := lessons[i]
		l.rows, l.scales = append(l.rows, p.row), append(l.scales, p.scale)
		i8.Dequantize(vector, p.row, p.scale, 0)
		f32.Add(l.sum, l.sum, vector)
	}
	for _, l := range lessons {
		f32.Normalize(vector, l.sum)
		l.direction = coarsen(vector)
	}
	return lessons
}

// takeEvicted returns the pieces that the next write should delete from storage.
func (m *memory) takeEvicted() (ids []int64) {
	m.following.Lock()
	defer m.following.Unlock()
	ids, m.evicted = m.evicted, nil
	return ids
}

// Feedback implements [catalog.Prepared].
func (s *space) Feedback() int {
	s.memory.RLock()
	defer s.memory.RUnlock()
	return len(s.memory.all)
}
