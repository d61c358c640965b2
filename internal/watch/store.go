package watch

import (
	"context"
	"maps"
	"math"
	"slices"
	"sync"
	"time"

	"function-gke/internal/fleet"
	"function-gke/internal/gke"
)

const (
	// mostChanges is where a ledger is made anew, as after a list, and its readers wait for that.
	mostChanges = 2000
	// mostLedgers bounds those that inputs ask for, and unusedFor is when one is dropped.
	mostLedgers = 2 * mostInputs
	unusedFor   = 10 * time.Minute
)

type id struct {
	kind            *gke.Kind
	namespace, name string
}

func idOf(r *fleet.Record) id { return id{r.Kind, r.Namespace, r.Name} }

// A store has the newest record of each object, and ledgers of them.
type store struct {
	mu      sync.Mutex
	records map[id]*fleet.Record
	// ledgers is by the keys of their scopes.
	ledgers map[string]*scopedLedger
	// changed is closed at the next change.
	changed chan struct{}
}

// A scopedLedger has the records in one scope. A ledger never changes, so this
// has a base, and puts the changes on top until the two are flattened.
type scopedLedger struct {
	scope
	base *fleet.Ledger
	// replaced has what the base has, or nil, for each object that has changed since.
	replaced map[id]*fleet.Record
	// ledger is nil if there has been a change since it was made.
	ledger *fleet.Ledger
	usedAt time.Time
	// next is the ledger that is being built to take its place.
	next *scopedLedger
}

// newStore starts the ledger of everything, so that it is ready for the first draw.
func newStore() *store {
	s := &store{records: map[id]*fleet.Record{}, ledgers: map[string]*scopedLedger{}, changed: make(chan struct{})}
	s.read(nil, nil)
	return s
}

func (s *store) get(object id) *fleet.Record {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.records[object]
}

// await returns an object's record, or nil, once that is new enough or ctx is done.
func (s *store) await(ctx context.Context, object id, isNewEnough func(*fleet.Record) bool) (*fleet.Record, bool) {
	for {
		s.mu.Lock()
		r, changed := s.records[object], s.changed
		s.mu.Unlock()
		if r != nil && isNewEnough(r) {
			return r, true
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return r, false
		}
	}
}

// put takes nil for an object that is gone.
func (s *store) put(object id, r *fleet.Record) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.set(object, r)
}

// replace changes a whole kind at once, so that no reader sees half of a list.
func (s *store) replace(kind *gke.Kind, records []*fleet.Record) {
	s.mu.Lock()
	defer s.mu.Unlock()
	isListed := make(map[id]bool, len(records))
	for _, r := range records {
		isListed[idOf(r)] = true
		s.set(idOf(r), r)
	}
	for object := range s.records {
		if object.kind == kind && !isListed[object] {
			s.set(object, nil)
		}
	}
}

// set needs mu.
func (s *store) set(object id, r *fleet.Record) {
	old := s.records[object]
	if old != nil && r != nil && old.UID == r.UID && old.ResourceVersion == r.ResourceVersion && old.APIVersion == r.APIVersion {
		return
	}
	if s.records[object] = r; r == nil {
		delete(s.records, object)
	}
	for _, b := range s.ledgers {
		for ; b != nil; b = b.next {
			if _, isNoted := b.replaced[object]; !isNoted {
				b.replaced[object] = old
			}
			b.ledger = nil
		}
	}
	close(s.changed)
	s.changed = make(chan struct{})
}

// read returns the ledger of a scope, with the records that some more queries find.
func (s *store) read(in scope, more []fleet.Query) *fleet.Ledger {
	s.mu.Lock()
	defer s.mu.Unlock()
	key := in.key()
	if s.ledgers[key] == nil && len(s.ledgers) == mostLedgers {
		delete(s.ledgers, slices.MinFunc(slices.Collect(maps.Keys(s.ledgers)), func(a, b string) int { return s.ledgers[a].usedAt.Compare(s.ledgers[b].usedAt) }))
	}
	if s.ledgers[key] == nil {
		s.ledgers[key] = &scopedLedger{scope: in}
	}
	s.ledgers[key].usedAt = time.Now()
	ledger := s.ledgerOf(s.ledgers[key])
	for _, query := range more {
		if query.IsList() {
			ledger = ledger.With(s.within(scopeOf(query))...)
		} else if r := s.records[idFor(query)]; r != nil {
			ledger = ledger.With(r)
		}
	}
	return ledger
}

// within needs mu.
func (s *store) within(in scope) (records []*fleet.Record) {
	for _, r := range s.records {
		if in.has(r) {
			records = append(records, r)
		}
	}
	return records
}

// ledgerOf needs mu.
func (s *store) ledgerOf(b *scopedLedger) *fleet.Ledger {
	if b.base == nil || len(b.replaced) > mostChanges {
		b.base, b.replaced, b.ledger = fleet.New(s.within(b.scope)...), map[id]*fleet.Record{}, nil
	}
	if b.ledger == nil {
		var removed, added []*fleet.Record
		for object, old := range b.replaced {
			if b.has(old) {
				removed = append(removed, old)
			}
			if b.has(s.records[object]) {
				added = append(added, s.records[object])
			}
		}
		b.ledger = b.base.Replacing(removed, added)
	}
	return b.ledger
}

// keepCompact flattens the ledgers that have drifted, so that no draw has to.
func (s *store) keepCompact(ctx context.Context) {
	for pause := time.Second; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		start := time.Now()
		s.mu.Lock()
		maps.DeleteFunc(s.ledgers, func(_ string, b *scopedLedger) bool { return b.scope != nil && time.Since(b.usedAt) > unusedFor })
		ledgers := slices.Collect(maps.Values(s.ledgers))
		s.mu.Unlock()
		for _, b := range ledgers {
			s.compact(b)
		}
		// Under a storm of changes it takes a fifth of one core at most.
		pause = max(time.Second, 4*time.Since(start))
	}
}

// mostDrift is how many records a draw may have to work out anew before their ledger is
// flattened. The root balances that work against the flattening, which grows with the fleet.
func mostDrift(records int) int { return max(64, int(math.Sqrt(float64(records)))) }

func (s *store) compact(b *scopedLedger) {
	s.mu.Lock()
	// Changes outside its scope are no drift, but each read goes through them.
	drifted, most := s.ledgerOf(b), mostDrift(len(s.records))
	changes := len(b.replaced)
	s.mu.Unlock()
	if max(changes, drifted.Drift()) <= most {
		return
	}

	s.mu.Lock()
	drifted, next := s.ledgerOf(b), &scopedLedger{scope: b.scope, replaced: map[id]*fleet.Record{}}
	b.next = next
	s.mu.Unlock()
	base := drifted.Flattened()

	s.mu.Lock()
	defer s.mu.Unlock()
	if next.base, next.usedAt = base, b.usedAt; s.ledgers[b.key()] == b {
		s.ledgers[b.key()] = next
	}
}
