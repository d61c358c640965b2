package fleet

import "maps"

// Flattened returns what New would for the records of a ledger that Replacing has made from a bottom one. It
// keeps the holders and holdings that haven't changed, as a second set of them would raise a large fleet's peak.
func (l *Ledger) Flattened() *Ledger {
	flat := New()
	flat.index = maps.Clone(l.base.index)
	changed := map[key]bool{}
	for k := range l.index {
		changed[k] = true
	}
	for r := range l.gone {
		eachKey(r, func(k key) { changed[k] = true })
	}
	for k := range changed {
		flat.index[k] = inOrder(l.lookUp(k))
		if len(flat.index[k]) == 0 {
			delete(flat.index, k)
		}
	}

	flat.entries = make(map[*Record]entry, len(l.base.entries))
	for order, r := range flat.allRecords() {
		flat.entries[r] = entry{l.HolderOf(r), order}
	}

	earlier, stale := l.staleRecords()
	standing := maps.Clone(earlier.heldBy)
	for r := range stale {
		delete(standing, r)
	}
	taken := flat.takeBaseline(standing)
	flat.baseline = func() *baseline { return taken }
	return flat
}
