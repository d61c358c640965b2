// Package fleet is the ledger of who holds which range, and in which network.
// The function, plan and audit all ask it, so they can't disagree.
package fleet

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"function-gke/internal/gke"
	"function-gke/internal/words"
)

// A Ledger is a set of records. It never changes, and no answer depends on the
// order in which the records were given.
//
// A ledger remembers its answers, so only one goroutine may ask it. Any number
// may call With, WithListings or Under, and ask what they get.
type Ledger struct {
	// base is the ledger that this one adds to, or nil. Its indexes are shared.
	base     *Ledger
	settings Settings

	entries map[*Record]entry
	index   map[key][]*Record
	// gone has the records of the base that this ledger lacks, or has entered anew.
	gone map[*Record]bool
	// listing, if set, is a read of GCP whose entries and index serve as this ledger's. Its records' order starts at listedFrom.
	listing    *Ledger
	listedFrom int
	// baseline is what the ledgers above have in common. Only the bottom one has it.
	baseline func() *baseline
	// followed, if set, hears of the keys that a record's network depends on.
	followed func(*Record, []key)

	networks map[*Record]Network
	links    map[link]resolution
	spaces   *Spaces
}

// An entry is a record's place in a ledger.
type entry struct {
	holder *Holder
	// order breaks ties between records, whatever order they were given in.
	order int
}

// New returns a ledger of these records.
func New(records ...*Record) *Ledger { return (*Ledger)(nil).With(records...) }

// With returns a ledger that has these records too. It indexes only the new ones.
func (l *Ledger) With(records ...*Record) *Ledger { return l.layer(nil, records) }

// Replacing returns a ledger without some records and with others, at a cost that doesn't
// grow with the rest. It is for ledgers that have one record of each object.
func (l *Ledger) Replacing(removed, added []*Record) *Ledger {
	gone := map[*Record]bool{}
	for _, r := range removed {
		gone[r] = true
	}
	// Which records are one resource depends on all that have its name in GCP.
	entered := slices.Clone(added)
	for _, changed := range slices.Concat(removed, added) {
		for _, r := range l.lookUp(gcpNameKey(changed)) {
			if !gone[r] {
				gone[r], entered = true, append(entered, r)
			}
		}
	}
	return l.layer(gone, entered)
}

func (l *Ledger) layer(gone map[*Record]bool, records []*Record) *Ledger {
	next := &Ledger{
		base: l, gone: gone, entries: make(map[*Record]entry, len(records)), index: make(map[key][]*Record, 6*len(records)),
		networks: map[*Record]Network{}, links: map[link]resolution{},
	}
	if l == nil {
		next.baseline = sync.OnceValue(func() *baseline { return next.takeBaseline(nil) })
	} else {
		next.settings = l.settings
	}
	for _, r := range inOrder(records) {
		if next.HolderOf(r) == nil {
			next.add(r)
		}
	}
	return next
}

// Under returns the ledger as one input sees it.
func (l *Ledger) Under(settings Settings) *Ledger {
	next := l.With()
	next.settings = settings
	return next
}

// Settings returns those that the ledger is under.
func (l *Ledger) Settings() Settings { return l.settings }

// inOrder puts the records that know most first, so that the others join them.
func inOrder(records []*Record) []*Record {
	texts := map[*Record]string{}
	text := func(r *Record) string {
		if texts[r] == "" {
			texts[r] = fmt.Sprint(r.Object())
		}
		return texts[r]
	}
	return slices.SortedStableFunc(slices.Values(records), func(a, b *Record) int {
		order := cmp.Or(trueFirst(a.Source != Desired, b.Source != Desired), trueFirst(a.Source == GCP, b.Source == GCP), trueFirst(a.Confirmed, b.Confirmed))
		if order != 0 || a.Source == Desired {
			return order
		}
		if order = cmp.Or(CompareAge(a, b), CompareCopies(a, b), cmp.Compare(a.InGCP.Project, b.InGCP.Project), cmp.Compare(a.Source, b.Source)); order != 0 {
			return order
		}
		return cmp.Compare(text(a), text(b))
	})
}

func (l *Ledger) add(r *Record) {
	holder, object := l.holderFor(r)
	grown := holder.with(r, object)
	for _, other := range holder.Records() {
		l.entries[other] = entry{grown, l.entryOf(other).order}
	}
	l.entries[r] = entry{grown, l.count(key{by: everyRecord})}
	eachKey(r, func(k key) { l.index[k] = append(l.index[k], r) })
}

func (l *Ledger) entryOf(r *Record) entry {
	for ; l != nil; l = l.base {
		if found, ok := l.entries[r]; ok || l.gone[r] {
			return found
		}
		if found := l.listing.entryOf(r); found.holder != nil {
			return entry{found.holder, l.listedFrom + found.order}
		}
	}
	return entry{}
}

// compareOrder puts a holding that no record shows first.
func (l *Ledger) compareOrder(a, b *Holding) int {
	return cmp.Or(trueFirst(a.Record == nil, b.Record == nil), l.entryOf(a.Record).order-l.entryOf(b.Record).order)
}

// HolderOf returns the resource that a record shows, or nil if the ledger lacks the record.
func (l *Ledger) HolderOf(r *Record) *Holder { return l.entryOf(r).holder }

// Holders lists every resource.
func (l *Ledger) Holders() (holders []*Holder) {
	for _, r := range l.allRecords() {
		if h := l.HolderOf(r); h.First == r {
			holders = append(holders, h)
		}
	}
	return holders
}

func (l *Ledger) allRecords() []*Record { return l.lookUp(key{by: everyRecord}) }

// ofRole lists the believed records of a role that Crossplane has kinds for.
func (l *Ledger) ofRole(role gke.Role) []*Record {
	var keys []key
	for _, kind := range gke.Kinds {
		if kind.Role == role {
			keys = append(keys, key{by: byKind, kind: kind})
		}
	}
	return l.believed(l.lookUp(keys...))
}

// believed keeps the believed copy of each object.
func (l *Ledger) believed(records []*Record) []*Record { return filter(records, l.isBelieved) }

func (l *Ledger) isBelieved(r *Record) bool { return l.HolderOf(r).copiesOf(r)[0] == r }

// Shows reports whether the read of the fleet has this very version of a resource, and so every write to its kind that came before.
func (l *Ledger) Shows(r *Record) bool {
	return slices.ContainsFunc(l.HolderOf(r).copiesOf(r), func(other *Record) bool {
		return other.Source == Required && other.ResourceVersion == r.ResourceVersion
	})
}

// Describe names a record in a message, with its project if another object has its name.
func (l *Ledger) Describe(r *Record) string {
	if len(l.Named(r)) < 2 {
		return r.String()
	}
	name := r.id.Name
	if r.Namespace != "" {
		name = r.Namespace + "/" + name
	}
	return r.Kind.Name + " " + words.Quote("project:"+cmp.Or(r.InGCP.Project, "unknown")+"/"+name)
}
