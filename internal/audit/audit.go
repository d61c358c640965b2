// Package audit turns a ledger into a report: who holds which range, and what is
// wrong with it.
package audit

import (
	"cmp"
	"net/netip"
	"slices"
	"time"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/rules"
)

// A Request is what to audit.
type Request struct {
	// Input comes from input.Parse.
	Input *v1beta1.Input
	// Locate turns the path of one of its fields into the one that a user must edit, which may be in the environment.
	Locate func(path string) string
	// HasInput is false if Input is only the defaults, which stand in for one that the user hasn't given.
	HasInput bool
	Ledger   *fleet.Ledger
	// Network limits the report to the networks of a name, path or URL.
	Network string
	// Address, if it is valid, limits it to the ranges that overlap that.
	Address netip.Prefix
	Now     time.Time
}

type auditor struct {
	Request
	fleet.Settings
	sections sections
	taken    *fleet.Taken
	around   rules.Surroundings
	// pools has each that has been measured, as thousands of networks may share one.
	pools map[fleet.PoolID]Pool
}

func newAuditor(req Request) auditor {
	a := auditor{Request: req, Settings: fleet.NewSettings(req.Input), pools: map[fleet.PoolID]Pool{}}
	a.Ledger = req.Ledger.Under(a.Settings)
	a.taken = a.Ledger.Taken()
	a.around = rules.Surroundings{Ledger: a.Ledger, HasFleet: true, Memo: rules.NewMemo()}
	a.sections = sections{a.taken, map[fleet.ID]*section{}}
	return a
}

// holders lists those that are in a network.
func (a auditor) holders() []*fleet.Holder {
	return slices.DeleteFunc(a.Ledger.Holders(), func(h *fleet.Holder) bool { return h.First.IsInNoNetwork() })
}

// Run audits a fleet. The only error is a network that nothing is in.
func Run(req Request) (Report, error) {
	a := newAuditor(req)
	for _, h := range a.holders() {
		network := a.Ledger.NetworkOf(h.First)
		s := a.sections.of(network)
		s.Findings = append(s.Findings, a.review(h)...)
		s.isDrawnIn = s.isDrawnIn || a.showsDrawing(h)
		if h.First.Kind.Role == gke.Cluster {
			s.clusters = append(s.clusters, h)
			a.measureCluster(s, h)
		}
		if s.Name == "" {
			s.Unresolved = append(s.Unresolved, Unresolved{Holder: a.describe(h), Message: network.Unknown})
		}
	}
	allocations := slices.Concat(a.Ledger.Allocations(), a.taken.Refused(), a.taken.Routes())
	inReserved := a.reviewReserved(allocations)
	slices.SortStableFunc(allocations, func(x, y *fleet.Allocation) int { return x.Prefix.Compare(y.Prefix) })
	for _, allocation := range allocations {
		if !a.isListed(allocation) {
			continue
		}
		s := a.sections.of(allocation.Network)
		s.Ranges = append(s.Ranges, a.describeRange(allocation))
		s.Findings = append(s.Findings, inReserved[allocation]...)
	}

	shown, err := a.sections.choose(req.Network)
	if err != nil {
		return Report{}, err
	}
	if !req.Address.IsValid() {
		a.measurePools(shown)
		a.addUnseen(shown, allocations)
		return a.report(shown, allocations, a.reviewInput(shown)), nil
	}
	summaries := a.describeOutsiders(a.taken.Summaries(), shown)
	shown = a.withPeers(shown)
	a.measurePools(shown)
	a.addUnseen(shown, allocations)
	shown = a.narrow(shown)
	report := a.report(shown, allocations, nil) // The report of an address has only the findings of its holders.
	report.Address = a.locate(len(shown) > 0, summaries)
	return report, nil
}

// isListed keeps routes to the report of one address, as a network may have thousands. There, one to a subnet that is in sight adds nothing.
func (a auditor) isListed(allocation *fleet.Allocation) bool {
	switch allocation.Use {
	case gke.Routed:
		return a.Address.IsValid()
	case gke.Subnet:
		return a.Address.IsValid() && !a.taken.LeadsToKnownRange(allocation.Holding)
	default:
		return true
	}
}

