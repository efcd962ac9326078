package agentloop_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"

	"toolcrib/agentloop"
	"toolcrib/agentloop/model/modeltest"
	"toolcrib/store/storetest"
	"toolcrib/toolcall"
)

// dozing is a server that falls asleep just as it is about to record a write.
type dozing struct {
	toolcall.Storage
	asleep, wake chan struct{}
}

func (s dozing) SaveCall(ctx context.Context, row *toolcall.Row, from toolcall.Status, spend []toolcall.Allowance) error {
	if from == "" {
		close(s.asleep)
		<-s.wake
	}
	return s.Storage.SaveCall(ctx, row, from, spend)
}

func TestAServerThatWakesUpLeavesALostRunsWriteAlone(t *testing.T) {
	t.Parallel()
	// asleep returns a run whose server sleeps, another server, and a way to let the first do all that it will.
	asleep := func(t *testing.T, url string) (f *fixture, id string, other *agentloop.Loop, wake func()) {
		db := storetest.Memory(t)
		f = open(t, db, "chat", calls("note"), done)
		f.define("note", url)
		sleeper := dozing{db, make(chan struct{}), make(chan struct{})}
		f.Storage, f.Calls.Storage = leaseless{db}, sleeper
		other = newLoop(t, db, "chat", f.model.URL)
		id = f.start(agentloop.Request{})
		<-sleeper.asleep
		return f, id, other, func() {
			close(sleeper.wake)
			f.Close()
		}
	}

	t.Run("that another has cancelled", func(t *testing.T) {
		service := newService(t)
		f, id, other, wake := asleep(t, service.URL)
		run, err := other.Cancel(t.Context(), f.key, id)
		wake()
		check(t, err)
		equal(t, []any{"limit", int32(0)}, []any{results(run), service.requests.Load()})
	})

	t.Run("that another is making", func(t *testing.T) {
		arrived, answer := make(chan struct{}), make(chan struct{})
		service := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
			close(arrived)
			<-answer
		}))
		defer service.Close()
		f, id, other, wake := asleep(t, service.URL)
		check(t, other.Sweep(t.Context()))
		<-arrived
		wake()
		close(answer)
		run, err := other.Watch(t.Context(), f.key, id, agentloop.Watcher{})
		check(t, err)
		stored, err := other.Calls.Find(t.Context(), f.key, run.Steps[2].Result.ID)
		check(t, err)
		equal(t, []any{"ok", toolcall.OK}, []any{results(run), stored.Status})
	})
}

func TestASweepLeavesALeasedRunAlone(t *testing.T) {
	t.Parallel()
	db := storetest.Memory(t)
	f := open(t, db, "chat", modeltest.Reply{Hang: true})
	other := newLoop(t, db, "chat", f.model.URL)
	id := f.start(agentloop.Request{})
	check(t, other.Sweep(t.Context()))
	rows, err := db.Runs(t.Context(), agentloop.Query{ID: id, Limit: 1})
	check(t, err)
	equal(t, 1, rows[0].Epoch)
}
