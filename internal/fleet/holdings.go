package fleet

import (
	"cmp"
	"net/netip"
	"slices"

	"function-gke/internal/gke"
)

// A Holding is one range, as one record shows it.
type Holding struct {
	gke.Range
	// Record and Holder are nil for a range that no resource holds. Label says what that is.
	Record *Record
	Holder *Holder
	Label  string

	Network Network
	State   gke.State
	// Avoided marks a range that automatic ranges keep off, but that isn't known to be in use. It bars no pin, and is in no overlap.
	Avoided bool
	// Drawn marks a range that the function chose, and that moves if its proposal loses.
	Drawn bool
	// IsFormer marks a range that has left its spec. It bars others, as a request may still carry it, but is in no overlap, as most were refused for one.
	IsFormer bool
}

// IsInputs reports whether the input reserves the range.
func (h *Holding) IsInputs() bool { return h.Record == nil && h.Use == gke.Reserved }

func (h *Holding) isInGCP() bool { return h.IsReported() || h.Record.Confirmed && h.State == gke.Bound }

func (h *Holding) isRoute() bool { return h.Record != nil && h.Record.Kind.Role.IsRoute() }

// CIDR is the range, for an index.
func (h *Holding) CIDR() netip.Prefix { return h.Prefix }

// Space is its network, for an index.
func (h *Holding) Space() Network { return h.Network.space() }

// HoldingsOf lists the ranges that one of the ledger's records holds in a state. The resource
// is the record's own, its pending edit, or what is about to be written for it.
func (l *Ledger) HoldingsOf(r *Record, resource *gke.Resource, state gke.State, chosen gke.Choices) (holdings []*Holding) {
	if state == gke.Blocked {
		return nil
	}
	isIdle := l.HolderOf(r).isOutdated(r) || r.IsInNoNetwork() || r.Kind.Role == gke.Route || r.Kind.Role == gke.SubnetRoute
	for _, held := range resource.Ranges() {
		if !held.IsSharedServices() {
			h := l.Hold(r, held, state)
			h.Drawn = state == gke.Proposed && chosen.Has(resource.SlotPath(held.Slot))
			h.Avoided = isIdle || isIgnoredByGKE(h.Holder, resource, held)
			holdings = append(holdings, h)
		}
	}
	return holdings
}

// Hold returns a range as one of the ledger's records would hold it.
func (l *Ledger) Hold(r *Record, held gke.Range, state gke.State) *Holding {
	return &Holding{Range: held, Record: r, Holder: l.HolderOf(r), Network: l.NetworkOf(r), State: state}
}

// heldBy lists all that a record holds, in any network.
func (l *Ledger) heldBy(r *Record) []*Holding {
	if r.Source == Desired {
		return nil
	}
	refused, _ := r.RefusedRanges()
	own := append(l.HoldingsOf(r, r.Resource, r.state, r.Choices()), l.formerHoldings(r)...)
	holdings := slices.Concat(own, l.pendingHoldings(r), l.RefusedHoldings(r, refused))
	for _, name := range r.HeldIn() {
		if name != l.NetworkOf(r).InGCP() {
			holdings = append(holdings, heldIn(NetworkNamed(name), false, own)...)
		}
	}

	// That GCP's listing is this resource may be a guess. If it is wrong, the ranges are in the network that the record alone tells.
	if first := l.HolderOf(r).First; first.Source == GCP && first != r && relateInGCP(r, first) != Same {
		holdings = append(holdings, heldIn(l.resolve(r), true, own)...)
	}
	return holdings
}

func (l *Ledger) formerHoldings(r *Record) (holdings []*Holding) {
	former, _ := r.FormerRanges()
	for _, f := range former {
		held := gke.Range{Prefix: f.Prefix, Use: r.Kind.RuleFor(f.Slot, "").Use, Slot: f.Slot, Section: gke.ForProvider}
		if f.Prefix.IsValid() && !held.IsSharedServices() {
			h := l.Hold(r, held, gke.Bound)
			h.IsFormer = true
			holdings = append(holdings, h)
		}
	}
	return holdings
}

// RefusedHoldings returns the ranges that GCP has refused one of the ledger's records, for draws to avoid.
func (l *Ledger) RefusedHoldings(r *Record, refused gke.RefusedRanges) (holdings []*Holding) {
	for _, prefix := range refused {
		h := l.Hold(r, gke.Range{Prefix: prefix, Use: gke.Refused, Section: gke.ForProvider}, gke.Bound)
		h.Avoided = true
		holdings = append(holdings, h)
	}
	return holdings
}

// heldIn copies holdings into another network.
func heldIn(network Network, avoided bool, holdings []*Holding) (copies []*Holding) {
	for _, h := range holdings {
		elsewhere := *h
		elsewhere.Network, elsewhere.Avoided = network, h.Avoided || avoided
		copies = append(copies, &elsewhere)
	}
	return copies
}

// pendingHoldings lists the ranges of a record's pending edit, which are proposals.
func (l *Ledger) pendingHoldings(r *Record) []*Holding {
	pending, _ := r.Pending()
	if pending == nil || r.Deleting {
		return nil
	}
	holdings := l.HoldingsOf(r, pending.Spec, gke.Proposed, pending.Chosen)
	if !r.HasStatus() && !pending.Spec.SpellsSameNetwork(r.Resource) {
		return heldIn(l.resolve(NewRecord(r.Source, pending.Spec)), false, holdings)
	}
	return holdings // A growth is in the resource's own network.
}

// isIgnoredByGKE reports whether a range is the top-level pod range in the spec of a VPC-native cluster that runs with another.
func isIgnoredByGKE(h *Holder, resource *gke.Resource, held gke.Range) bool {
	if held.Slot.Field != gke.RoutesPodRange || held.IsReported() || !resource.IsVPCNative() {
		return false
	}
	return slices.ContainsFunc(h.Records(), func(r *Record) bool {
		actual := cmp.Or(r.Text(gke.AtProvider, gke.PodRange), r.Text(gke.AtProvider, gke.RoutesPodRange))
		return actual != "" && actual != held.Prefix.String()
	})
}
