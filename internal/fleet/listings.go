package fleet

import (
	"slices"

	"function-gke/internal/gke"
)

// WithListings answers as With would for the records of some reads of GCP. Each read is a ledger that New has made, or nil. Its
// indexes and holdings aren't copied, so any number of composites can add it to their own views of the fleet.
func (l *Ledger) WithListings(listings ...*Ledger) *Ledger {
	all := key{by: everyRecord}
	listings = filter(listings, func(listing *Ledger) bool { return listing.count(all) > 0 })
	// With would put the records in this order, and messages name holders in it.
	slices.SortFunc(listings, func(a, b *Ledger) int { return CompareAge(a.first(all), b.first(all)) })
	for _, listing := range listings {
		l = l.withListing(listing)
	}
	return l
}

func (l *Ledger) withListing(listing *Ledger) *Ledger {
	shared := l.With()
	shared.listing, shared.index, shared.listedFrom = listing, listing.index, l.count(key{by: everyRecord})

	gone := map[*Record]bool{}
	var entered []*Record
	for _, r := range listing.index[key{by: everyRecord}] {
		if l.bearsOn(r) {
			gone[r], entered = true, append(entered, r)
		}
	}
	next := shared.layer(gone, entered)
	for _, r := range entered {
		next.entries[r] = entry{next.HolderOf(r), shared.entryOf(r).order}
	}
	return next
}

// bearsOn reports whether the ledger may change what a listing says of a record by itself. It may
// have another record of the same resource, or the Subnetwork that tells a cluster's network.
func (l *Ledger) bearsOn(listed *Record) bool {
	return listed.Kind.Role == gke.Cluster || l.count(gcpNameKey(listed)) > 0 || l.count(nameKey(byName, listed.Kind, listed.Namespace, listed.id.Name)) > 0
}

// listings returns the reads of GCP that the ledger shares.
func (l *Ledger) listings() (listings []*Ledger) {
	for ; l != nil; l = l.base {
		if l.listing != nil {
			listings = append(listings, l.listing)
		}
	}
	return listings
}
