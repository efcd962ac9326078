package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"sync"
	"time"
)

// A group lets concurrent writes share one transaction, and so one wait for the disk.
type group struct {
	mu      sync.Mutex
	waiting []*member
	busy    bool
}

type member struct {
	locks string
	step  step
	done  chan error
}

// writeShared runs a step in a transaction with whichever others are waiting, and returns once it is
// on disk. It does not give up when the caller does, since the caller must know if it was written.
func (s *Store) writeShared(step step) error { return s.writeInOrder("", step) }

// writeInOrder is writeShared for a step that locks rows which other servers want too. Steps run in
// the order of what they lock, so that two servers' transactions do not deadlock.
func (s *Store) writeInOrder(locks string, step step) error {
	g, m := &s.group, &member{locks, step, make(chan error, 1)}
	g.mu.Lock()
	if g.waiting = append(g.waiting, m); !g.busy {
		g.busy = true
		go s.commitWaiting()
	}
	g.mu.Unlock()
	return <-m.done
}

func (s *Store) commitWaiting() {
	for g := &s.group; ; {
		g.mu.Lock()
		members := g.waiting
		g.waiting, g.busy = nil, len(members) > 0
		g.mu.Unlock()
		if len(members) == 0 {
			return
		}
		slices.SortStableFunc(members, func(a, b *member) int { return cmp.Compare(a.locks, b.locks) })
		// A step that fails, as in a deadlock with another server, must not fail the others.
		if len(members) == 1 || !s.commit(members, false) {
			for _, m := range members {
				s.commit([]*member{m}, true)
			}
		}
	}
}

// commit tells the members their outcomes, unless a step failed and this is not their last try.
func (s *Store) commit(members []*member, last bool) bool {
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	verdicts, stepsRan := make([]error, len(members)), false
	err := s.write(ctx, func(tx *sql.Tx) error {
		for i, m := range members {
			err := m.step(ctx, tx)
			if r, ok := errors.AsType[refusal](err); ok {
				verdicts[i] = r.error
			} else if err != nil {
				return err
			}
		}
		stepsRan = true
		return nil
	})
	if !stepsRan && !last {
		return false
	}
	for i, m := range members {
		m.done <- cmp.Or(err, verdicts[i])
	}
	return true
}