func (a auditor) report(shown []*section, allocations []*fleet.Allocation, ofInput []Finding) Report {
	report := Report{FormatVersion: formatVersion, Networks: []Network{}, Overlaps: []Overlap{}, Findings: append([]Finding{}, ofInput...)}
	report.Summary.Findings = len(ofInput)
	isShown := map[string]bool{}
	for _, s := range shown {
		isShown[s.ID] = true
		s.space, s.isNarrowed = a.taken.SpaceOf(s.network), a.Address.IsValid()
		report.Networks = append(report.Networks, s.Network)
		report.Summary.Networks++
		report.Summary.Clusters += len(s.clusters)
		report.Summary.Ranges += len(s.Ranges)
		report.Summary.Findings += len(s.Findings)
	}

	for _, overlap := range a.Ledger.Overlaps(allocations) {
		parties := [2]Party{a.party(overlap.Outer), a.party(overlap.Inner)}
		isOfShown := func(p Party) bool { return isShown[p.Network] && a.isAsked(p.CIDR) }
		if !slices.ContainsFunc(parties[:], isOfShown) {
			continue
		}
		report.Overlaps = append(report.Overlaps, Overlap{Certain: overlap.Certain, Ranges: parties})
		if overlap.Certain {
			report.Summary.Overlaps++
		} else {
			report.Summary.PossibleOverlaps++
		}
	}

	report.outside, report.summaries = a.describeOutsiders(a.outsiders(allocations), shown), a.describeOutsiders(a.taken.Summaries(), shown)
	return report
}

func (a auditor) describe(h *fleet.Holder) Holder {
	name := h.First.InGCP
	described := Holder{Kind: string(h.First.Kind.Role), Name: name.Name, Project: name.Project, Location: name.Location, of: h}
	if objects := objectsOf(h); len(objects) > 0 {
		r := objects[0]
		described.APIVersion, described.Kind, described.Deleting = r.APIVersion, r.Kind.Name, r.Deleting
		described.Namespace, described.Name = r.Namespace, cmp.Or(r.Name, r.ExternalName(), r.CompositionName())
		described.Sources, described.Owner = append(described.Sources, "crossplane"), ownerOf(r)
		described.sharesName = len(a.Ledger.Named(r)) > 1
	}
	if h.First.Source == fleet.GCP {
		described.Sources = append(described.Sources, "gcloud")
	}
	return described
}

// ownerOf takes a namespaced resource's composite to be in its namespace, as it is in Crossplane 2's usual scope.
func ownerOf(r *fleet.Record) string {
	if r.Owner.Claim == "" && r.Owner.Composite != "" && r.Namespace != "" && r.Kind.Family.Namespaced {
		return r.Namespace + "/" + r.Owner.Composite
	}
	return cmp.Or(r.Owner.Claim, r.Owner.Composite)
}

// objectsOf lists a holder's Kubernetes objects.
func objectsOf(h *fleet.Holder) []*fleet.Record {
	return slices.DeleteFunc(h.Believed(), func(r *fleet.Record) bool { return r.Source == fleet.GCP })
}

func (a auditor) describeRange(allocation *fleet.Allocation) Range {
	described := Range{
		CIDR: allocation.Prefix, Use: string(allocation.UsedFor()), RangeName: allocation.Holdings[0].SecondaryName, State: string(allocation.State),
		InCrossplane: inCrossplane(allocation), Former: allocation.IsFormer, Holder: a.describe(allocation.Holder), SharedWith: []Holder{},
	}
	listed := map[*fleet.Holder]bool{allocation.Holder: true}
	for _, h := range allocation.Holdings {
		if !listed[h.Holder] {
			listed[h.Holder], described.SharedWith = true, append(described.SharedWith, a.describe(h.Holder))
		}
	}
	return described
}

func (a auditor) party(allocation *fleet.Allocation) Party {
	return Party{
		Network: a.sections.of(allocation.Network).ID, CIDR: allocation.Prefix, Use: string(allocation.UsedFor()),
		State: string(allocation.State), Holder: a.describe(allocation.Holder),
	}
}

// inCrossplane reports whether a managed resource accounts for a range. A subnet's
// own range outlives its users, so there only the subnet does.
func inCrossplane(allocation *fleet.Allocation) bool {
	return slices.ContainsFunc(allocation.Holdings, func(h *fleet.Holding) bool {
		isUser := allocation.Record.Kind.Role == gke.Subnetwork && h.Holder != allocation.Holder && h.Use != gke.Master
		return h.Record.Source != fleet.GCP && !isUser && h.Use != gke.Refused
	})
}
