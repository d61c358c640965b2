package audit

import (
	"fmt"
	"net/netip"
	"slices"

	"function-gke/internal/fleet"
	"function-gke/internal/ipam"
	"function-gke/internal/words"
)

// addUnseen gives the sections a finding for each range that only gcloud shows, and of which the function may draw a part: in the
// range's own network, or in one that shares its addresses. It asks the ledger that the function would have.
func (a auditor) addUnseen(shown []*section, allocations []*fleet.Allocation) {
	// An input that wasn't given may well reserve all that gcloud shows.
	if !a.HasInput || a.Input.GCP.Read {
		return
	}
	suspects := a.suspects(allocations)
	if len(suspects) == 0 {
		return
	}
	var holdings []*fleet.Holding
	unreported := map[*fleet.Holding]*fleet.Allocation{}
	for _, allocation := range suspects {
		holdings = append(holdings, allocation.Holding)
		unreported[allocation.Holding] = allocation
	}
	listed := a.Ledger.Subset(holdings)
	seen := managedIn(a.Request).Under(a.Settings).Taken()
	isShown := map[*section]bool{}
	for _, s := range shown {
		isShown[s] = true
	}
	for _, pool := range sharePools(shown) {
		networks := distinctFor(seen, pool.networks)
		for _, h := range listed.In(pool.networks[0].network, pool.CIDRs...) {
			allocation := unreported[h]
			if allocation == nil {
				continue
			}
			inPool := ipam.Pool(pool.CIDRs).Only(h.Prefix)
			at := slices.IndexFunc(networks, func(s *section) bool { return !isCovered(inPool, seen.In(s.named(), inPool...)) })
			if at < 0 {
				continue
			}
			delete(unreported, h)
			under := a.sections.of(allocation.Network)
			if !isShown[under] {
				under = networks[at]
			}
			under.Findings = append(under.Findings, a.describeUnseen(allocation, pool.Pool, networks[at]))
		}
	}
}

// suspects lists the ranges that only gcloud shows, but for those that the input reserves in every network.
func (a auditor) suspects(allocations []*fleet.Allocation) []*fleet.Allocation {
	return slices.DeleteFunc(a.outsiders(allocations), func(allocation *fleet.Allocation) bool {
		reserved := a.taken.ReservedIn(fleet.Network{}, allocation.Prefix)
		return allocation.Record.Source != fleet.GCP || isCovered(ipam.Pool{allocation.Prefix}, reserved)
	})
}

// distinctFor keeps one of the networks in which the function would avoid the same ranges, as a hub may have thousands of spokes.
// Those in which it draws come first, as a reader would dismiss a finding that names Terraform's hub.
func distinctFor(seen *fleet.Taken, networks []*section) (distinct []*section) {
	type key struct {
		space      fleet.Network
		isAutoMode bool
	}
	isKept := map[key]bool{}
	drawnIn := slices.DeleteFunc(slices.Clone(networks), func(s *section) bool { return !s.isDrawnIn })
	for _, s := range slices.Concat(drawnIn, networks) {
		k := key{seen.SpaceOf(s.named()), seen.IsAutoMode(s.named())}
		if !isKept[k] {
			isKept[k] = true
			distinct = append(distinct, s)
		}
	}
	return distinct
}

func isCovered(cidrs ipam.Pool, holdings []*fleet.Holding) bool {
	var taken []netip.Prefix
	for _, h := range holdings {
		taken = append(taken, h.Prefix)
	}
	return len(cidrs.Without(taken...)) == 0
}

func (a auditor) describeUnseen(allocation *fleet.Allocation, pool Pool, drawing *section) Finding {
	subject := fmt.Sprintf("its %s range %s", allocation.UsedFor(), allocation.Prefix)
	if allocation.Record.Kind.Role.IsRoute() {
		subject = "its destination " + allocation.Prefix.String()
	}
	verb := "overlaps"
	if ipam.Pool(pool.CIDRs).Contains(allocation.Prefix) {
		verb = "lies in"
	}
	own := a.sections.of(allocation.Network)
	if own != drawing {
		subject += " in " + words.Word(own.ID)
	}
	finding, name := a.about(Unseen, pool.list)
	finding.Holder = a.describe(allocation.Holder)
	finding.Message = fmt.Sprintf("%s %s %s, and only gcloud shows it, so the function may draw it in %s; reserve it, as --output input does, or set gcp.read",
		subject, verb, name, words.Word(drawing.ID))
	return finding
}
