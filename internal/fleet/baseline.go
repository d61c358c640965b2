package fleet

import (
	"maps"
	"slices"

	"function-gke/internal/cache"
	"function-gke/internal/gke"
)

// A baseline is the holdings of a bottom ledger. They are worked out once for all the
// ledgers above it, so that a draw beside 10,000 clusters costs what one beside 100 does.
type baseline struct {
	cache.Baseline[Network, *Holding]
	heldBy map[*Record][]*Holding
	// dependents has the records whose network may change with those of a key.
	dependents map[key][]*Record
	// unsettled has those that each ledger works out anew, as a pending edit has links of its own.
	unsettled []*Record
	// routes has the holdings that don't count under an input whose pools they only summarise.
	routes   []*Holding
	projects projects
}

// takeBaseline works out the holdings of each record but those that standing has.
func (l *Ledger) takeBaseline(standing map[*Record][]*Holding) *baseline {
	s := &baseline{heldBy: map[*Record][]*Holding{}, dependents: map[key][]*Record{}, projects: projects{}}
	// Others may be reading l, so the answers are remembered in a ledger of its own.
	asked := l.With()
	asked.followed = func(r *Record, keys []key) {
		for _, k := range keys {
			s.dependents[k] = append(s.dependents[k], r)
		}
	}
	for _, r := range l.allRecords() {
		// This resolves the network even of a record that holds nothing, as others may depend on the keys that it follows.
		s.projects.note(asked, r)
		held, stands := standing[r]
		if !stands {
			held = asked.heldBy(r)
		}
		s.heldBy[r], s.Sorted = held, append(s.Sorted, held...)
		if r.HasPending() {
			s.unsettled = append(s.unsettled, r)
		}
		clear(asked.networks) // The links, which many records share, remember theirs.
	}
	slices.SortStableFunc(s.Sorted, comparePrefixes)
	for _, h := range s.Sorted {
		if h.Use == gke.Routed {
			s.routes = append(s.routes, h)
		}
	}
	return s
}

func comparePrefixes(a, b *Holding) int { return a.Prefix.Compare(b.Prefix) }

// changes is how a ledger's holdings differ from those of the baseline and the listings.
type changes struct {
	baseline *baseline
	// stale has the records whose holdings there don't count, and fresh what they hold instead.
	stale map[*Record]bool
	fresh []*Holding
	// summaries has the routes that would be fresh, but only stand for an address plan.
	summaries []*Holding
	projects  projects
}

func (c changes) stands(h *Holding) bool { return !c.stale[h.Record] }

// holdings lists them all, in the order of their addresses.
func (l *Ledger) holdings() []*Holding {
	c := l.changes()
	all := filter(c.baseline.Sorted, c.stands)
	for _, listing := range l.listings() {
		all = append(all, filter(listing.baseline().Sorted, c.stands)...)
	}
	all = append(all, c.fresh...)
	slices.SortStableFunc(all, comparePrefixes)
	return all
}

func (l *Ledger) changes() changes {
	c := changes{projects: projects{}}
	c.baseline, c.stale = l.staleRecords()
	for _, r := range c.baseline.unsettled {
		c.stale[r] = true
	}
	routes := c.baseline.routes
	for _, listing := range l.listings() {
		routes = slices.Concat(routes, listing.baseline().routes)
	}
	for _, h := range routes {
		if l.settings.isSummary(h) {
			c.stale[h.Record] = true
		}
	}
	present := filter(slices.Collect(maps.Keys(c.stale)), func(r *Record) bool { return l.HolderOf(r) != nil })
	slices.SortFunc(present, func(a, b *Record) int { return l.entryOf(a).order - l.entryOf(b).order })
	for _, r := range present {
		c.fresh = append(c.fresh, l.heldBy(r)...)
		c.projects.note(l, r)
	}
	slices.SortStableFunc(c.fresh, comparePrefixes)
	c.summaries = filter(c.fresh, l.settings.isSummary)
	c.fresh = slices.DeleteFunc(c.fresh, l.settings.isSummary)
	return c
}

// staleRecords finds those that the upper ledgers add, remove or join, and all whose network may follow from one of them.
func (l *Ledger) staleRecords() (*baseline, map[*Record]bool) {
	bottom := l
	for bottom.base != nil {
		bottom = bottom.base
	}
	s, stale, followed := bottom.baseline(), map[*Record]bool{}, map[key]bool{}
	var queue []*Record
	follow := func(k key) {
		if len(s.dependents[k]) > 0 && !followed[k] {
			followed[k], queue = true, append(queue, s.dependents[k]...)
		}
	}

	for ; l != bottom; l = l.base {
		queue = slices.AppendSeq(slices.AppendSeq(queue, maps.Keys(l.entries)), maps.Keys(l.gone))
		// The index has the keys of all that a ledger adds, which saves reading each record again.
		for k := range l.index {
			follow(k)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		r := queue[0]
		if stale[r] {
			continue
		}
		stale[r] = true
		if holder := bottom.HolderOf(r); holder != nil {
			queue = append(queue, holder.Records()...)
			eachKey(r, follow)
		}
	}
	return s, stale
}

// Drift counts the records that each draw must work out anew, because of what was
// added or replaced since New or Flattened. Its first call does the work that all draws share.
func (l *Ledger) Drift() int {
	_, stale := l.staleRecords()
	return len(stale)
}
