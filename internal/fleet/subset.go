package fleet

import (
	"net/netip"
	"slices"

	"function-gke/internal/cache"
)

// A Subset is some of a ledger's holdings. Asking it costs nothing for the others, of which thousands may stand against each network.
type Subset struct {
	spaces Spaces
	index  cache.Index[Network, *Holding]
}

// Subset indexes some of the ledger's holdings.
func (l *Ledger) Subset(holdings []*Holding) Subset {
	return Subset{l.Spaces(), cache.NewIndex(l.Spaces(), slices.SortedStableFunc(slices.Values(holdings), comparePrefixes))}
}

// In lists those that stand against these ranges in a network. One may come more than once.
func (s Subset) In(network Network, prefixes ...netip.Prefix) []*Holding {
	return s.index.Against(s.spaces, network, prefixes)
}
