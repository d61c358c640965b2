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
	// unsettled has those that each ledger works out anew: what a route holds depends on the input, and a pending edit has links of its own.
	unsettled []*Record
	projects  projects
}

func (l *Ledger) takeBaseline() *baseline {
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
		held := asked.heldBy(r)
		s.heldBy[r], s.Sorted = held, append(s.Sorted, held...)
		if r.HasPending() || slices.ContainsFunc(held, func(h *Holding) bool { return h.Use == gke.Routed }) {
			s.unsettled = append(s.unsettled, r)
		}
		clear(asked.networks) // The links, which many records share, remember theirs.
	}
	slices.SortStableFunc(s.Sorted, comparePrefixes)
	return s
}

func comparePrefixes(a, b *Holding) int { return a.Prefix.Compare(b.Prefix) }

// changes is how a ledger's holdings differ from the baseline's.
type changes struct {
	baseline *baseline
	// stale has the records whose holdings in the baseline don't count, and fresh what they hold instead.
	stale    map[*Record]bool
	fresh    []*Holding
	projects projects
}

func (c changes) stands(h *Holding) bool { return !c.stale[h.Record] }

// holdings lists them all, in the order of their addresses.
func (l *Ledger) holdings() []*Holding {
	c := l.changes()
	all := append(filter(c.baseline.Sorted, c.stands), c.fresh...)
	slices.SortStableFunc(all, comparePrefixes)
	return all
}

func (l *Ledger) changes() changes {
	c := changes{projects: projects{}}
	c.baseline, c.stale = l.staleRecords()
	for _, r := range c.baseline.unsettled {
		c.stale[r] = true
	}
	present := filter(slices.Collect(maps.Keys(c.stale)), func(r *Record) bool { return l.HolderOf(r) != nil })
	slices.SortFunc(present, func(a, b *Record) int { return l.entryOf(a).order - l.entryOf(b).order })
	for _, r := range present {
		c.fresh = append(c.fresh, l.heldBy(r)...)
		c.projects.note(l, r)
	}
	slices.SortStableFunc(c.fresh, comparePrefixes)
	return c
}

// staleRecords finds those that the upper ledgers add, remove or join, and all whose network may follow from one of them.
func (l *Ledger) staleRecords() (*baseline, map[*Record]bool) {
	var queue []*Record
	for ; l.base != nil; l = l.base {
		queue = slices.AppendSeq(slices.AppendSeq(queue, maps.Keys(l.entries)), maps.Keys(l.gone))
	}
	s, stale, followed := l.baseline(), map[*Record]bool{}, map[key]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		r := queue[0]
		if stale[r] {
			continue
		}
		stale[r] = true
		if holder := l.HolderOf(r); holder != nil {
			queue = append(queue, holder.Records()...)
		}
		eachKey(r, func(k key) {
			if dependents := s.dependents[k]; len(dependents) > 0 && !followed[k] {
				followed[k], queue = true, append(queue, dependents...)
			}
		})
	}
	return s, stale
}

// Drift counts the records that each draw must work out anew, because of what was
// added or replaced since New. Its first call does the work that all draws share.
func (l *Ledger) Drift() int {
	_, stale := l.staleRecords()
	return len(stale)
}
