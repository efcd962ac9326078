package router

// liftPrerequisites brings along, for each of the best few tools, those that it cannot be called without.
func (r *ranking) liftPrerequisites() {
	const few = 5
	for _, c := range r.best(few) {
		t := r.entries[c.slot].tool
		for _, name := range t.Prerequisites {
			if slot, ok := r.slotOf(name); ok {
				r.raise(slot, c.score-justAbove, t.Name+" needs it")
			}
		}
	}
	r.sort()
}
