package catalog

import "context"

func (c *Catalog) changeTool(ctx context.Context, by *Key, target Target, change func(*draft, *Tool) error) (*Tool, error) {
	find := func(s *Snapshot, name string) (*Tool, error) { return s.Scope(ServerKey).Tool(name) }
	return c.update(ctx, by, target, "tool", find, change, func(d *draft, t *Tool) { d.Tools = append(d.Tools, t) })
}

// Publish makes the held version current.
func (c *Catalog) Publish(ctx context.Context, by *Key, target Target, number int) (*Tool, error) {
	return c.changeTool(ctx, by, target, func(d *draft, t *Tool) error {
		v, err := d.takeHeld(ctx, t, number)
		if err != nil {
			return err
		}
		d.makeCurrent(t, v)
		d.audit("tool.publish", t.Name, "version %d", number)
		return nil
	})
}

// Reject drops the held version. It stays in the history, and its source will not offer it again.
func (c *Catalog) Reject(ctx context.Context, by *Key, target Target, number int) (*Tool, error) {
	return c.changeTool(ctx, by, target, func(d *draft, t *Tool) error {
		_, err := d.takeHeld(ctx, t, number)
		d.audit("tool.reject", t.Name, "version %d", number)
		return err
	})
}

// takeHeld asks for the number, so that a reviewer never decides on a version that they have not seen.
func (d *draft) takeHeld(ctx context.Context, t *Tool, number int) (*Version, error) {
	v, err := d.base.Version(ctx, t, number)
	if err != nil {
		return nil, err
	}
	if state := d.base.State(t, number); state != StateHeld {
		return nil, Conflict.Errorf("%s is %s, not held for review", v.Ref(), state)
	}
	t.Held = nil
	return v, nil
}

// Rollback makes a version current again.
func (c *Catalog) Rollback(ctx context.Context, by *Key, target Target, number int) (*Tool, error) {
	return c.changeTool(ctx, by, target, func(d *draft, t *Tool) error {
		v, err := d.base.Version(ctx, t, number)
		if err != nil {
			return err
		}
		switch d.base.State(t, number) {
		case StateHeld:
			return Conflict.Errorf("%s is held for review: publish it instead", v.Ref())
		case StateRejected:
			return Conflict.Errorf("%s was never current: add it again as a new version", v.Ref())
		case StateSuperseded, StateRetired:
			d.audit("tool.rollback", t.Name, "from version %d to %d", t.Version, number)
			d.makeCurrent(t, v)
		}
		return nil
	})
}

// Delete stops serving a tool. It keeps its name and history, and no import brings it back.
func (c *Catalog) Delete(ctx context.Context, by *Key, target Target) (*Tool, error) {
	return c.changeTool(ctx, by, target, func(d *draft, t *Tool) error {
		t.Deleted, t.Pruned = true, false
		d.audit("tool.delete", t.Name, "")
		return nil
	})
}

// Restore undoes a deletion.
func (c *Catalog) Restore(ctx context.Context, by *Key, target Target) (*Tool, error) {
	return c.changeTool(ctx, by, target, func(d *draft, t *Tool) error {
		t.Deleted, t.Pruned = false, false
		d.audit("tool.restore", t.Name, "")
		return d.needSource(&Import{Source: t.Source, Kind: d.base.sources.rows[t.Source].Kind})
	})
}
